"""A class at work, on loopback: python -m benchmarks.load [paint] [steady] [training] [corpus] [soak]"""

import asyncio
import os
import random
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks.corpora import large, reshuffled
from benchmarks.visitors import LESSONS, a_class, megabytes, sentence, wait_until_idle
from metrics_ui.web.sections.corpus_inputs import MAX_LINES
from tests.browser.server import serving
from tests.browser.visitor import launch, open_lesson
from tests.browser.wire import visiting


def report(visitors, waits):
    errors = sum(visitor.errors for visitor in visitors)
    return f"95th percentile {1000 * np.percentile(waits, 95):,.0f} ms of {len(waits)} edits, {errors} errors"


async def every_five_seconds(visitor, until):
    await asyncio.sleep(random.Random(id(visitor)).uniform(0, 5))
    waits = []
    while not until.done():
        waits.append(await visitor.rerun(sentence(id(visitor) + len(waits))))
        await asyncio.sleep(max(5 - waits[-1], 0))
    return waits


async def meanwhile(address, size, activity):
    """The class edits for as long as the activity lasts."""
    async with a_class(address, size) as visitors:
        task = asyncio.ensure_future(activity)
        waits = np.concatenate(await asyncio.gather(*(every_five_seconds(visitor, task) for visitor in visitors)))
    return report(visitors, waits) + (task.result() or "")


async def retrain(address):
    for seed in range(3):
        async with visiting(address, "translation", retrained="true", epochs=40, seed=seed):
            pass


def score_largest_corpus(address, files):
    with sync_playwright() as playwright:
        page = open_lesson(launch(playwright).new_page(), address, "corpus", source="upload")
        start = time.perf_counter()
        page.locator("input[type=file]").nth(1).set_input_files(files[1])
        page.locator("input[type=file]").nth(0).set_input_files(files[0])
        page.get_by_role("button", name="JSON").wait_for(timeout=600_000)
        return f"; the scores took {time.perf_counter() - start:.0f} s"


def largest_corpus(folder):
    files = [Path(folder, f"{side}.txt") for side in ("candidates", "references")]
    for file in files:
        file.write_text("\n".join(reshuffled(large(file.stem), 4)[:MAX_LINES]), encoding="utf-8")
    return files


def first_paint():
    """From the moment that a new server answers, with none of its machine code cached."""
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as empty:
        page = launch(playwright).new_page()
        with serving(env={**os.environ, "NUMBA_CACHE_DIR": empty}) as (address, _):
            start = time.perf_counter()
            page.goto(f"{address}/clipping")
            page.locator(".caption").wait_for()
            return f"{time.perf_counter() - start:.1f} s"


async def soak(address, process):
    for visitor_number in range(1, 401):
        async with visiting(address, LESSONS[visitor_number % len(LESSONS)]) as visitor:
            for edit in range(49):
                await visitor.rerun(sentence(100 * visitor_number + edit))
        if visitor_number % 50 == 0:
            print(f"{50 * visitor_number:,} reruns: {megabytes(process)} MB", flush=True)


def main():
    wanted = sys.argv[1:] or ["paint", "steady", "training", "corpus", "soak"]
    if "paint" in wanted:
        print("First lesson painted:", first_paint())
    with serving() as (address, process), tempfile.TemporaryDirectory() as folder:
        wait_until_idle(process)
        if "steady" in wanted:
            print("100, each editing every 5 s:", asyncio.run(meanwhile(address, 100, asyncio.sleep(25))))
        if "training" in wanted:
            print("30 beside a visitor who trains:", asyncio.run(meanwhile(address, 30, retrain(address))))
        if "corpus" in wanted:
            scoring = asyncio.to_thread(score_largest_corpus, address, largest_corpus(folder))
            print("30 beside the largest corpus:", asyncio.run(meanwhile(address, 30, scoring)))
        if "soak" in wanted:
            asyncio.run(soak(address, process))


if __name__ == "__main__":
    main()
