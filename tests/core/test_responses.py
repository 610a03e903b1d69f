"""Every mark goes to the student who earned it, whichever service wrote the table."""

import io
import json
import random
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

import metrics_core as mc
from metrics_core.tools.files.text import File
from metrics_core.tools.homework.assignments import read_assignment
from metrics_core.tools.homework.grading import grade
from metrics_core.tools.homework.submissions import open_answers
from metrics_ui.cli import main
from metrics_ui.homework import sheets

# One question of one step: one of the two words matches, so p1 = 1/2.
QUESTION = {"topic": "precision", "candidate": "a b", "references": ["a c"], "settings": {"max_order": 1}}
RECORD = {
    "format": "metrics-lab-assignment",
    "version": 1,
    "title": "",
    "students": ["1", "2", "3"],
    "names": {"1": "Ann Lee", "2": "Bo Kim", "3": "Cy Park"},
    "questions": [{"variants": [QUESTION]}],
}
LISTED = read_assignment(File("a.json", json.dumps(RECORD).encode()))
UNLISTED = replace(LISTED, students=(), names={})

# In each, student 2 answers first and rightly, and then student 1 wrongly.
LAYOUTS = {
    "microsoft": "ID,Start time,Completion time,Email,Name,학번을 입력하세요,Q1\n"
    "1,1/2/27 9:00:00,1/2/27 9:05:00,anonymous,,2,1/2\n2,1/2/27 9:10:00,1/2/27 9:15:00,anonymous,,1,0.9",
    "microsoft quiz": "ID,Start time,Completion time,Email,Name,Total points,Quiz feedback,What is your student ID?,"
    "Points - What is your student ID?,Feedback - What is your student ID?,Q1,Points - Q1,Feedback - Q1\n"
    "1,1/2/27 9:00,1/2/27 9:05,b@example.edu,Bo Kim,0,,2,,,1/2,0,\n"
    "2,1/2/27 9:10,1/2/27 9:15,a@example.edu,Ann Lee,0,,1,,,0.9,1,",
    "microsoft in korean": "Id,시작 시간,완료 시간,전자 메일,이름,1. 학번,2. Q1\n"
    "1,2027-01-02 9:00,2027-01-02 9:05,anonymous,,2,1/2\n2,2027-01-02 9:10,2027-01-02 9:15,anonymous,,1,0.9",
    "google": "Timestamp,Email Address,Total score,Student ID,Student ID [Score],Q1 [Score],Q1,Q1 [Feedback]\n"
    "2027/01/02 9:00:00 AM GMT+9,b@example.edu,0.00 / 1,2,-- / 0,0.00 / 1,1/2,\n"
    "2027/01/02 1:00:00 PM GMT+9,a@example.edu,0.00 / 1,1,-- / 0,0.00 / 1,0.9,",
    "moodle": "Surname,First name,ID number,Email address,Status,Started,Completed,Duration,Grade/1.00,Question 1,"
    "Response 1,Right answer 1\nKim,Bo,2,b@example.edu,Finished,2 January 2027 9:00 AM,2 January 2027 9:05 AM,5 mins,1,"
    "it?,0.5,0.5\n"
    "Lee,Ann,1,a@example.edu,Finished,2 January 2027 9:00 AM,2 January 2027 9:09 AM,9 mins,0,it?,0.9,0.5",
    "canvas": "name,id,sis_id,section,section_id,section_sis_id,submitted,attempt,4410271: Q1 What is it?,1.0,"
    "n correct,n incorrect,score\nBo Kim,1,2,A,7,,2027-01-02 09:00:00 UTC,1,0.5,1.0,1,0,1.0\n"
    "Ann Lee,2,1,A,7,,2027-01-02 09:10:00 UTC,1,0.9,0.0,0,1,0.0",
    "two names": "Student first name,Student ID number,Q1\nSam,2,1/2\nSam,1,0.9",
    "address first": "Student email,Student ID,Q1\nb@example.edu,2,1/2\na@example.edu,1,0.9",
    "numbered": "1. 학번,2. 이름을 입력하세요,문제 1\n2,Bo Kim,1/2\n1,Ann Lee,0.9",
}


def graded(text, assignment=LISTED, **choices):
    return grade(assignment, open_answers(File("a.csv", text.encode())), **choices)


def totals(book):
    return [(entry.student.id, entry.total) for entry in book.entries]


