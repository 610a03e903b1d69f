"""Retakes the README's animation from the running app: python -m scripts.make_pictures"""

import io

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.server import serving
from tests.browser.visitor import launch, open_lesson
from tests.support import ROOT

PAIR = {"candidate": "The cat the cat on the mat.", "references": "The cat is on the mat.\nThere is a cat on the mat."}


def main() -> None:
    with serving() as (address, _), sync_playwright() as playwright:
        page = launch(playwright).new_page(viewport={"width": 1280, "height": 740})
        open_lesson(page, address, "clipping", **PAIR, step=3).wait_for_timeout(1000)
        frames = []
        for _ in range(5):
            frames.append(Image.open(io.BytesIO(page.screenshot())))
            page.keyboard.press("ArrowRight")
            page.wait_for_timeout(2000)  # The step's animation.
    frames[0].save(
        ROOT / "docs" / "images" / "lesson.png", save_all=True, append_images=frames[1:], duration=2200, loop=0
    )


if __name__ == "__main__":
    main()
