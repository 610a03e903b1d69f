"""Everyone can use it: the keyboard alone, and reduced motion."""

import re

from playwright.sync_api import expect

HAS_FOCUS = "element => element.matches(':focus-visible')"


def tab_to(page, target):
    for _ in range(80):
        page.keyboard.press("Tab")
        if target.evaluate(HAS_FOCUS):
            return
    raise AssertionError(f"Tab never reaches {target}")


def test_a_lesson_works_by_keyboard_alone(visit):
    page = visit("clipping", candidate="a", references="a b")
    tab_to(page, page.get_by_role("textbox", name="Candidate").first)
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("a a B")
    tab_to(page, page.get_by_role("button", name="Settings"))
    expect(page.locator(".answer")).to_contain_text("2/3")
    page.keyboard.press("Enter")
    tab_to(page, page.get_by_test_id("stPopoverBody").get_by_role("switch"))
    page.keyboard.press("Space")
    expect(page.locator(".answer")).to_contain_text("1/3")
    page.keyboard.press("Escape")
    tab_to(page, page.get_by_role("button", name="Next step"))
    page.keyboard.press("Enter")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".counter")).to_have_text(re.compile("^3 /"))
    expect(page.locator(".caption")).to_have_attribute("aria-live", "polite")
    tab_to(page, page.get_by_role("button", name="modified precision"))
    page.keyboard.press("Enter")
    expect(page.locator(".entry:popover-open")).to_contain_text("보정된 정밀도")
    tab_to(page, page.get_by_role("link", name="Next: "))
    page.keyboard.press("Enter")
    expect(page.locator(".caption")).to_contain_text("c = 3")


def test_nothing_moves_for_a_reader_who_asks_for_reduced_motion(visit):
    page = visit("rouge-l", {"reduced_motion": "reduce"})
    page.get_by_role("button", name="Next step").click()
    expect(page.locator(".counter")).to_have_text(re.compile("^2 /"))
    assert page.locator(".player").evaluate("player => player.getAnimations({ subtree: true }).length") == 0
    assert page.evaluate("document.getAnimations().length") == 0


def test_the_menu_shows_one_part_and_all_the_tools_and_the_keyboard_unfolds_the_rest(visit):
    menu = visit("rnn").get_by_test_id("stSidebarNav")
    expect(menu.get_by_role("link", name="Clipping")).to_have_count(0)
    for name in ("RNN and LSTM", "Assignments"):
        expect(menu.get_by_role("link", name=name)).to_be_in_viewport()
    menu.get_by_role("button", name="Going further").press("Enter")
    expect(menu.get_by_role("link", name="ROUGE-W")).to_be_visible()


def test_streamlits_own_controls_are_named_in_the_readers_language(visit):
    page = visit("word2vec", lang="ko")
    expect(page.get_by_role("navigation", name="페이지 목록")).to_be_visible()
    expect(page.get_by_role("button", name="늘리기").first).to_be_attached()
    page.get_by_role("radio", name="English").first.click()
    expect(page.get_by_role("navigation", name="App pages")).to_be_visible()