def codes(book):
    return [flag.notice.code for flag in book.flags]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_with_a_class_list_and_without(layout):
    book = graded(LAYOUTS[layout])
    assert totals(book) == [("1", 0), ("2", 1), ("3", 0)] and codes(book) == ["no_submission"]
    assert [entry.student.name for entry in book.entries] == ["Ann Lee", "Bo Kim", "Cy Park"]
    assert totals(graded(LAYOUTS[layout], UNLISTED)) == [("2", 1), ("1", 0)]


def test_googles_zip_is_opened():
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("Homework 1.csv", LAYOUTS["google"])
    assert totals(grade(UNLISTED, open_answers(File("Homework 1.csv.zip", data.getvalue())))) == [("2", 1), ("1", 0)]
    with pytest.raises(mc.InputError, match="not a readable ZIP"):
        open_answers(File("a.zip", data.getvalue()[:40]))


def test_canvas_questions_without_a_label_are_taken_in_order_and_flagged():
    book = graded(LAYOUTS["canvas"].replace("Q1 ", ""))
    assert totals(book)[:2] == [("1", 0), ("2", 1)] and "column_by_place" in codes(book)


def test_canvas_gradebook_with_its_points_possible():
    text = 'Student,ID,SIS User ID,SIS Login ID,Section,Q1\n    Points Possible,,,,,10\n"Kim, Bo",1,2,bkim,A,1/2'
    [entry] = graded(text, UNLISTED).entries
    assert (entry.student.id, entry.student.name, entry.total) == ("2", "Kim, Bo", 1)


def test_the_class_list_decides_between_numbers_addresses_and_names():
    by_address = replace(LISTED, students=("a@example.edu", "b@example.edu"), names={})
    assert totals(graded(LAYOUTS["address first"], by_address)) == [("a@example.edu", 0), ("b@example.edu", 1)]
    assert totals(graded("Last name,First name,ID number,Response 1\nKim,Bo,,0.5"))[1] == ("2", 1)
    assert totals(graded("Email address,Q1,Feedback\nB@example.edu,1/2,", by_address))[1] == ("b@example.edu", 1)


@pytest.mark.parametrize(
    "text",
    [
        "ID,Start time,Completion time,Who are you?,Q1\n1,,,2,1/2\n2,,,1,0.9",
        "ID,Timestamp,Name,Who are you?,Q1\n1,,,2,1/2\n2,,,1,0.9",
        "Partner's student ID,Name,Email,Student ID,Q1\n1,,,2,1/2\n2,,,1,0.9",
    ],
)
def test_when_unsure_it_asks_and_takes_the_answer(text, tmp_path):
    (tmp_path / "a.json").write_text(LISTED.to_json())
    (tmp_path / "a.csv").write_text(text)
    words = ["grade", str(tmp_path / "a.json"), str(tmp_path / "a.csv"), "--json"]
    refused = CliRunner().invoke(main, words)
    assert refused.exit_code and "--student-column" in refused.output
    report = json.loads(CliRunner().invoke(main, [*words, "--student-column", "4"]).stdout)
    assert [(s["name"], s["total"], s["status"]) for s in report["students"]] == [
        ("Ann Lee", 0, "marked"),
        ("Bo Kim", 1, "marked"),
        ("Cy Park", 0, "absent"),
    ]


def test_a_counter_does_not_win_by_fitting_the_list_better_than_the_students_own_numbers():
    with pytest.raises(mc.InputError, match="More than one column"):
        graded("ID,학번,Q1\n1,20270002,1/2\n2,20270001,0.9")


def test_a_forms_own_numbers_are_not_taken_for_the_assignments():
    with pytest.raises(mc.InputError, match="no column of answers"):
        graded("1. 학번,2. 확률은?\n1,1/2", replace(LISTED, items=LISTED.items * 2))


def test_namesakes_are_not_merged_and_a_mistyped_id_replaces_nobodys_work():
    book = graded("Name,Q1\nSam Cho,1/2\nSam Cho,0.9", UNLISTED)
    assert totals(book) == [("Sam Cho", 1), ("Sam Cho", 0)] and codes(book) == ["shared_name"] * 2
    book = graded("Student ID,Name,Q1\n1,Ann Lee,1/2\n1,Bo Kim,0.9")
    assert totals(book)[0] == ("1", 1) and "other_name" in codes(book)


