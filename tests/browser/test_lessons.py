import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import SlowLine, settle, type_into
from tests.support import MARKUP

PHONE = {"viewport": {"width": 390, "height": 800}, "locale": "ko-KR", "color_scheme": "dark"}


def test_stepping_sends_nothing_to_the_server(visit):
    page, sent = visit("rouge-l"), []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.reload()
    settle(page).locator(".caption").wait_for()
    assert sent
    sent.clear()
    for key in ["ArrowRight"] * 3 + ["ArrowLeft"]:
        page.keyboard.press(key)
    expect(page.locator(".counter")).to_have_text(re.compile("^3 /"))
    page.get_by_role("button", name="Backtrace").click()
    expect(page.locator(".caption")).to_contain_text("The last cell")
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".caption")).to_contain_text("we step")
    page.wait_for_url(re.compile("step="))
    assert sent == []


def test_typing_follows_to_the_next_lesson_and_the_address_reopens_the_step(visit):
    page = visit("home")
    type_into(page, "Candidate", "snow fell")
    type_into(page, "References", "heavy snow fell overnight")
    expect(page.locator(".st-key-score-rouge-l")).to_contain_text("0.66667")
    page.locator(".st-key-score-rouge-l a").click()
    expect(page.locator(".answer")).to_contain_text("2/4")
    page.get_by_role("radio", name="한국어").click()
    page.get_by_role("button", name="다음 단계").click(click_count=2)
    page.wait_for_url(re.compile("step=3"))
    caption = page.locator(".caption").inner_text()

    other = visit("home")
    other.goto(page.url)
    expect(other.locator(".caption")).to_have_text(caption)


def test_an_edit_restarts_the_player_and_back_undoes_it(visit):
    page = visit("clipping", candidate="a a", references="a b")
    page.get_by_role("button", name="Last step").click()
    type_into(page, "Candidate", "a a a")
    expect(page.locator(".answer")).to_contain_text("1/3")
    expect(page.locator(".counter")).to_have_text(re.compile("^1 /"))
    page.go_back()
    expect(page.locator(".answer")).to_contain_text("1/2")


def test_pointing_at_a_row_lights_its_words(visit):
    page = visit("clipping", step=3)
    page.locator(".panel:not(.gone) tbody tr").first.hover()
    expect(page.locator(".stage .pointed")).to_have_count(7 + 2 + 1)


def test_markup_appears_exactly_as_typed(visit):
    page = visit("ngrams", sentence=MARKUP)
    expect(page.locator(".typed")).to_have_text(MARKUP.split())
    page = visit("chain-rule", sentence="<s> $x$**a**:smile:->", probabilities="1 0", tokenizer="whitespace")
    expect(page.locator("[data-testid=stAlert]")).to_contain_text("$x$**a**:smile:->")


def test_a_tap_straight_after_typing_keeps_the_text(visit):
    page = visit("home", {"has_touch": True})
    page.get_by_role("textbox", name="Candidate").fill("the last train")
    page.locator(".st-key-score-brevity-penalty a").tap()
    expect(page.locator(".caption")).to_contain_text("c = 3")


def test_a_score_on_a_fresh_home_page_opens_its_own_working(visit):
    page = visit("home")
    page.locator(".st-key-score-clipping a").click()
    expect(page.locator(".answer")).to_contain_text("7/8")


def test_the_count_clip_column_is_in_view_on_a_phone(visit):
    table = visit("clipping", PHONE, step=3).locator(".panel:not(.gone) .table")
    assert table.evaluate("box => box.scrollWidth <= box.clientWidth")


def test_on_the_map_of_words_each_label_moves_with_its_dot(visit):
    player = visit("word2vec").locator(".player").last
    expect(player.locator(".plane")).to_have_count(2)
    dot = player.locator(".dot").first
    trained = dot.locator("circle").bounding_box()
    player.locator(".scrubber").fill(player.locator(".scrubber").get_attribute("min") or "0")
    player.evaluate("box => Promise.all(box.getAnimations({subtree: true}).map(motion => motion.finished))")
    circle, label = (dot.locator(part).bounding_box() for part in ("circle", "text"))
    assert circle["x"] != trained["x"]
    assert abs(label["x"] - circle["x"]) < 90 and abs(label["y"] - circle["y"]) < 60


