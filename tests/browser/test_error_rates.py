"""What only a browser shows of the lessons on edit distance and TER."""

from playwright.sync_api import expect

from tests.browser.visitor import settle


def test_a_shifted_phrase_glides_past_the_other_words(visit):
    page = visit("ter", step="2")
    last, home = (page.locator(".shifts .moves", has_text=word).last for word in ("last", "home"))
    assert last.bounding_box()["x"] < home.bounding_box()["x"]
    page.locator(".next").first.click()
    expect(page.locator(".shifts .moves.matched")).to_have_count(12)
    last.evaluate("word => Promise.all(word.getAnimations().map(glide => glide.finished))")
    assert last.bounding_box()["x"] > home.bounding_box()["x"]


def test_the_unit_follows_the_toggle_the_link_and_the_examples(visit):
    page = visit("edit-distance")
    page.get_by_role("radio", name="Characters").click()
    expect(page.locator("dt", has_text="CER")).to_be_visible()
    settle(page)
    page.reload()
    expect(page.locator("dt", has_text="CER")).to_be_visible()
    page.get_by_text("Above 1", exact=True).click()
    expect(page.locator("dt", has_text="WER")).to_be_visible()
