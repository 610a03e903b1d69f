"""The teacher's screens, and the builder on both of its pages."""

import csv
import io
import json
from datetime import UTC, date, datetime
from xml.etree import ElementTree

import openpyxl
import pytest

from metrics_classes.database import Database
from metrics_classes.markbook import Markbook
from metrics_core.tools.files.text import File
from metrics_core.tools.homework.assignments import read_assignment
from metrics_core.tools.homework.class_list import Student
from metrics_ui import hosting, links
from metrics_ui.classes import gradebooks, invitations
from metrics_ui.exports import to_xlsx
from metrics_ui.homework import moodle, papers
from tests.classes.course import COMPARISON, ESSAY, PENALTY, RIGHT, Course
from tests.pages.driver import alerts, field, go_to, link, reload, run, session, visit
from tests.support import MARKUP, ROOT

STORED = ROOT / "tests" / "core" / "stored"


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.setenv(hosting.DATABASE, path := str(tmp_path / "classes.sqlite"))
    return Course(Database(path))


def teach(key, **query):
    return go_to(session({"sessionStorage": {"key/teacher": key}, "localStorage": {}}), "classes", **query)


def labelled(widgets, label, at=0):
    return [widget for widget in widgets if widget.label.endswith(label)][at]


def press(app, label, at=0):
    return run(labelled(app.button, label, at).click())


def everything_on(app):
    return " ".join(str(element.proto) for element in app.main if hasattr(element, "value") or element.type == "html")


def questions_in(app):
    return json.loads(links.from_query(link(app))["questions"])


@pytest.mark.parametrize("lang", ["en", "ko"])
def test_every_screen_is_drawn_and_none_shows_a_key(course, lang):
    course.room.correct_student(course.students[0].id, Student("007", MARKUP))
    book = course.set(PENALTY, COMPARISON, ESSAY, due=datetime(2020, 1, 1, tzinfo=UTC))
    course.hand_in(book, 0, RIGHT[1], {"higher": "A"}, {"written": MARKUP})
    course.hand_in(book, 1, RIGHT[1] | {"bp": "1"})
    course.room.open_joining()
    secrets = [course.school.key, course.school.colleagues_key(course.room.id), *(desk.key for desk in course.desks)]
    screens = [{"section": name} for name in ("homework", "students", "settings")] + [{"screen": "new-class"}]
    screens += [{"work": book.id, "tab": name} for name in ("board", "settle", "marks", "paper")]
    screens += [{"work": book.id, "screen": "plan"}, {"work": "gone", "class": "gone", "screen": "projector"}]
    for screen in [*screens, {"work": book.id, "screen": "projector", "results": "true"}]:
        app = teach(course.school.key, lang=lang, **screen)
        for box in app.selectbox:
            if box.value is None:
                app = run(box.set_value(course.students[0].id))
        page = everything_on(app) + str(link(app))
        assert not app.error and [key for key in secrets if key in page] == [], screen
        assert not any("<img" in element.proto.body for element in app.get("html")), screen
        assert screen.get("screen") != "projector" or "Cy Park" not in page
    assert "opens nothing" in alerts(teach(course.desks[0].key, work=book.id))


def test_a_mark_is_overridden_and_an_extension_given(course):
    book = course.set(due=datetime(2020, 1, 1, 14, 59, tzinfo=UTC), zone="Asia/Seoul")
    course.hand_in(book, 0, RIGHT[0] | {"r": "half a dozen"})
    app = press(teach(course.school.key, work=book.id, tab="settle"), "Accept")
    assert book.board().results[0].total == 3
    app = run(field(app, "tab").set_value("marks"))
    app = run(labelled(app.selectbox, "Student").set_value(course.students[0].id))
    labelled(app.number_input, "Points, of 3").set_value(1.5)
    labelled(app.text_input, "for the student").set_value("Use digits.")
    app = press(app, "Override")
    press(run(app.date_input[0].set_value(date(2099, 1, 1))), "Save the extension")
    result = book.board().results[0]
    assert (result.total, result.marks[0].override.comment, result.is_late) == (1.5, "Use digits.", False)
    assert result.extension == datetime(2099, 1, 1, 14, 59, tzinfo=UTC)


def test_the_answers_of_mastery_are_released_by_the_teacher(course):
    book = course.set(mode="mastery")
    press(teach(course.school.key, work=book.id), "Release the answers")
    assert book.homework().released_at


def test_a_comment_outlasts_a_database_that_fails(course):
    book = course.set(ESSAY)
    course.hand_in(book, 0, {"written": "Short is easy."})
    app = teach(course.school.key, work=book.id, tab="settle")
    labelled(app.text_input, "for the student").set_value("Say why.")
    labelled(app.number_input, "Points, of 4").set_value(3.0)
    with course.database.transaction() as connection:
        connection.exec_driver_sql("ALTER TABLE school RENAME TO away")
    app = press(app, "Save")
    assert "cannot be reached" in alerts(app)
    with course.database.transaction() as connection:
        connection.exec_driver_sql("ALTER TABLE away RENAME TO school")
    press(run(app), "Save")
    assert book.board().results[0].marks[0].best.settled["written"][1:] == (0.75, "Say why.")


