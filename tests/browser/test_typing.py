"""Typing, and what the browser keeps of it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import SlowLine, settle, type_into


def box(page, label):
    return page.get_by_role("textbox", name=label).first


def test_results_follow_typing_and_one_back_undoes_the_burst(visit):
    page = visit("clipping", candidate="a", references="a b c")
    box(page, "Candidate").click()
    for word, precision in ((" x", "1/2"), (" b", "2/3"), (" y", "2/4")):
        page.keyboard.type(word)
        expect(page.locator(".answer")).to_contain_text(precision)
    expect(box(page, "Candidate")).to_be_focused()
    page.wait_for_url(re.compile(r"candidate=a\+x\+b\+y"))
    page.go_back()
    expect(box(page, "Candidate")).to_have_value("a")
    page.go_forward()
    expect(box(page, "Candidate")).to_have_value("a x b y")


@pytest.mark.parametrize("held", ["answers", "requests"])
def test_no_keystroke_is_lost_on_a_slow_line_and_no_leftover_returns(visit, held):
    page = visit("bleu")
    line = SlowLine(page)
    page.get_by_role("radio", name="Two candidates").click()
    expect(box(page, "Second candidate")).not_to_be_empty()
    box(page, "Candidate").select_text()
    for word in ("the ", "army ", "obeys"):
        line.holding = held
        page.keyboard.type(word, delay=90)
        line.release()
    page.wait_for_url(re.compile(r"candidate=the\+army\+obeys&"))
    expect(box(page, "Candidate")).to_have_value("the army obeys")
    expect(box(page, "Candidate")).to_be_focused()
    expect(box(page, "Second candidate")).to_be_empty()
    assert "rival" not in page.url and "max_order" not in page.url


@pytest.mark.parametrize(("lesson", "label"), [("clipping", "Candidate"), ("ngrams", "Sentence")])
def test_hangul_is_composed_whole_while_results_follow(visit, lesson, label):
    page = visit(lesson, candidate="a", references="a b")
    ime = page.context.new_cdp_session(page)
    box(page, label).select_text()
    for stages in ("ㅊ처첫", "ㄴ누눈"):
        for stage in stages:
            ime.send("Input.imeSetComposition", {"text": stage, "selectionStart": 1, "selectionEnd": 1})
            expect(page.locator(".stage")).to_contain_text(stage)  # The server has answered in mid-syllable.
        ime.send("Input.insertText", {"text": stages[-1]})
    expect(box(page, label)).to_have_value("첫눈")
    expect(page.locator(".stage")).to_contain_text("첫눈")


def test_a_field_that_is_not_live_waits_and_says_so(visit):
    page = visit("corpus", lang="ko", source="paste")
    pasted = page.locator("textarea").first
    pasted.fill("cats chase mice")
    hint = page.get_by_test_id("InputInstructions")
    expect(hint.locator("*").first).to_be_attached()
    assert "벗어나면" in hint.evaluate("hint => getComputedStyle(hint, '::after').content")
    expect(page.get_by_text("Ctrl+Enter")).to_be_hidden()
    assert "cats" not in page.url
    pasted.blur()
    page.wait_for_url(re.compile("cats"))


def test_a_half_typed_word_keeps_the_last_result_until_its_field_is_left(visit):
    page = visit("analogies", step=2)
    answer, note, error = page.locator(".answer"), page.locator(".draft-note"), page.get_by_test_id("stAlert")
    expect(answer).to_contain_text("king − man")
    page.evaluate("""() => new MutationObserver(() => {
        window.flashed ||= !!document.querySelector("[data-testid=stAlert]");
    }).observe(document.body, { subtree: true, childList: true })""")
    box(page, re.compile("^Word")).select_text()
    page.keyboard.type("prin")
    expect(note).to_contain_text(re.compile(r"prin\b"))
    expect(answer).to_contain_text("king − man")
    expect(page.locator(".counter")).to_have_text(re.compile("^2 /"))
    page.keyboard.type("ce")
    expect(answer).to_contain_text("prince − man")
    expect(note).to_have_count(0)
    page.keyboard.type("z")
    expect(note).to_contain_text("princez")
    assert not page.evaluate("window.flashed")
    page.keyboard.press("Tab")
    expect(error).to_contain_text("princez")
    expect(answer).to_have_count(0)
    expect(box(page, re.compile("^Word"))).to_have_value("princez")


def test_back_takes_the_note_away_with_the_half_typed_word(visit):
    page = visit("analogies")
    box(page, re.compile("^Word")).fill("prin")
    expect(page.locator(".draft-note")).to_be_visible()
    page.wait_for_url(re.compile("start=prin"))
    settle(page).go_back()
    expect(box(page, re.compile("^Word"))).to_have_value("king")
    expect(page.locator(".draft-note")).to_have_count(0)


def test_half_an_emoji_can_be_pasted(visit):
    page = visit("clipping", candidate="a")
    box(page, "Candidate").focus()
    box(page, "Candidate").evaluate(r"""(field) => {
        field.setRangeText(" 😀 \ud83d", 1, 1, "end");
        field.dispatchEvent(new InputEvent("input", { inputType: "insertFromPaste", bubbles: true }));
    }""")
    page.keyboard.type("b")
    page.wait_for_url(re.compile(r"candidate=a\+%F0%9F%98%80\+b"))


def test_numbers_follow_typing_and_heavy_work_starts_at_a_pause(visit):
    page = visit("vanishing-gradients", length=5, distance=1, train="true")
    scale, distance = (page.get_by_role("spinbutton", name=name) for name in ("Weight scale", "noise"))
    scale.select_text()
    page.keyboard.type("1.05", delay=120)
    page.wait_for_url(re.compile(r"scale=1\.05"))
    expect(scale).to_have_value("1.05")
    page.evaluate("""() => new MutationObserver(() => {
        window.waited ||= document.querySelector(".draft-note")?.textContent;
    }).observe(document.body, { subtree: true, childList: true })""")
    distance.fill("2")
    page.wait_for_url(re.compile("distance=2"))
    expect(page.locator(".draft-note")).to_have_count(0)
    expect(settle(page).get_by_test_id("stMetric")).to_have_count(2)
    assert "pause" in page.wait_for_function("window.waited").json_value()
    expect(distance).to_be_focused()


def test_each_tab_keeps_its_own_text_for_a_new_session(visit, address):
    first, received = visit("home"), []
    second = first.context.new_page()
    second.goto(address)
    for page, text in ((first, "snow fell"), (settle(second), "rain came")):
        type_into(page, "Candidate", text)
        page.wait_for_function("text => Object.values(sessionStorage).includes(text)", arg=text)
    for page, text in ((first, "snow fell"), (second, "rain came")):
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(frame)))
        page.goto(f"{address}/bleu")
        expect(box(page, "Candidate")).to_have_value(text)
    assert received and not any(b"always obeys the commands" in frame for frame in received)  # Not for a moment.


def test_a_browser_that_allows_no_storage_still_works(visit):
    page = visit("clipping")
    refuse = "Object.defineProperty(window, name, { get() { throw new DOMException('', 'SecurityError'); } })"
    page.add_init_script(f"for (const name of ['sessionStorage', 'localStorage']) {refuse}")
    page.reload()
    type_into(settle(page), "Candidate", "the the the")
    expect(page.locator(".answer")).to_contain_text("2/3")


def test_an_emptied_number_returns_to_what_it_was(visit):
    page = visit("rouge-l", candidate="snow fell", references="heavy snow fell overnight", beta="2")
    page.get_by_role("button", name="Settings").click()
    for typed, beta, f in (("", "2", "0.55556"), ("1", "1", "0.66667"), ("", "1", "0.66667")):
        page.get_by_role("spinbutton").first.fill(typed)
        page.keyboard.press("Enter")
        expect(page.get_by_role("spinbutton").first).to_have_value(beta)
        expect(page.locator(".answer")).to_contain_text(f)


def test_bars_take_the_order_of_each_new_query(visit):
    page = visit("analogies")
    chart = page.get_by_test_id("stVegaLiteChart").last
    expect(chart.locator(".mark-rect path").first).to_be_visible()
    before = chart.text_content()
    type_into(page, re.compile("^Word"), "woman")
    expect(chart).not_to_have_text(before)
    page.wait_for_timeout(300)
    bars = sorted((bar.bounding_box() for bar in chart.locator(".mark-rect path").all()), key=lambda bar: bar["y"])
    lengths = [bar["width"] for bar in bars]
    assert len(lengths) > 3 and lengths == sorted(lengths, reverse=True)


def test_share_follows_the_step_and_the_file_opens_at_it(visit, tmp_path):
    page = visit("clipping", step=3)
    link = page.locator("[data-testid=stPopoverBody] code").first
    page.get_by_role("button", name="Share").click()
    expect(link).to_contain_text("step=3")
    page.keyboard.press("ArrowRight")
    expect(link).to_contain_text("step=4")
    with page.expect_download() as download:
        page.get_by_role("button", name="Walkthrough").click()
    download.value.save_as(tmp_path / "walkthrough.html")
    page.keyboard.press("Escape")

    box(page, "Candidate").fill("the cat")
    page.get_by_role("button", name="Share").click()
    expect(link).to_contain_text("the+cat&")
    expect(link).not_to_contain_text("step=")
    page.goto((tmp_path / "walkthrough.html").as_uri())
    expect(page.locator(".counter")).to_have_text(re.compile("^4 /"))


def test_a_chosen_option_takes_its_new_name(visit):
    page = visit("smoothing")
    page.get_by_text("An unknown word", exact=True).first.click()
    expect(page.get_by_role("combobox", name="Word to work out")).to_have_value("3. cake")
