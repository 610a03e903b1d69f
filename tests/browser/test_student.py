import os
import sqlite3

from playwright.sync_api import expect

from metrics_classes.database import Database
from metrics_ui import hosting
from tests.browser.server import serving
from tests.browser.visitor import PHONE, SlowLine, frames_of, settle
from tests.classes.course import COMPARISON, ESSAY, PENALTY, Course


def test_a_student_on_a_phone_joins_drafts_hands_in_once_and_gets_feedback(visit, tmp_path):
    course = Course(Database(path := str(tmp_path / "classes.sqlite")))
    book, desk = course.set(PENALTY, COMPARISON, ESSAY), course.desks[0]
    course.room.open_joining()

    def alter(statement):
        with sqlite3.connect(path) as connection:
            connection.execute(statement)

    with serving(env=os.environ | {hosting.DATABASE: path}) as (address, _):
        page = visit("homework", context=PHONE, at=address)
        received = frames_of(page)
        page.goto(f"{address}/homework#join={course.room.join_code()}")
        expect(page.get_by_label("Class code")).not_to_have_value("")
        page.get_by_label("Your student ID").fill("007")
        page.get_by_role("button", name="Join the class").tap()
        c, bp = page.get_by_label("c (candidate length)"), page.get_by_label("BP", exact=True)
        c.fill("4")
        expect(page.locator(".status")).to_have_text("Draft saved")

        line = SlowLine(page)
        line.holding = "requests"
        page.get_by_label("r (reference length)").fill("6")
        page.get_by_role("radio", name="B", exact=True).tap()
        expect(page.locator(".status")).to_contain_text("kept on this device")
        expect(page.locator(".status")).to_be_in_viewport()
        line.held, line.holding = [], None  # The network lost them.
        page.reload()
        expect(page.locator(".status")).to_have_text("Draft saved")

        laptop = visit("homework", at=address)
        laptop.goto(f"{address}/homework#student={desk.key}")
        expect(laptop.get_by_label("r (reference length)")).to_have_value("6")
        expect(laptop.get_by_role("radio", name="B", exact=True)).to_be_checked()

        alter("ALTER TABLE students RENAME TO away")  # Every request to the database now fails.
        bp.fill("1")
        page.get_by_label("Your answer").fill("Short is easy.")
        page.get_by_role("button", name="Hand in").tap()
        expect(page.get_by_text("Not handed in.")).to_be_in_viewport()
        expect(page.locator(".receipt")).to_have_count(0)
        expect(bp).to_have_value("1")
        alter("ALTER TABLE away RENAME TO students")
        page.get_by_role("button", name="Hand in").evaluate("(button) => { button.click(); button.click(); }")
        expect(page.locator(".receipt")).to_be_in_viewport()
        laptop.on("dialog", lambda dialog: dialog.accept())
        laptop.get_by_role("button", name="Hand in").click()
        [receipt] = desk.paper(book.id).receipts
        for device in (page, laptop):
            expect(device.locator(".receipt")).to_contain_text(receipt.code)
        expect(laptop.get_by_label("BP", exact=True)).to_have_value("1")

        page.get_by_role("button", name="Share").tap()
        expect(page.get_by_test_id("stPopoverBody")).to_contain_text("/homework")
        assert desk.key not in page.url + page.content()
        page.keyboard.press("Escape")
        frames = b"".join(received + line.answers)
        assert receipt.code.encode() in frames and b"0.606" not in frames and b"0.6666" not in frames

        book.release()
        settle(page).get_by_role("button", name="Refresh").tap()
        expect(page.locator(".note.bad").first).to_contain_text("brevity penalty was left out")
        assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
        with page.expect_popup() as lesson:
            page.get_by_role("link", name="Open this step").first.tap()
        expect(lesson.value.locator(".caption")).to_contain_text("0.60653")
        assert len(desk.paper(book.id).receipts) == 1
