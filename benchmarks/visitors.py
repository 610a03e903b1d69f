"""A class of visitors on loopback, and the servers that they visit."""

import asyncio
import random
import subprocess
import sys
import time
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path

import psutil

from tests.browser.server import free_port, wait_until_answering
from tests.browser.wire import visiting

LESSONS = ("ngrams", "clipping", "brevity-penalty", "bleu", "rouge-n", "rouge-l")
WORDS = "the a small old boat train left reached at before noon dawn harbour station quiet busy and then"


def sentence(seed, length=12):
    return " ".join(random.Random(seed).choices(WORDS.split(), k=length))


@asynccontextmanager
async def a_class(address, size):
    async with AsyncExitStack() as room:
        lessons = random.Random(size).sample([LESSONS[at % len(LESSONS)] for at in range(size)], size)
        arrivals = (visiting(address, lesson) for lesson in lessons)
        yield await asyncio.gather(*map(room.enter_async_context, arrivals))


def processes_of(server):
    return [first := psutil.Process(server.pid), *first.children()]


def cpu_seconds(server):
    return sum(sum(process.cpu_times()[:2]) for process in processes_of(server))


def megabytes(server):
    return sum(process.memory_info().rss for process in processes_of(server)) // 2**20


def wait_until_idle(*servers):
    """Until they have warmed up."""
    before = -1
    while (spent := sum(map(cpu_seconds, servers))) > before + 0.15:
        before = spent
        time.sleep(3)


@contextmanager
def plain_page():
    """The baseline: three Altair charts, under Streamlit's default settings."""
    port, folder = free_port(), Path(__file__).parent
    flags = [
        f"--server.port={port}",
        "--server.address=127.0.0.1",
        "--server.headless=true",
        "--browser.gatherUsageStats=false",
    ]
    command = [sys.executable, "-m", "streamlit", "run", "plain_page.py", *flags]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
        try:
            wait_until_answering(f"http://127.0.0.1:{port}", process)
            yield f"http://127.0.0.1:{port}", process
        finally:
            process.kill()
