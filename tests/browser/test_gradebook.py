import csv
import json

from playwright.sync_api import expect

from tests.browser.visitor import settle, type_into

FORM = """ID,Start time,Completion time,Who are you?,Q1 p1
1,,1/2/27 9:05,2,0.9
2,,1/2/27 9:15,1,0.8
3,,2/1/27 9:15,1,0.7
"""


def choose(page, box, option):
    combobox = settle(page).get_by_role("combobox", name=box)
    combobox.hover()  # Brings it into view first: scrolling closes an open list.
    combobox.fill(option)
    page.get_by_role("option", name=option).click()


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=name).click()
    return download.value.path().read_text(encoding="utf-8-sig")


def test_a_heavy_file_is_saved_by_one_press_each_time(visit):
    page = visit("assignments", topics="precision", each=2, variants="true", students="\n".join(map(str, range(30))))
    assert downloaded(page, "Answer key").count("<section>") == 60
    assert downloaded(settle(page), "Moodle XML").count('type="numerical"') == 60


def test_a_class_is_listed_by_name_and_marked_once_the_teacher_has_settled_the_doubts(visit, tmp_path):
    page = visit("assignments", topics="precision")
    type_into(page, "Class list", "Student ID Name\n1 Ann Lee\n2 Bo Kim\n3 Cy Park")
    expect(page.get_by_text("as it was read")).to_contain_text("3 students")
    page.reload()
    expect(settle(page).get_by_text("as it was read")).to_contain_text("3 students")
    assert "Ann" not in page.url and "z=" not in page.url
    assert json.loads(downloaded(page, "Assignment file"))["names"]["2"] == "Bo Kim"

    (tmp_path / "form.csv").write_text(FORM)
    page.locator("input[type=file]").set_input_files(tmp_path / "form.csv")
    expect(page.get_by_text("Say which one identifies students")).to_be_visible()
    choose(page, "Students are identified by", "4. Who are you?")
    expect(page.get_by_text("which is later")).to_be_visible()
    choose(page, "Dates are written", "MM/DD/YYYY")
    expect(page.get_by_text("Marked: 2. No answers: 1.")).to_be_visible()

    page.get_by_role("radio", name="한국어").click()
    _, *rows = csv.reader(downloaded(page, "성적표 (CSV)").splitlines())
    assert [(row[0], row[1], row[-2]) for row in rows] == [
        ("1", "Ann Lee", "4"),
        ("2", "Bo Kim", "2"),
        ("3", "Cy Park", ""),
    ]