def test_back_from_another_lesson_finds_the_typed_text(visit):
    page = visit("word2vec")
    type_into(page, "Corpus", "cats chase mice")
    page.wait_for_url(re.compile("cats"))
    page.get_by_role("link", name="Try analogies").click()
    page.wait_for_url(re.compile("minus="))
    page.go_back()
    expect(page.get_by_role("textbox", name="Corpus")).to_have_value("cats chase mice")


@pytest.mark.parametrize("held", ["answers", "requests"])
def test_edits_survive_a_slow_network(visit, held):
    page = visit("clipping")
    line = SlowLine(page)
    line.holding = held
    for label, text in (("Candidate", "snow snow fell"), ("References", "heavy snow fell overnight")):
        type_into(page, label, text)
        page.wait_for_timeout(300)
    page.get_by_role("button", name="Share").click()
    page.wait_for_timeout(300)
    line.release()
    expect(page.locator("[data-testid=stPopoverBody] code").first).to_contain_text("snow+snow+fell&references=heavy")
    expect(page.locator(".answer")).to_contain_text("2/3")


def test_the_settings_stay_open_while_they_are_changed(visit):
    page = visit("bleu", candidate="a b c", references="a b d")
    page.get_by_role("button", name="Settings").click()
    panel = page.get_by_test_id("stPopoverBody")
    panel.get_by_role("textbox", name="Weights").fill("1/2 1/2")
    page.keyboard.press("Enter")
    expect(page.locator(".answer")).to_contain_text("0.57735")
    panel.get_by_role("textbox", name="Weights").fill("1")
    page.locator("h1").click()
    expect(page.locator(".answer")).to_contain_text("0.66667")
    expect(panel).to_be_hidden()


@pytest.mark.parametrize("then", ["closes the panel", "goes on"])
def test_a_browser_that_is_behind_does_not_undo_what_an_edit_brought_along(visit, then):
    page = visit("bleu", candidate="a b c", references="a b d")
    line = SlowLine(page)
    page.get_by_role("button", name="Settings").click()
    weights = page.get_by_role("textbox", name="Weights")
    weights.wait_for()
    settle(page)
    line.holding = "answers"
    weights.fill("1")  # The order follows, from 4 to 1, but this browser goes on reporting 4.
    line.wait_until(lambda: any(b"weights=1" in message for _, message in line.held))
    heard = len(line.held)
    (page.get_by_role("link", name="Next: ") if then == "goes on" else page.locator("h1")).click()
    line.wait_until(lambda: len(line.held) > heard)
    line.release()
    if then == "goes on":
        page.wait_for_url(re.compile("rouge-n"))
        settle(page).get_by_test_id("stSidebarNav").get_by_role("link", name="BLEU").click()
        page.wait_for_url(re.compile("bleu.*candidate"))
    settle(page).get_by_role("button", name="Share").click()
    expect(page.locator("[data-testid=stPopoverBody] code").first).to_contain_text("max_order=1&weights=1")


def test_a_browser_that_is_behind_does_not_choose_its_example_again(visit):
    page = visit("clipping")
    line = SlowLine(page)
    line.holding = "answers"
    type_into(page, "Candidate", "the the cat")
    page.wait_for_timeout(1000)
    page.get_by_role("button", name="Share").click()
    page.wait_for_timeout(300)
    line.release()
    expect(page.locator("[data-testid=stPopoverBody] code").first).to_contain_text("candidate=the+the+cat")


def test_examples_can_be_chosen_in_turn_and_again_after_typing(visit):
    page = visit("clipping")
    for name, answer in (("Repeated bigrams", "4/6"), ("Seven times", "2/7")):
        page.get_by_role("radio", name=name).click()
        expect(page.locator(".answer")).to_contain_text(answer)
        expect(page.get_by_role("radio", name=name)).to_be_focused()
    type_into(page, "Candidate", "the the the")
    expect(page.locator(".answer")).to_contain_text("2/3")
    expect(page.get_by_role("radio", name="Seven times")).not_to_be_checked()
    page.get_by_role("radio", name="Seven times").click()
    expect(page.locator(".answer")).to_contain_text("2/7")
