import re

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

from tests.browser.visitor import type_into


def test_presentation_mode_is_large_and_follows_a_clicker(visit):
    page = visit("clipping")
    small = page.locator(".caption").bounding_box()["height"]
    page.get_by_role("button", name="Presentation mode").click()
    expect(page.locator(".player:fullscreen")).to_be_visible()
    assert page.locator(".caption").bounding_box()["height"] > 1.3 * small
    for key in ("PageDown", "PageDown", "PageUp"):
        page.keyboard.press(key)
    expect(page.locator(".counter")).to_have_text(re.compile("^2 /"))


def test_predict_mode_hides_the_next_value_until_it_is_guessed(visit):
    page = visit("clipping", step=2)
    page.get_by_role("button", name="Predict mode").click()
    page.get_by_role("button", name="Next step").click()
    expect(page.locator(".caption")).to_have_text("What is the Count_clip of “the”?")
    expect(page.locator(".answer")).to_be_hidden()
    expect(page.get_by_text("What clipping takes away")).to_be_hidden()
    expect(page.get_by_role("link", name="Next: ")).to_be_visible()
    expect(
        page.locator(".formula:visible .slot:not(.empty), .formula:visible .lit, .code [aria-current]")
    ).to_have_count(0)
    expect(page.locator("td.pending.asked")).to_have_count(4)
    page.get_by_role("textbox", name="Your guess").fill("2.0")
    page.keyboard.press("Enter")
    expect(page.locator(".caption")).to_have_text(re.compile("^Right! .*“the” occurs 7 times"))


def test_share_keeps_the_step_and_the_walkthrough_steps_offline(visit, tmp_path):
    page = visit("clipping", candidate="</script> a a", references="a", tokenizer="whitespace")
    page.get_by_role("button", name="Next step").click()
    page.get_by_role("button", name="Share").click()
    panel = page.get_by_test_id("stPopoverBody")
    expect(panel.locator("code").first).to_contain_text("step=2")
    expect(panel.locator("img")).to_be_visible()
    for name, expected in {"Markdown": r"\</script\>", "LaTeX": r"Count\_clip", "Walkthrough": "mountPlayer"}.items():
        with page.expect_download() as download:
            panel.get_by_role("button", name=name).click()
        assert expected in download.value.path().read_text(encoding="utf-8")
    download.value.save_as(tmp_path / "walkthrough.html")
    page.goto((tmp_path / "walkthrough.html").as_uri())
    expect(page.locator(".caption")).to_contain_text("too generous")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".caption")).to_contain_text("“</script>” is in no reference")
    expect(page.get_by_role("region", name="Code").locator("[aria-current]")).to_contain_text("np.minimum")


def test_an_embedded_lesson_has_no_menu(visit):
    page = visit("bleu", embed="true")
    expect(page.locator(".player")).to_be_visible()
    expect(page.get_by_test_id("stSidebarNav")).to_have_count(0)


def test_a_notebook_shows_the_walkthrough(visit):
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell('import metrics_core as mc\nmc.sentence_rouge("a b", "a c")')]
    )
    [output] = NotebookClient(notebook, kernel_name="python3").execute().cells[0].outputs
    page = visit("glossary")
    page.set_content(output.data["text/html"])
    frame = page.frame_locator("iframe")
    frame.get_by_role("button", name="Next step").click()
    expect(frame.locator(".caption")).to_contain_text("Both words are “a”")


@pytest.mark.parametrize(("picks", "verdict"), [(["0.2", "0.36"], "Right!"), (["0.2", "0.175"], "Not quite.")])
def test_predict_mode_asks_which_beams_survive(visit, picks, verdict):
    page = visit("decoding", step=4)
    page.get_by_role("button", name="Predict mode").first.click()
    page.get_by_role("button", name="Next step").first.click()
    expect(page.locator(".tree .focus")).to_have_count(0)
    page.get_by_role("checkbox", name=picks[0]).click()
    page.get_by_role("checkbox", name=picks[1]).press("Space")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".caption").first).to_contain_text(verdict)


def test_a_full_screen_holds_the_whole_working(visit):
    page = visit("word2vec", step=20)
    page.get_by_role("button", name="Presentation mode").first.click()
    expect(page.locator(".player:fullscreen .panel:not(.gone) tr").last).to_be_in_viewport(ratio=1)


def test_a_setting_keeps_the_step_and_back_returns_to_it(visit):
    page = visit("rouge-l", candidate="a b", references="a c b", step=5)
    page.get_by_role("button", name="Settings").click()
    page.get_by_test_id("stPopoverBody").get_by_role("spinbutton").fill("2")
    page.keyboard.press("Enter")
    expect(page.locator(".answer")).to_contain_text("0.71429")
    expect(page.locator(".counter")).to_have_text(re.compile("^5 /"))
    page.keyboard.press("Escape")
    type_into(page, "Candidate", "c a")
    expect(page.locator(".counter")).to_have_text(re.compile("^1 /"))
    page.go_back()
    expect(page.locator(".counter")).to_have_text(re.compile("^5 /"))


@pytest.mark.parametrize(("guess", "verdict"), [("0.7165313", "Right!"), ("0.72", "Right!"), ("0.7", "Not quite")])
def test_a_guess_may_have_more_or_fewer_decimals(visit, guess, verdict):
    page = visit("brevity-penalty", candidate="a b c", references="a b c d", step="bp")
    page.get_by_role("button", name="Previous step").click()
    page.get_by_role("button", name="Predict mode").click()
    page.get_by_role("button", name="Next step").click()
    page.get_by_role("textbox", name="Your guess").fill(guess)
    page.keyboard.press("Enter")
    expect(page.locator(".caption")).to_contain_text(verdict)


def test_the_address_keeps_the_step_through_a_setting_and_a_change_of_language(visit):
    page = visit("vanishing-gradients")
    page.get_by_role("button", name="Next step").click(click_count=3)
    page.wait_for_url(re.compile("step=0.4"))
    page.get_by_role("spinbutton").first.press("ArrowUp")
    page.wait_for_url(re.compile("length=51.*step=0.4"))
    page.get_by_role("radio", name="한국어").click()
    page.wait_for_url(re.compile("lang=ko"))
    page.go_back()
    expect(page.get_by_role("spinbutton").first).to_have_value("50")
    expect(page.locator(".counter")).to_have_text(re.compile("^4 /"))


def test_predict_mode_keeps_every_pair_that_meteor_has_found(visit):
    page = visit("meteor", step=3)
    page.get_by_role("button", name="Predict mode").click()
    page.get_by_role("button", name="Next step").click()
    expect(page.locator(".caption")).to_have_text("What is the precision?")
    expect(page.locator(".wire:visible")).to_have_count(6)
