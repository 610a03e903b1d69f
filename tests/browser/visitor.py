"""A learner at a browser."""

import re
import shutil
from urllib.parse import urlencode

from playwright.sync_api import expect

expect.set_options(timeout=30_000)

PHONE = {"has_touch": True, "is_mobile": True, "viewport": {"width": 390, "height": 800}}


def find_chromium():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(), args=["--disable-background-networking"])


def settle(page):
    """Waits until the page has been drawn to its end."""
    page.locator("[data-test-script-state=notRunning] h1").wait_for(timeout=90_000)
    page.locator("[data-testid=stPageLink]").last.wait_for()
    assert page.locator("[data-testid=stException]").count() == 0
    return page


def open_lesson(page, address, lesson, **query):
    page.goto(f"{address}/{'' if lesson == 'home' else lesson}?{urlencode(query)}")
    return settle(page)


def type_into(page, label, text):
    box = page.get_by_role("textbox", name=label).first
    box.fill(text)
    box.blur()


def frames_of(page):
    """A list that fills with all that the server sends, from the next load on."""
    received = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(frame)))
    return received


class SlowLine:
    """Holds back what passes between a page and the server, as a bad network does."""

    def __init__(self, page):
        self.holding, self.held = None, []
        page.route_web_socket(re.compile("stream"), self.connect)
        page.reload()
        settle(page)

    def connect(self, browser):
        server = browser.connect_to_server()
        browser.on_message(lambda message: self.carry("requests", server, message))
        server.on_message(lambda message: self.carry("answers", browser, message))

    def carry(self, kind, receiver, message):
        if kind == self.holding:
            self.held.append((receiver, message))
        else:
            receiver.send(message)

    def release(self):
        while self.held:
            receiver, message = self.held.pop(0)
            receiver.send(message)
        self.holding = None