def test_homework_is_edited_without_changing_its_questions(course):
    book = course.set(PENALTY, ESSAY, due=datetime(2030, 1, 1, 14, 59, tzinfo=UTC), zone="Asia/Seoul")
    course.hand_in(book, 0, RIGHT[0])
    app = teach(course.school.key, work=book.id, screen="plan")
    app = press(run(labelled(app.number_input, "Points").set_value(6.0)), "Edit")
    app = press(run(field(app, "wording").set_value("Count first.")), "Keep changes")
    app = reload(run(app.date_input[0].set_value(date(2030, 2, 1))), "classes")
    assert "screen" not in link(press(app, "Save"))
    homework = book.homework()
    assert (homework.items[0].wording, homework.due) == ("Count first.", datetime(2030, 2, 1, 14, 59, tzinfo=UTC))
    assert (homework.edition, book.board().results[0].total) == (1, 6)


def test_a_forms_export_joins_the_gradebook(course):
    book = course.set()
    course.hand_in(book, 0, RIGHT[0])
    app = teach(course.school.key, work=book.id, tab="paper")
    answers = b"Student ID,Q1 c,Q1 r,Q1 bp\n7,1,1,1\n8,8,10,0.779\n404,3,12,0.0498\n"
    app = run(app.file_uploader[0].set_value(("answers.csv", answers, "text/csv")))
    assert "007 Ann Lee" in alerts(app)
    press(app, "Add the answers of 1 student")
    assert [result.total for result in book.board().results] == [3, 3, 0]


def upload_dated(course, book, *stamps):
    rows = "".join(f"{stamp},{7 + at},1,2,3\n" for at, stamp in enumerate(stamps))
    app = teach(course.school.key, work=book.id, tab="paper")
    return run(app.file_uploader[0].set_value(("a.csv", f"Timestamp,Student ID,Q1 c,Q1 r,Q1 bp\n{rows}".encode(), "")))


@pytest.mark.parametrize(
    "stamps",
    [
        ("2027. 1. 13 오후 11:58:00", "2027. 1. 14 오전 12:01:00", "soon"),
        ("2027/01/14 1:58:00 AM GMT+11", "2027-01-13 15:01:00 UTC", ""),
    ],
)
def test_an_exports_timestamps_make_work_late(course, stamps):
    book = course.set(due=datetime(2027, 1, 13, 14, 59, tzinfo=UTC), zone="Asia/Seoul")  # 23:59 there.
    app = upload_dated(course, book, *stamps)
    assert "009 Cy Park" in alerts(app)
    press(app, "Add the answers of 3 students")
    assert [result.is_late for result in book.board().results] == [False, True, False]
    book.enter({course.students[1].id: {(0, "c"): "8"}})  # A correction by hand keeps the time.
    assert book.board().results[1].is_late
    book.extend(course.students[1].id, datetime(2027, 1, 15, tzinfo=UTC))
    assert not book.board().results[1].is_late


def test_lateness_is_never_guessed_from_a_date_that_reads_two_ways(course):
    book = course.set(due=datetime(2027, 1, 13, tzinfo=UTC))
    app = upload_dated(course, book, "1/2/2027 9:00")
    assert "1/2/2027" in alerts(app) and not any("Add the answers" in button.label for button in app.button)
    press(run(labelled(app.selectbox, "Dates are written").set_value("day-first")), "Add the answers of 1 student")
    assert book.board().results[0].is_late


def test_a_form_with_one_questions_columns_holds_nothing_of_the_others(course):
    book = course.set(PENALTY, PENALTY, ESSAY)
    app = teach(course.school.key, work=book.id, tab="paper")
    app = run(app.file_uploader[0].set_value(("q2.csv", b"Student ID,Q2 c,Q2 r,Q2 bp\n8,8,10,0.779\n", "text/csv")))
    press(app, "Add the answers of 1 student")
    board = book.board()
    assert (board.held, [len(mark.attempts) for mark in board.results[1].marks]) == ([], [0, 1, 0])


def test_columns_that_an_upload_lacked_are_settled_at_once(course):
    book = course.set()
    book.enter({student.id: {(0, "c"): RIGHT[student.place]["c"]} for student in course.students})
    app = teach(course.school.key, work=book.id, tab="settle")
    assert "Q1 r, Q1 bp" in alerts(app)
    press(app, "Count them as blank")
    assert (book.board().held, [result.total for result in book.board().results]) == ([], [1, 1, 1])


