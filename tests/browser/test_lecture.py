import re

from playwright.sync_api import expect

from tests.browser.visitor import open_lesson


def test_collected_views_are_one_link_and_one_file_that_a_clicker_runs_through(visit, address, tmp_path):
    page = visit("clipping", candidate="a a", references="a b", n=1, step="p1")
    for number in (1, 2):
        page.wait_for_url(re.compile(r"step=\d"))
        page.get_by_role("button", name="Share").click()
        page.get_by_role("button", name="Add to my lecture").click()
        expect(page.get_by_text(f"as view {number} of {number}")).to_be_visible()
        if number == 1:
            open_lesson(page, address, "rouge-l", candidate="<b> x", references="x", tokenizer="whitespace", step=2)
    page.get_by_role("link", name="Open the lecture").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Offline lecture").click()
    download.value.save_as(tmp_path / "lecture.html")

    stranger = visit("glossary")
    for place in (page.url, (tmp_path / "lecture.html").as_uri()):
        stranger.goto(place)
        stranger.get_by_role("button", name="Presentation mode").click()
        expect(stranger.locator(".player:fullscreen .caption")).to_contain_text("p₁ is 1/2")
        stranger.keyboard.press("PageDown")
        expect(stranger.get_by_role("img", name="What clipping takes away")).to_be_in_viewport(ratio=1)
        stranger.keyboard.press("PageDown")
        expect(stranger.locator(".player:fullscreen .caption")).to_contain_text("“x” and “<b>” differ")
        expect(stranger.get_by_role("region", name="Code").locator("[aria-current]")).to_contain_text("max(")

    page.get_by_role("button", name="Predict mode").click()
    expect(page.get_by_role("button", name="Offline lecture")).to_be_visible()
    page.get_by_role("button", name="Predict mode").click()
    page.get_by_role("button", name="Later").first.click()
    expect(page.locator(".caption")).to_contain_text("differ")
