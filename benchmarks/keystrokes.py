"""From the last keystroke to the painted result, in Chromium: python -m benchmarks.keystrokes [LESSON ...]"""

import statistics
import sys

from playwright.sync_api import sync_playwright

from benchmarks.visitors import wait_until_idle
from tests.browser.server import serving
from tests.browser.visitor import launch, open_lesson

TEXTS = {"candidate": "the small boat left the harbour", "references": "a small boat left the quiet harbour at dawn"}

# Each edit adds a letter to one word, and that word is then looked for on the stage.
WATCH = """(player, word) => {
    let typedAt;
    document.addEventListener("input", (event) => (typedAt = event.timeStamp), { once: true, capture: true });
    window.waited = (async () => {
        while (!player.textContent.includes(word)) await new Promise(requestAnimationFrame);
        await new Promise(setTimeout);
        return performance.now() - typedAt;
    })();
}"""


def waits(browser, address, lesson):
    page = open_lesson(browser.new_page(viewport={"width": 1366, "height": 768}), address, lesson, **TEXTS)
    page.get_by_role("textbox").first.press("End")
    word, found = "harbour", []
    for letter in "xyz" * 5:
        page.wait_for_timeout(400)
        page.locator(".player").first.evaluate(WATCH, word := word + letter)
        page.keyboard.press(letter)
        found.append(page.evaluate("window.waited"))
    page.close()
    return found


def main():
    print("| Lesson | Median, ms | Slowest, ms |\n|---|--:|--:|")
    with serving() as (address, server), sync_playwright() as playwright:
        wait_until_idle(server)
        browser = launch(playwright)
        for lesson in sys.argv[1:] or ("ngrams", "clipping", "bleu", "rouge-l", "chain-rule"):
            found = waits(browser, address, lesson)
            print(f"| {lesson} | {statistics.median(found):.0f} | {max(found):.0f} |", flush=True)


if __name__ == "__main__":
    main()
