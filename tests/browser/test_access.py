"""Everyone can use it: screen readers, the keyboard alone, and reduced motion."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from metrics_ui.course import LESSONS

# The menu's list is Streamlit's own markup, and beyond our reach.
SERIOUS_FINDINGS = """async () => (await axe.run({ exclude: ["[data-testid=stSidebarNav]"] }, { resultTypes: [] }))
    .violations.filter((found) => ["serious", "critical"].includes(found.impact))
    .map((found) => `${found.id}: ${found.nodes[0].html}`)"""
HAS_FOCUS = "element => element.matches(':focus-visible')"


@pytest.mark.parametrize("lesson", LESSONS)
def test_axe_finds_nothing_serious_in_light_or_dark(visit, lesson):
    page = visit(lesson, {"reduced_motion": "reduce"}, step=5)
    expect(page.get_by_test_id("stSkeleton")).to_have_count(0)
    page.evaluate(Axe().axe_script)
    for scheme, paper in (("light", "rgb(255, 255, 255)"), ("dark", "rgb(17, 21, 28)")):
        page.emulate_media(color_scheme=scheme)
        expect(page.get_by_test_id("stApp")).to_have_css("background-color", paper)
        for player in page.locator(".player").all():
            expect(player).to_have_css("background-color", paper)
        assert page.evaluate(SERIOUS_FINDINGS) == []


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
