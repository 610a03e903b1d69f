"""A lecture hall, now and at an earlier commit: python -m benchmarks.crowd [visit] [cold] [burst] [typing]"""

import asyncio
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import AsyncExitStack, ExitStack, contextmanager
from urllib.parse import parse_qs

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks.slow_line import slow_line
from benchmarks.visitors import LESSONS, a_class, sentence, wait_until_idle
from tests.browser.server import serving
from tests.browser.visitor import launch
from tests.support import ROOT

BASELINE = "231ed18"
BURSTS = 8
SECONDS_A_KEYSTROKE = 0.2
SECONDS_OF_TYPING = 15


@contextmanager
def server_of(folder, *arguments, **settings):
    with serving(*arguments, cwd=folder, env={**os.environ, "PYTHONPATH": str(folder), **settings}) as server:
        yield server


def p95(waits):
    return f"{1000 * np.percentile(waits, 95):,.0f} ms"


def first_visit(address, lesson):
    """With an empty cache, at 4 Mbit/s."""
    with sync_playwright() as playwright, slow_line(address) as line:
        page, start = launch(playwright).new_page(viewport={"width": 1366, "height": 768}), time.perf_counter()
        page.goto(f"{line.address}/{lesson}", wait_until="commit")
        page.get_by_role("button", name="Next step").first.wait_for(timeout=90_000)
        stepping, seconds = line.delivered, time.perf_counter() - start
        while (whole := line.delivered) != (page.wait_for_timeout(2000) or line.delivered):
            pass
        for letter in "abcdefghij":
            page.get_by_role("textbox").first.press_sequentially(letter)
            page.get_by_role("textbox").first.press("Control+Enter")
            page.wait_for_timeout(1000)
        each = (line.delivered - whole) / 10
    return f"{stepping / 1e6:.2f} MB in {seconds:.1f} s; {whole / 1e6:.2f} MB in all; {each / 1e3:.0f} kB an edit"


async def edit(visitor, text):
    """An edit that was dropped or refused would be quick too."""
    wait = await visitor.rerun(text)
    assert [text] in parse_qs(visitor.query).values() and not visitor.refusals and not visitor.errors
    return wait


async def all_edit(visitors, seed):
    return await asyncio.gather(*(edit(visitor, sentence(f"{seed}/{at}")) for at, visitor in enumerate(visitors)))


async def newcomers(address):
    """They open their lessons at the instant that the server first answers, and then all edit, each second."""
    start, waits = time.perf_counter(), []
    async with a_class(address, 30) as visitors:
        opened = time.perf_counter() - start
        for burst in range(5):
            waits += await all_edit(visitors, burst)
            await asyncio.sleep(1)
    return f"{p95(waits)} (all had opened after {opened:.1f} s)"


def just_after_the_start(start):
    with tempfile.TemporaryDirectory() as empty, server_of(*start, NUMBA_CACHE_DIR=empty) as (address, _):
        return asyncio.run(newcomers(address))


async def bursts(addresses, size):
    """The servers take turns, so that the machine's moods fall on both alike."""
    async with AsyncExitStack() as hall:
        rooms = [await hall.enter_async_context(a_class(address, size)) for address in addresses]
        waits = [[] for _ in rooms]
        for burst in range(BURSTS):
            for visitors, own in zip(rooms, waits, strict=True):
                own += await all_edit(visitors, burst)
                await asyncio.sleep(0.5)
    return map(p95, waits)


async def an_earlier_class(addresses):
    for address in addresses:
        async with a_class(address, 30):
            pass


async def type_on(visitor, seed):
    """As typing.js does, it sends all that has been typed, but not while the last text is unanswered."""
    text, waits = sentence(seed, 40), []
    await asyncio.sleep(random.Random(seed).uniform(0, SECONDS_A_KEYSTROKE))
    start = time.perf_counter()
    while (elapsed := time.perf_counter() - start) < SECONDS_OF_TYPING:
        typed = int(elapsed / SECONDS_A_KEYSTROKE) + 1
        waits.append(await edit(visitor, text[:typed]))
        await asyncio.sleep(max(start + typed * SECONDS_A_KEYSTROKE - time.perf_counter(), 0))
    return waits


async def typing(address):
    async with a_class(address, 30) as visitors:
        return p95(np.concatenate(await asyncio.gather(*map(type_on, visitors, range(30)))))


def row(name, figures):
    print(f"| {name} | {' | '.join(figures)} |", flush=True)


def main():
    wanted = sys.argv[1:] or ["visit", "cold", "burst", "typing"]
    print(f"| | {BASELINE} | Now, one process | Now |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as baseline:
        archive = subprocess.run(["git", "archive", BASELINE], cwd=ROOT, check=True, capture_output=True).stdout
        subprocess.run(["tar", "x"], cwd=baseline, input=archive, check=True)
        starts = [[baseline], [ROOT, "--workers=1"], [ROOT]]
        if "cold" in wanted:
            row("30 at once, just after the start", map(just_after_the_start, starts))
        with ExitStack() as running:
            addresses, processes = zip(*(running.enter_context(server_of(*start)) for start in starts), strict=True)
            asyncio.run(an_earlier_class(addresses))  # So that the workers are running too.
            wait_until_idle(*processes)
            for lesson in LESSONS if "visit" in wanted else ():
                row(f"A first visit to {lesson}", (first_visit(address, lesson) for address in addresses))
            for size in (30, 100, 300) if "burst" in wanted else ():
                row(f"{size} at once", asyncio.run(bursts(addresses, size)))
            if "typing" in wanted:
                row("30 typing", (asyncio.run(typing(address)) for address in addresses))


if __name__ == "__main__":
    main()
