import json

from playwright.sync_api import Locator, expect

from metrics_core.tools.homework.exercises import exercise
from metrics_ui.formats import number
from metrics_ui.homework.wording import phrasebook
from tests.browser.visitor import open_lesson, settle, type_into


def test_a_wrong_step_gets_a_hint_then_the_working_then_its_lesson(visit):
    page = visit("check", candidate="the the the", references="the cat", preset="cs224n")
    type_into(page, "p1", "3/3")
    expect(page.get_by_test_id("stAlert")).to_contain_text("credited every time")
    expect(page.locator(".player")).to_have_count(0)
    page.get_by_text("Show the working").click()
    page.get_by_role("link", name="Open this step").click()
    page.wait_for_url("**/clipping?*")
    expect(page.locator(".caption")).to_contain_text("p₁ is 1/3")


def test_a_practice_answer_stays_on_the_server_until_it_is_asked_for(visit):
    answer = number(exercise("bleu", "medium", 7, phrasebook("en")).result.score)
    page, received = visit("practice", topic="bleu", difficulty="medium", seed=7), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(frame)))
    page.reload()
    settle(page).get_by_role("button", name="Hint").click()
    expect(page.get_by_text("Hint for")).to_be_visible()
    assert received and answer[:5].encode() not in b"".join(received)
    type_into(page, "BLEU", answer)
    expect(page.get_by_text("1 of 1 tried")).to_be_visible()


def test_an_answer_that_was_never_sent_stays_with_its_question(visit):
    touch = {"has_touch": True, "is_mobile": True, "viewport": {"width": 390, "height": 800}}
    page = visit("practice", context=touch, topic="precision", seed=3)
    box = page.get_by_role("textbox", name="p1")
    # A tap takes the focus from the box on Android, and leaves it there on iOS.
    for press in (Locator.tap, lambda button: button.dispatch_event("click")):
        question = page.get_by_test_id("stCode").first.inner_text()
        box.fill("1/9")
        press(page.get_by_role("button", name="Another exercise"))
        expect(page.get_by_test_id("stCode").first).not_to_have_text(question, use_inner_text=True)
        settle(page).get_by_role("button", name="Hint").tap()
        expect(page.get_by_text("Hint for")).to_be_visible()
        expect(box).to_have_value("")
        assert "a.p1" not in page.url

    open_lesson(page, page.url.partition("/practice")[0], "check")
    page.get_by_role("textbox", name="p1").fill("1/9")
    page.get_by_text("A wrong logarithm").tap()
    expect(page.get_by_test_id("stAlert")).to_contain_text("base 10")
    expect(page.get_by_role("textbox", name="p1")).to_have_value("3/5")


def test_an_assignment_is_built_saved_and_marked(visit, tmp_path):
    page = visit("assignments", topics="precision", students="007\n008", variants="true")
    with page.expect_download() as download:
        page.get_by_role("button", name="Assignment file").click()
    question = json.loads(download.value.path().read_bytes())["questions"][0]["variants"][0]
    assert question["topic"] == "precision"
    (tmp_path / "answers.csv").write_text("Student ID,Q1 p1\n007,5-Mar\n")
    page.locator("input[type=file]").set_input_files(tmp_path / "answers.csv")
    expect(page.get_by_test_id("stAlert")).to_contain_text("2 things need your eye")
