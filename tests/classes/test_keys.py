import inspect
from datetime import timedelta

import pytest

from metrics_classes import backup, classroom, joining
from metrics_classes.classroom import Classroom
from metrics_classes.desk import Desk
from metrics_classes.joining import Door
from metrics_classes.keys import Refused
from metrics_classes.markbook import Markbook
from metrics_classes.school import School
from metrics_core.support.messages import InputError
from metrics_core.tools.files.text import File
from metrics_core.tools.homework.class_list import Student
from tests.classes.course import RIGHT, Course, boxes


def every_call(thing, arguments):
    """Each public method, so that a new one is tried without being listed here."""
    for name, method in inspect.getmembers(thing, inspect.ismethod):
        if not name.startswith("_") and name not in ("is_teacher", "classroom", "transaction"):
            needed = [p.name for p in inspect.signature(method).parameters.values() if p.default is p.empty]
            yield lambda method=method, needed=needed: method(*(arguments[name] for name in needed))


def test_no_other_key_opens_anything(course):
    book, other = course.set(), Course(course.database)
    turn = course.desks[0].paper(book.id).tasks[0].turn
    course.hand_in(book, 0, RIGHT[0])
    before = backup.class_file(course.room)
    arguments = {"name": "Mine", "students": [Student("1")], "file": File("a.json", before), "class_id": course.room.id}
    arguments |= {"student_id": course.students[0].id, "corrected": Student("1"), "plan": book.homework(), "due": None}
    arguments |= {"attempt": book.board().results[0].marks[0].best, "step": "c", "share": 0, "question": 0}
    arguments |= {"answers": {}, "turn": turn, "homework_id": book.id}
    colleague = course.school.colleagues_key(other.room.id)
    for key in (course.desks[0].key, colleague, "", "0" * 32, "\0\ud800' OR 1=1", course.room.id):
        room = Classroom(course.database, key, course.room.id)
        things = [room, Markbook(room, book.id)]
        things += [School(course.database, key)] * (key != colleague) + [Desk(course.database, key)] * (
            key != course.desks[0].key
        )
        for call in [
            *(call for thing in things for call in every_call(thing, arguments)),
            lambda room=room: backup.class_file(room),
        ]:
            with pytest.raises(Refused):
                call()

    # A colleague has one class, and reaches nothing of another through it.
    theirs = School(course.database, colleague)
    assert list(theirs.classes()) == [other.room.id]
    for call in (lambda: theirs.make_class("Mine", []), lambda: theirs.delete_class(other.room.id), theirs.reissue):
        with pytest.raises(Refused):
            call()
    room = theirs.classroom(other.room.id)
    room.remove_student(course.students[0].id)
    room.reissue(course.students[0].id)
    for call in every_call(Markbook(room, book.id), arguments):
        with pytest.raises(InputError, match="not there"):
            call()
    with pytest.raises(InputError):
        other.set().override(course.students[0].id, 0, 0)
    with pytest.raises(InputError, match="not there"):
        other.desks[0].hand_in(turn, boxes(RIGHT[0]))
    assert backup.class_file(course.room) == before
    assert course.desks[0].seat().student.number == "007"
    assert course.desks[1].paper(book.id).tasks[0].handed_in == []
    assert course.desks[0].key not in repr(course.desks[0]) and course.school.key not in repr(book)


def test_homework_is_hidden_until_handed_out(course):
    book = course.set()
    assert course.desks[0].seat().titles == {book.id: "Week 1"}
    book.hand_out(False)
    assert course.desks[0].seat().titles == {}
    with pytest.raises(InputError, match="not there"):
        course.desks[0].paper(book.id)


def test_a_reissued_key_opens_nothing(course):
    colleague = School(course.database, course.school.colleagues_key(course.room.id))
    course.room.reissue(course.students[0].id)
    course.school.colleagues_key(course.room.id, reissue=True)
    assert School(course.database, course.school.reissue()).classes() == {course.room.id: "NLP 101"}
    for call in (course.desks[0].seat, colleague.classes, course.school.classes):
        with pytest.raises(Refused):
            call()


def test_a_place_is_claimed_once(course, monkeypatch):
    door, who = Door(course.database), {"visitor": "phone", "address": "hall"}
    course.room.open_joining()
    code = course.room.join_code()
    assert door.claim(code.lower().replace("-", " "), " 7", **who) == course.desks[0].key
    course.desks[1].seat()
    for typed, words in [("007", "claimed already"), ("008", "claimed already"), ("Cy Park", "not a student ID")]:
        with pytest.raises(InputError, match=words):
            door.claim(code, typed, **who)
    course.room.reissue(course.students[0].id)
    assert door.claim(code, "007", **who) != course.desks[0].key
    monkeypatch.setattr(classroom, "JOINING_LASTS", timedelta(0))
    course.room.close_joining()
    with pytest.raises(InputError, match="no longer open"):
        door.claim(code, "009", **who)
    course.room.open_joining()
    assert course.room.join_code() is None


def test_wrong_tries_are_slowed(course, monkeypatch):
    door = Door(course.database)
    course.room.open_joining()
    code = course.room.join_code()
    for at in range(60):
        with pytest.raises(InputError, match="code is wrong"):
            door.claim("AAAA-AAAA", "007", visitor=str(at // 5), address="hall")
    for who in ({"visitor": "0", "address": "home"}, {"visitor": "new", "address": "hall"}):
        with pytest.raises(InputError, match="too many"):
            door.claim(code, "007", **who)
    assert door.claim(code, "007", visitor="new", address="home")
    monkeypatch.setattr(joining, "SECONDS_REMEMBERED", 0)
    assert door.claim(code, "008", visitor="0", address="hall")