@pytest.mark.parametrize(
    ("later", "earlier"),
    [
        ("1/14/2027 9:00:00", "1/13/2027 23:00:00"),
        ("1/14/2027", "1/13/2027"),
        ("01/02/2027 08:00", "31/01/2027 09:00"),
        ("1/2/27 12:10 PM", "1/2/27 12:50 AM"),
        ("1.1.2027 0:05", "31.12.2026 23:55"),
        ("2027. 1. 10 오후 1:00:00", "2027. 1. 10 오전 11:00:00"),
        ("2027년 1월 10일 9시 5분", "2027년 1월 9일 10시 5분"),
        ("2027-01-10T09:00:00Z", "2027-01-09T10:00:00Z"),
        ("1 February 2027 9:00 AM", "31 January 2027 9:00 PM"),
        ("Feb 1, 2027 9:00", "Jan 31, 2027 9:00"),
        ("46400.5", "46400.25"),
    ],
)
def test_the_later_submission_counts_wherever_it_stands(later, earlier):
    rows = [f'"{later}",1,1/2', f'"{earlier}",1,0.9']
    for ordered in (rows, rows[::-1]):
        assert totals(graded("\n".join(["Timestamp,Student ID,Q1", *ordered])))[0] == ("1", 1)


def test_dates_that_could_be_either_way_round_are_asked_about_only_if_it_matters():
    text = "Timestamp,Student ID,Q1\n1/2/2027 9:00,1,1/2\n2/1/2027 9:00,1,0.9"
    with pytest.raises(mc.InputError, match="which is later"):
        graded(text)
    assert [graded(text, date_order=order).entries[0].total for order in ("day-first", "month-first")] == [1, 0]
    assert graded(text + "\n13/1/2027 9:00,2,0.9").entries[0].total == 1
    assert "time_unreadable" in codes(graded(text.replace("1/2/2027", "Tuesday")))


@pytest.mark.parametrize(
    "row",
    ["Total,,1.4", ",Overall average,0.7", ",,1.4", "(id),(text),(0-1)", "-,-,%", "평균(2명),,0.7", "학번,이름,Q1"],
)
def test_rows_of_units_and_totals_are_no_students(row):
    book = graded(f"학번,이름,Q1\n{row}\n2,Max,1/2", UNLISTED)
    assert totals(book) == [("2", 1)] and codes(book) == ["summary_row"]


def test_feedback_is_empty_only_if_everything_was_marked_and_right():
    stored = read_assignment(File.at(Path(__file__).with_name("stored") / "assignment-v1.json"))
    book = graded("학번,Q1 p1\n999,3/5\n007,3/5", stored)
    missing_columns, absent, _, unlisted = map(sheets.feedback, book.entries)
    assert "Q1 p2: held" in missing_columns and "No answers" in absent and "Not marked" in unlisted
    assert sheets.feedback(graded("학번,Q1\n1,1/2").entries[0]) == ""


def test_names_are_kept_in_the_file_and_do_not_change_its_code():
    assert read_assignment(File("a.json", LISTED.to_json().encode())).names == RECORD["names"]
    assert replace(LISTED, names={}).code == LISTED.code
    assert open_answers(File("a.xlsx", sheets.answer_sheet(LISTED))).rows[1][:2] == ["2", "Bo Kim"]


def test_any_table_gives_a_message_or_accounts_for_every_row():
    draw = random.Random(0)
    headings = [heading for layout in LAYOUTS.values() for heading in layout.split("\n")[0].split(",")]
    cells = [
        "",
        "",
        "1",
        "2",
        "02",
        "9",
        "1/2",
        "Ann Lee",
        "Total",
        "-",
        "²",
        "1/2/27 9:00",
        "2/1/27",
        "99/99/9999",
        "may",
    ]
    marked = 0
    for _ in range(400):
        header = [*draw.sample(headings, 3), "Timestamp", "Q1"]
        rows = [[*draw.choices(cells, k=4), "1/2"] for _ in range(4)]
        try:
            book = graded("\n".join(map(",".join, [header, *rows])))
        except mc.InputError as error:
            assert error.code in ("no_student_column", "which_student_column", "which_date_order", "no_answers_yet")
            continue
        marked += 1
        counted = [entry.row for entry in book.entries if entry.row]
        assert [entry.student.id for entry in book.entries[:3]] == ["1", "2", "3"] and len(set(counted)) == len(counted)
        assert {*counted, *(flag.row for flag in book.flags)} >= {2, 3, 4, 5}
    assert marked > 100