def test_students_are_uploaded_corrected_and_removed(course):
    workbook = to_xlsx({"list": [["Week 1"], ["Name", "Student ID"], ["Di Oh", "010"], ["Ann Lee", "007"]]})
    app = teach(course.school.key, section="students")
    app = press(run(app.file_uploader[0].set_value(("list.xlsx", workbook, "application/zip"))), "to the class")
    app = run(labelled(app.selectbox, "Student").set_value(course.students[0].id))
    labelled(app.text_input, "Name").set_value("Ann Li")
    app = press(app, "Save")
    app = press(run(labelled(app.selectbox, "Student").set_value(course.students[1].id)), "Remove")
    assert [(s.number, s.name) for s in course.room.students()] == [
        ("007", "Ann Li"),
        ("009", "Cy Park"),
        ("010", "Di Oh"),
    ]


def test_the_builder_keeps_its_questions_in_its_link():
    app = visit("assignments")
    first = questions_in(app)
    assert first != questions_in(visit("assignments")) and not app.warning
    app = press(press(press(app, "Down"), "Remove", 2), "Another")
    app = press(press(app, "Which scores higher?"), "Add this question")
    app = press(app, "Edit", 2)
    assert field(app, "rival").label == "Second candidate"
    app = press(run(field(app, "rival").set_value("a boat left")), "Keep changes")
    bleu, precision, comparison = questions_in(app)
    assert (precision, bleu["recipe"]["topic"]) == (first[0], "bleu") and bleu["variants"] != first[1]["variants"]
    assert comparison["variants"][0]["settings"]["rival"] == "a boat left"
    assert questions_in(visit("assignments", **link(app))) == [bleu, precision, comparison]


def test_the_stored_formats_open_whole(course):
    text = (STORED / "assignment-v2.json").read_text(encoding="utf-8")
    assignment = read_assignment(File("a.json", text.encode()))
    assert assignment.to_json() == text and assignment.questions_for(0)[0].candidate == "a b c d e f g h"
    assert all(words in papers.worksheet(assignment, "008").decode() for words in ("Count first.", "원문", "Why is"))
    assert "Cy Park" not in papers.worksheet(assignment, "008").decode() and b"by hand" in papers.answer_key(assignment)
    kinds = [question.get("type") for question in ElementTree.fromstring(moodle.moodle_xml(assignment))]
    assert [kind for kind in kinds if kind != "category"] == ["numerical"] * 3 + ["multichoice", "essay"]

    room = course.school.restore(File.at(STORED / "class-v1.json"))
    boards = [Markbook(room, room.homework()[0].id).board()]
    assert [(r.student.name, r.total, r.is_late) for r in boards[0].results] == [
        ("김민수", 6, True),
        ("Cy Park", 0, False),
    ]
    assert list(csv.reader(gradebooks.canvas(boards).decode().splitlines())) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 1"],
        ["Points Possible", "", "", "", "", "8.0"],
        ["김민수", "", "008", "", "", "6.0"],
        ["Cy Park", "", "009", "", "", ""],
    ]
    totals, week = openpyxl.load_workbook(io.BytesIO(gradebooks.xlsx(boards)))
    assert (list(totals.values)[1], list(week.values)[1][-1]) == (("008", "김민수", 6, 6), "Q3: Say why.")
    assert list(totals.values)[2] == ("009", "Cy Park", None, None)
    slips = invitations.slips("<b>", keys := room.student_keys(), "http://127.0.0.1").decode()
    assert "<b>" not in slips and all(f"/homework#student={key}" in slips for key in keys.values())


def test_refresh_finds_the_next_poll_but_stays_with_an_older_piece_that_was_chosen(course):
    def refreshed(app):
        return field(press(app, "Refresh"), "homework").value

    course.hand_in(first := course.set(), 0, RIGHT[0])
    app = go_to(session({"sessionStorage": {"key/student": course.desks[0].key}, "localStorage": {}}), "homework")
    second = course.set()
    assert refreshed(app) == second.id
    assert refreshed(run(field(app, "homework").set_value(first.id))) == first.id


def test_an_older_draft_reopens_with_the_way_to_newer_homework(course):
    first, second = course.set(), course.set()
    storage = {"sessionStorage": {"key/student": course.desks[0].key}, "localStorage": {}}
    app = run(go_to(session(storage), "homework", homework=first.id).button(key="homework-newer").click())
    assert field(app, "homework").value == second.id
    assert "homework-newer" not in [button.key for button in app.button]


def test_handing_out_a_draft_says_that_its_due_time_has_passed(course):
    book = course.set(due=datetime(2020, 1, 1, tzinfo=UTC))
    book.hand_out(False)
    app = press(teach(course.school.key, work=book.id), "Hand it out")
    assert "due time has passed" in app.toast[0].value


def test_a_list_with_a_repeated_id_makes_no_class_and_can_be_cancelled(course):
    app = teach(course.school.key, screen="new-class")
    app = run(field(app, "students").set_value("101 Ann\n101 Bo"))
    app = run(app.button(key="classes/make/1").click())
    assert "101" in alerts(app) and len(course.school.classes()) == 1
    assert "screen" not in link(press(app, "Cancel"))
