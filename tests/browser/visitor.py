"""A learner at a browser."""

import re
import shutil
from urllib.parse import urlencode

from playwright.sync_api import expect

expect.set_options(timeout=30_000)

OUR_OWN = ("http://127.0.0.1:", "data:", "blob:", "file:")
PHONE = {"has_touch": True, "is_mobile": True, "viewport": {"width": 390, "height": 800}}


def find_chromium():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(), args=["--disable-background-networking"])


def settle(page):
    """Waits until the page has been drawn to its end."""
    page.locator("[data-test-script-state=notRunning] h1").wait_for(timeout=90_000)
    page.locator("[data-testid=stPageLink]").last.wait_for()
    expect(page.locator("[data-testid*=Skeleton]")).to_have_count(0)  # One stands for each widget still loading.
    assert page.locator("[data-testid=stException]").count() == 0
    return page


def open_lesson(page, address, lesson, **query):
    page.goto(f"{address}/{'' if lesson == 'home' else lesson}?{urlencode(query)}")
    return settle(page)


class Visitors:
    """Each has a browser profile of its own. A script error or a request to another host fails the test."""

    def __init__(self, browser, address):
        self.browser, self.address, self.contexts, self.faults = browser, address, [], []

    def open(self, lesson, context=None, at=None, **query):
        self.contexts.append(
            self.browser.new_context(**{"viewport": {"width": 1366, "height": 768}, **(context or {})})
        )
        page = self.contexts[-1].new_page()
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("request", lambda sent: sent.url.startswith(OUR_OWN) or self.faults.append(sent.url))
        return open_lesson(page, at or self.address, lesson, **query)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for context in self.contexts:
            context.close()
        assert self.faults == []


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
        self.page, self.holding, self.held, self.answers = page, None, [], []
        page.route_web_socket(re.compile("stream"), self.connect)
        page.reload()
        settle(page)

    def connect(self, browser):
        server = browser.connect_to_server()
        browser.on_message(lambda message: self.carry("requests", server, message))
        server.on_message(lambda message: self.carry("answers", browser, message))

    def carry(self, kind, receiver, message):
        if kind == "answers":
            self.answers.append(message)
        if kind == self.holding:
            self.held.append((receiver, message))
        else:
            receiver.send(message)

    def wait_until(self, condition):
        for _ in range(600):
            if condition():
                return
            self.page.wait_for_timeout(50)
        raise TimeoutError

    def release(self):
        while self.held:
            receiver, message = self.held.pop(0)
            receiver.send(message)
        self.holding = None
