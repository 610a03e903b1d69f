from playwright.sync_api import expect

from metrics_core.tools.homework.exercises import exercise
from metrics_ui.formats import number
from metrics_ui.homework.wording import phrasebook
from tests.browser.visitor import PHONE, SlowLine, frames_of, settle

PLACES = """(form) => [...form.querySelectorAll("input, button")].map(
    (part) => Math.round(part.getBoundingClientRect().top - form.getBoundingClientRect().top))"""


def test_a_table_is_filled_by_keyboard_and_its_wrong_cell_leads_to_the_lesson(visit):
    page = visit("check", candidate="the the the", references="the cat", topic="precision", max_order=1)
    page.get_by_label("Count of “the”", exact=True).focus()
    for text, key in (("3", "ArrowRight"), ("1", "Enter"), ("3", "ArrowDown"), ("3", "Tab"), ("3/3", None)):
        page.keyboard.type(text)
        if key:
            page.keyboard.press(key)
    places = page.locator(".form").evaluate(PLACES)
    page.keyboard.press("Enter")
    expect(page.locator(".note")).to_contain_text("credited every time")
    verdicts = page.locator(".box").evaluate_all("boxes => boxes.map((box) => box.dataset.verdict)")
    assert verdicts == ["right", "right", "wrong", "", "follows", "follows"]
    assert page.locator(".form").evaluate(PLACES) == places
    page.keyboard.type("3")
    expect(page.locator(".box").last).to_have_attribute("data-verdict", "")
    with page.expect_popup() as lesson:
        page.get_by_role("link", name="Open this step").click()
    expect(lesson.value.locator(".caption")).to_contain_text("“the” occurs 3 times")


def test_practice_by_thumb_loses_nothing_and_gives_nothing_away(visit):
    answer = number(exercise("bleu", "medium", 7, phrasebook("en")).result.score)
    page = visit("practice", context=PHONE, topic="bleu", difficulty="medium", seed=7)
    received, box = frames_of(page), page.get_by_role("textbox", name="p1", exact=True)
    box.fill("1/9")
    page.reload()  # Before it can have been sent.
    expect(box).to_have_value("1/9")
    page.get_by_role("button", name="Hint").tap()
    expect(page.get_by_text("Hint for")).to_be_in_viewport()
    assert received and answer[:5].encode() not in b"".join(received)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")

    box.fill("")
    page.get_by_role("textbox", name="BLEU").fill(answer)
    page.get_by_role("button", name="Check").dispatch_event("click")  # On iOS a tap leaves the focus in the box.
    expect(page.get_by_text("1 of 1 tried")).to_be_visible()
    line, question = SlowLine(settle(page)), page.locator(".givens").inner_text()
    line.holding = "answers"
    page.get_by_role("button", name="Another exercise").tap()
    box.fill("2/9")
    line.release()
    expect(page.locator(".givens")).not_to_have_text(question, use_inner_text=True)
    expect(box).to_have_value("")
    expect(page.get_by_text("1 of 1 tried")).to_be_visible()
