"""What an edit costs the server and what a step costs the browser: python -m benchmarks.lessons [LESSON ...]"""

import asyncio
import sys

from playwright.sync_api import sync_playwright

from benchmarks.visitors import cpu_seconds, plain_page, sentence, wait_until_idle
from metrics_ui.course import PARTS
from tests.browser.server import serving
from tests.browser.visitor import launch, open_lesson
from tests.browser.wire import visiting

EDITS = 40
SHORT, LONG = (lambda edit: sentence(edit, 12)), (lambda edit: sentence(edit, 300))
WITH_A_SENTENCE = ("home", *PARTS["scoring"], *PARTS["further"], "chain-rule", "language-model", "rnn")

# From the click until styles and layout are done, which is the main thread's share of a frame.
SLOWEST_STEPS = """async (player) => {
    const times = [];
    for (let step = 0; step < 60; step++) {
        await new Promise(requestAnimationFrame);
        const start = performance.now();
        player.querySelector(".next").click();
        player.querySelector(".stage").getBoundingClientRect();
        times.push(performance.now() - start);
    }
    return times.sort((a, b) => a - b)[56];
}"""


async def cpu_per_edit(address, process, lesson, typed, **query):
    """`typed` gives each edit's text, from its number."""
    async with visiting(address, lesson, **query) as visitor:
        if not visitor.fields:
            return float("nan")
        for edit in range(EDITS + 5):
            if edit == 5:
                before = cpu_seconds(process)
            await visitor.rerun(typed(edit))
        assert not visitor.errors
        return (cpu_seconds(process) - before) / EDITS * 1000


def step_time(browser, address, lesson, **query):
    page = open_lesson(browser.new_page(viewport={"width": 1366, "height": 768}), address, lesson, **query)
    page.wait_for_timeout(500)
    player = page.locator(".player")
    milliseconds = player.first.evaluate(SLOWEST_STEPS) if player.count() else float("nan")
    page.close()
    return milliseconds


def main():
    lessons = sys.argv[1:] or WITH_A_SENTENCE
    with plain_page() as server:
        print(f"plain three-chart page: {asyncio.run(cpu_per_edit(*server, 'home', SHORT)):.0f} ms of CPU an edit")
    with serving() as server:
        wait_until_idle(server[1])
        long = {"candidate": sentence("a", 300), "references": sentence("b", 300)}
        edits = {
            lesson: [
                asyncio.run(cpu_per_edit(*server, lesson, SHORT)),
                asyncio.run(cpu_per_edit(*server, lesson, LONG, **long)),
            ]
            for lesson in lessons
        }
        print("| Lesson | Edit, 12 words | Edit, 300 words | Step | Step, 300 words |\n|---|--:|--:|--:|--:|")
        with sync_playwright() as playwright:
            browser = launch(playwright)
            for lesson in lessons:
                steps = [step_time(browser, server[0], lesson, **query) for query in ({}, long)]
                print(
                    f"| {lesson} | "
                    + " | ".join(f"{value:.1f}".replace("nan", "–") for value in edits[lesson] + steps)
                    + " |"
                )


if __name__ == "__main__":
    main()
