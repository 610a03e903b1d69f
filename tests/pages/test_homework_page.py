"""A student's page, with the browser's reports made by hand."""

import json
import re
from datetime import UTC, datetime

import pytest

from metrics_classes import backup
from metrics_classes.database import Database
from metrics_classes.markbook import Markbook
from metrics_classes.papers import Turn
from metrics_core.tools.files.text import File
from metrics_core.tools.homework.assignments import Item
from metrics_ui import hosting
from metrics_ui.classes import gradebooks
from metrics_ui.web.shell import kept
from tests.classes.course import COMPARISON, ESSAY, PENALTY, RIGHT, Course, penalty
from tests.pages.driver import alerts, form, go_to, link, press, run, session, texts


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.setenv(hosting.DATABASE, path := str(tmp_path / "classes.sqlite"))
    return Course(Database(path))


def sit(key, role="student", **query):
    return go_to(session({"sessionStorage": {f"key/{role}": key}, "localStorage": {}}), "homework", **query)


def named(app, number, steps):
    [prefix] = set(re.findall(rf'name="([-.\d]+/{number}/)', form(app)["html"]))
    return {prefix + step: text for step, text in steps.items()}


def hand_in(app, *questions):
    texts = {name: text for at, steps in enumerate(questions) for name, text in named(app, at, steps).items()}
    return press(app, "homework", re.search('data-action="(.*?)"', form(app)["html"])[1], texts)


def said(app):
    return " ".join(form(app)["said"].values())


@pytest.mark.parametrize("lang", ["en", "ko"])
def test_a_quiz_says_nothing_until_it_is_released(course, lang):
    book = course.set(PENALTY, COMPARISON, ESSAY, due=datetime(2020, 1, 1, tzinfo=UTC), zone="Asia/Seoul")
    app = sit(course.desks[0].key, lang=lang)
    assert "2020-01-01 09:00 (Asia/Seoul)" in form(app)["html"]
    hand_in(app, {"c": "4", "r": "6", "bp": "1"}, {"higher": "A"}, {"written": "<b>Short</b> is easy."})
    [receipt] = course.desks[0].paper(book.id).receipts
    assert receipt.code in said(app) and {"en": "late", "ko": "마감 후"}[lang] in said(app)
    assert not form(app)["verdicts"] and not re.search(r"0\.60|href", json.dumps(form(app)))
    book.release()
    verdicts = {name: verdict for name, (_, verdict, _) in form(run(app))["verdicts"].items()}
    assert list(verdicts.values()) == ["right", "right", "wrong", "wrong", "held"]
    assert "BP = 0.60653" in said(app) and "A: 0.33333 · B: 0.66667" in said(app)
    assert "brevity-penalty?candidate=a+b+c+d&amp;references=a+b+c+d+e+f&amp;" in said(app)
    assert link(app) == {"lang": lang}


def test_mastery_brings_a_fresh_version_until_it_is_right(course):
    book = course.set(mode="mastery")
    app, other_tab = sit(course.desks[0].key), sit(course.desks[0].key)
    hand_in(app, RIGHT[0] | {"bp": "1"})
    assert "brevity penalty was left out" in said(app) and "a b c d e f g h i j" in form(app)["html"]
    assert "handed in already" in said(hand_in(other_tab, RIGHT[0]))
    assert "Points: 3 of 3" in said(hand_in(app, RIGHT[1])) and "data-action" not in form(app)["html"]
    assert len(course.desks[0].paper(book.id).receipts) == 2


def test_mastery_shows_no_classmates_answer_until_it_is_released(course):
    book = course.set(mode="mastery")
    app = sit(course.desks[0].key)
    for written in RIGHT[:2]:  # The second is the next student's first.
        hand_in(app, written | {"bp": "1"})
        assert "left out" in said(app) and not re.search(r"0\.60|0\.77|candidate=", json.dumps(form(app)))
    book.release()
    assert "BP = 0.7788" in said(run(app)) and "candidate=" in said(app)


def test_a_question_with_one_version_is_corrected_in_place_and_keeps_its_answer(course):
    course.set(Item((penalty(4, 6),)), mode="mastery")
    app = hand_in(sit(course.desks[0].key), RIGHT[0] | {"bp": "1"})
    assert form(app)["texts"] == named(app, 0, RIGHT[0] | {"bp": "1"})
    assert "left out" in said(app) and not re.search(r"0\.60|href", json.dumps(form(app)))


@pytest.mark.parametrize("uploaded", [0, 1])
def test_an_upload_of_one_question_leaves_the_other_to_be_handed_in(course, uploaded):
    book = course.set(PENALTY, PENALTY)
    book.enter({course.students[0].id: {(uploaded, step): text for step, text in RIGHT[0].items()}})
    board = book.board()
    assert (board.held, gradebooks.columns(board)[f"Q{2 - uploaded}"]) == ([], [None] * 3)
    app = sit(course.desks[0].key)
    app = press(app, "homework", "1.-1.0", named(app, 1 - uploaded, RIGHT[0]))
    [result, *_] = book.board().results
    assert result.total == 6 and result.receipts[-1].code in said(app)
    assert course.desks[0].hand_in(Turn(book.id, 1, -1, 0), {}) == result.receipts[-1]
    room = course.school.restore(File("class.json", backup.class_file(course.room)))
    assert Markbook(room, room.homework()[0].id).board().results[0].total == 6


def test_a_draft_is_the_students_own_and_a_replaced_key_opens_nothing(course):
    course.set()
    app = sit(course.desks[0].key)
    press(app, "homework", "", draft := named(app, 0, {"c": "4"}))
    assert form(sit(course.desks[0].key))["texts"] == draft and form(sit(course.desks[1].key))["texts"] == {}
    assert "Every box is empty" in said(hand_in(app, {"c": ""}))
    course.room.reissue(course.students[0].id)
    assert "opens nothing" in alerts(run(app)) and "Ann" not in str(app.text.values)


def test_the_teachers_word_outweighs_the_verdict(course):
    book = course.set(PENALTY, ESSAY)
    app = hand_in(sit(course.desks[0].key), RIGHT[0], {"written": "Short is easy."})
    book.release()
    assert "Points: 3 of 7</strong>Some answers still await" in said(run(app))
    book.settle(course.students[0].id, book.board().results[0].marks[1].best, "written", 0.5, "Say <why>.")
    assert "Points: 5 of 7</strong></p>" in said(run(app)) and "Say &lt;why&gt;." in said(app)
    assert form(app)["verdicts"]["done/1/written"][1] == "partly"


def test_a_place_is_claimed_once_and_the_code_may_be_scanned_again(course):
    course.set()
    course.room.open_joining()

    def join(app, student):
        app.text_input(key="join-student").set_value(student)
        return run(app.button(key="join-button").click())

    app = join(sit(course.room.join_code(), "join"), "999")
    assert "999" in alerts(app) and app.text_input(key="join-student").value == "999"
    assert "김민수" in texts(join(app, "008"))[0] and link(app) == {}
    assert "claimed already" in alerts(join(sit(course.room.join_code(), "join"), "008"))
    device = app.session_state[kept.BROWSER.name].as_sent["localStorage"]
    again = go_to(
        session({"sessionStorage": {"key/join": course.room.join_code()}, "localStorage": device}), "homework"
    )
    assert "김민수" in texts(run(again.button(key="homework-class-0").click()))[0]
