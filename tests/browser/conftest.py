import pytest
from playwright.sync_api import sync_playwright

from tests.browser.server import serving
from tests.browser.visitor import Visitors, find_chromium, launch
from tests.support import missing


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        missing("no Chromium on PATH")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def address(browser):
    with serving() as (found, _):
        yield found


@pytest.fixture
def visit(browser, address):
    """Opens a lesson as a new visitor."""
    with Visitors(browser, address) as visitors:
        yield visitors.open
