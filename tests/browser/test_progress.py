from playwright.sync_api import expect

from tests.browser.visitor import settle


def test_progress_is_ticked_at_home_outlives_a_reload_and_can_be_saved_cleared_and_restored(visit):
    page = visit("clipping")
    page.get_by_role("button", name="Last step").click()
    page.get_by_role("radio", name="it can only stay or rise").check()
    page.get_by_role("link", name="Home", exact=True).click()
    ticked = page.get_by_role("link", name="✓ done")
    expect(ticked).to_contain_text("questions 1/2")
    settle(page).reload()
    expect(page.get_by_role("link", name="Resume: Brevity penalty")).to_be_in_viewport()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save to a file").click()
    page.get_by_role("button", name="Clear").click()
    page.get_by_role("button", name="Erase my progress").click()
    expect(page.get_by_role("link", name="Start the course")).to_be_visible()
    expect(ticked).to_have_count(0)
    settle(page).reload()
    expect(page.get_by_role("link", name="Start the course")).to_be_visible()
    page.get_by_role("button", name="Restore from a file").click()
    page.locator("input[type=file]").set_input_files(download.value.path())
    expect(ticked).to_contain_text("Clipping")
