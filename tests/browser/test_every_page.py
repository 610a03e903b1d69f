"""What must hold on every page, in a browser. One laptop and one phone go from page to page, since loading is slow."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from metrics_ui.course import LESSONS, TAUGHT
from metrics_ui.i18n import catalogue
from tests.browser.visitor import Visitors, settle

# The menu's list is Streamlit's own markup, and beyond our reach.
SERIOUS_FINDINGS = """async (options) => (await axe.run({ exclude: ["[data-testid=stSidebarNav]"] }, options))
    .violations.filter((found) => ["serious", "critical"].includes(found.impact))
    .map((found) => `${found.id}: ${found.nodes[0].html}`)"""
THEMES = {
    "dark": ("rgb(17, 21, 28)", {"resultTypes": [], "runOnly": ["color-contrast", "link-in-text-block"]}),
    "light": ("rgb(255, 255, 255)", {"resultTypes": []}),
}


@pytest.fixture(scope="module")
def visitors(browser, address):
    with Visitors(browser, address) as found:
        yield found


@pytest.fixture(scope="module")
def laptop(visitors):
    page = visitors.open("glossary", {"reduced_motion": "reduce"})
    page.evaluate(Axe().axe_script)
    return page


@pytest.fixture(scope="module")
def phone(visitors):
    return visitors.open(
        "glossary", {"viewport": {"width": 390, "height": 800}, "locale": "ko-KR", "color_scheme": "dark"}
    )


def turn_to(page, lesson, lang):
    path = "/" if lesson == "home" else f"/{lesson}"
    page.evaluate("path => { history.replaceState({}, '', path); dispatchEvent(new PopStateEvent('popstate')); }", path)
    expect(page.locator("h1")).to_have_text(catalogue(lesson, lang)["question"])
    settle(page)
    expect(page.locator("[data-testid=stSkeleton], [data-stale=true]")).to_have_count(0)
    page.get_by_test_id("stMain").evaluate("main => main.scrollTo(0, 0)")


def step_from_the_first_screen_to_the_end(page):
    player = page.locator(".player").first
    caption, formulas = player.locator(".caption"), player.locator(".formulas")
    for part in (caption, player.locator(".stage"), formulas):
        expect(part).to_be_in_viewport(ratio=0.99)
    first, place = caption.inner_text(), caption.bounding_box()
    player.get_by_role("button", name="Next step").click()
    expect(caption).not_to_have_text(first)
    for chapter in [*player.locator(".chapter").all(), player.get_by_role("button", name="Last step")]:
        chapter.dispatch_event("click")
        assert formulas.evaluate(
            "box => box.scrollWidth <= box.clientWidth + 1 && box.scrollHeight <= box.clientHeight + 1"
        )
        assert player.locator(".code [aria-current]").is_visible()
    assert caption.bounding_box() == place
    expect(player.locator(".pending")).to_have_count(0)
    player.locator(".scrubber").fill("2")


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_page_works_on_a_laptop_and_axe_finds_nothing_serious_in_light_or_dark(visitors, laptop, lesson):
    turn_to(laptop, lesson, "en")
    if lesson in TAUGHT:
        step_from_the_first_screen_to_the_end(laptop)
    for scheme, (paper, checks) in THEMES.items():
        laptop.emulate_media(color_scheme=scheme)
        expect(laptop.get_by_test_id("stApp")).to_have_css("background-color", paper)
        for player in laptop.locator(".player").all():
            expect(player).to_have_css("background-color", paper)
        assert laptop.evaluate(SERIOUS_FINDINGS, checks) == [], scheme
    assert visitors.faults == []


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_korean_phone_gets_korean_and_nothing_overflows(visitors, phone, lesson):
    turn_to(phone, lesson, "ko")
    expect(phone.locator("h1")).to_have_text(re.compile("[가-힣]"))
    assert phone.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
    assert visitors.faults == []
