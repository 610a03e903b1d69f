import csv
import os
import re
import subprocess

import openpyxl
from playwright.sync_api import expect

from metrics_classes.database import Database
from metrics_classes.desk import Desk
from metrics_ui import hosting
from tests.browser.server import serving
from tests.browser.visitor import settle, type_into
from tests.classes.course import boxes


def press(page, name, **options):
    settle(page).get_by_role("button", name=name, **options).last.click()


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value.path()


def test_from_a_pasted_list_to_returned_homework(visit, tmp_path):
    database = Database(path := str(tmp_path / "classes.sqlite"))
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with serving("--database", path, env=os.environ | {hosting.DATABASE: ""}, **output) as (address, server):
        link = next(line.strip() for line in server.stdout if "#teacher=" in line)
        key = link.partition("=")[2]
        page = visit("classes", at=address, context={"timezone_id": "Asia/Seoul"})
        expect(page.get_by_text("Classes open with the teacher’s link")).to_be_visible()
        page.goto("about:blank")
        page.goto(link)
        type_into(page, "Paste the class list", "007 Ann Lee\n008 김민수\n009 Cy Park")
        expect(page.get_by_text("as it was read")).to_contain_text("3 students")
        assert not database.exists
        press(page, "Make the class")
        with downloaded(page, "Table of links").open("rb") as file:
            rows = list(openpyxl.load_workbook(file).active.values)[1:]
        assert [row[:2] for row in rows] == [("007", "Ann Lee"), ("008", "김민수"), ("009", "Cy Park")]
        desks = [Desk(database, row[2].removeprefix(f"{address}/homework#student=")) for row in rows]

        page.get_by_role("radio", name="Homework").click()
        press(page, "New homework")
        page.get_by_role("combobox", name="Topics").fill("Brevity")
        page.get_by_role("option", name="Brevity penalty").click()
        page.keyboard.press("Escape")
        press(page, "Add 1 question")
        expect(page.get_by_text("Q1 · Brevity penalty")).to_be_visible()
        press(page, "Written answer")
        page.get_by_label("which you mark yourself").fill("Why *so* short?")  # And a click, with no Enter.
        press(page, "Add this question")
        expect(page.get_by_text("Q2 · Written answer")).to_be_visible()
        settle(page).reload()
        expect(page.get_by_text("Why *so* short?")).to_be_visible()
        page.get_by_text("Preview as a student").click()
        expect(page.get_by_label("Your answer")).to_be_visible()
        assert "seed" not in page.url and "z=" not in page.url
        press(page, "Hand it out")
        expect(page.get_by_text("Nothing has been handed in yet")).to_be_visible()

        [homework] = desks[0].seat().titles
        for desk, essay in zip(desks, ["Short is <b>easy</b>.", ""], strict=False):
            task = desk.paper(homework).tasks[0]
            c, r = (str(int(task.question.sheet.truth[step])) for step in "cr")
            desk.hand_in(task.turn, boxes({"c": c, "r": r, "bp": "1"}, {"written": essay}))
        expect(page.get_by_text("2 / 3", exact=True)).to_be_visible()  # By itself.
        press(page, "Settle 1 answer")
        expect(page.get_by_text("Short is <b>easy</b>.")).to_be_visible()
        page.get_by_label("Comment for the student").fill("Say why.")
        page.get_by_label("Points, of 1").fill("0.5")
        press(page, "Save")
        expect(page.get_by_text("No answer is waiting")).to_be_visible()
        press(page, "Release feedback")
        page.get_by_test_id("stPopoverBody").get_by_role("button", name="Release feedback").click()
        expect(page.get_by_text("feedback released")).to_be_visible()
        paper = desks[0].paper(homework)
        assert (round(paper.earned, 3), paper.zone) == (1.167, "Asia/Seoul")

        page.get_by_role("radio", name="Marks").click()
        marks = list(csv.reader(downloaded(page, "CSV for Moodle").read_text().splitlines()))
        assert marks == [["ID number", "Homework 1"], ["007", "1.167"], ["008", "0.667"], ["009", ""]]

        press(page, "Projector")
        press(page, "Show a join code")
        expect(page.get_by_text(re.compile("^[A-Z0-9]{4}-[A-Z0-9]{4}$"))).to_be_visible()
        page.get_by_text("Show the results").first.click()
        lesson = page.get_by_role("link", name="Open in its lesson")
        expect(lesson).to_be_visible()
        press(page, "Share")
        expect(page.get_by_text("<iframe")).to_be_visible()
        secrets = [key, "Ann Lee", "김민수", *(desk.key for desk in desks)]
        assert [secret for secret in secrets if secret in page.url + page.content()] == []
        stranger = visit("classes", at=address)
        stranger.goto(page.url)
        expect(stranger.get_by_text("Classes open with the teacher’s link")).to_be_visible()
        page.keyboard.press("Escape")
        lesson.click()
        expect(page).to_have_url(re.compile("/brevity-penalty.*step=bp"))
        page.go_back()
        expect(lesson).to_be_visible()
        server.kill()
        log = server.stdout.read()
    assert "Traceback" not in log and not any(secret in log for secret in secrets)
