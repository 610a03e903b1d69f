"""One class, for whoever teaches it: its list, its students' keys, its join code and its homework."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from metrics_classes import tables
from metrics_classes.database import Database, put
from metrics_classes.keys import Refused, matches, new_code, new_id, new_key, teaches_the_class
from metrics_classes.records import MAX_NAME, Member, Plan, a_name, items_json, now, storable, zone_named
from metrics_core.support.messages import InputError, excerpt
from metrics_core.support.rules import Between, OneOf
from metrics_core.tools.homework.assignments import MAX_POINTS, MAX_STUDENTS, refuse_size
from metrics_core.tools.homework.class_list import Student
from metrics_core.tools.homework.headings import plain
from metrics_core.tools.homework.questions import MAX_CHARACTERS

JOINING_LASTS = timedelta(hours=2)


@dataclass(frozen=True)
class Listed:
    """A piece of homework, as the class's page lists it."""

    id: str
    title: str
    mode: str
    due: datetime | None
    zone: str
    opened_at: datetime | None
    released_at: datetime | None
    handed_in: int


@dataclass(frozen=True)
class Classroom:
    database: Database
    key: str = field(repr=False)
    id: str

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """Everything that is done to a class goes through here, where its key is checked."""
        query = select(tables.classes.c.id).where(matches(tables.classes.c.id, self.id), teaches_the_class(self.key))
        with self.database.transaction() as connection:
            if not connection.scalar(query):
                raise Refused
            yield connection

    def rename(self, name: str) -> None:
        self._set(name=a_name(name))

    def students(self) -> list[Member]:
        with self.transaction() as connection:
            return members(connection, self.id)

    def add_students(self, students: Sequence[Student]) -> int:
        """How many were new. Anyone who is on the list already stays as they are."""
        with self.transaction() as connection:
            return enrol(connection, self.id, students)

    def correct_student(self, student_id: str, corrected: Student) -> None:
        """Their link, their questions and their work stay theirs."""
        with self.transaction() as connection:
            if any(plain(m.number) == plain(corrected.id) and m.id != student_id for m in members(connection, self.id)):
                raise InputError("repeated_student", student=excerpt(corrected.id))
            connection.execute(update(tables.students).where(self._is(student_id)).values(_person(corrected)))

    def remove_student(self, student_id: str) -> None:
        """With all their work."""
        with self.transaction() as connection:
            connection.execute(delete(tables.students).where(self._is(student_id)))
        self.database.scrub()

    def student_keys(self) -> dict[Member, str]:
        query = select(tables.students).filter_by(class_id=self.id).order_by(tables.students.c.place)
        with self.transaction() as connection:
            return {Member.of(row): row.key for row in connection.execute(query)}

    def reissue(self, student_id: str) -> None:
        """The old link stops working, and the place can be claimed again."""
        with self.transaction() as connection:
            fresh = {"key": new_key(), "claimed_at": None}
            connection.execute(update(tables.students).where(self._is(student_id)).values(fresh))

    def join_code(self) -> str | None:
        query = select(tables.classes.c.join_code).filter_by(id=self.id).where(tables.classes.c.join_until > now())
        with self.transaction() as connection:
            return connection.scalar(query)

    def open_joining(self) -> None:
        self._set(join_code=new_code(), join_until=now() + JOINING_LASTS)

    def close_joining(self) -> None:
        self._set(join_code=None, join_until=None)

    def homework(self) -> list[Listed]:
        """The newest first."""
        homework, hand_ins = tables.homework, tables.hand_ins
        count = select(func.count(hand_ins.c.student_id.distinct())).where(hand_ins.c.homework_id == homework.c.id)
        columns = homework.c["id", "title", "mode", "due", "zone", "opened_at", "released_at"]
        query = select(*columns, count.scalar_subquery().label("handed_in")).where(homework.c.class_id == self.id)
        with self.transaction() as connection:
            return [Listed(**row._asdict()) for row in connection.execute(query.order_by(homework.c.made_at.desc()))]

    def pulse(self) -> tuple[int, ...]:
        """Changes when a student joins or hands in, and is quick to ask for."""
        students, hand_ins = tables.students, tables.hand_ins
        counts = select(func.count(students.c.claimed_at)), select(func.count()).select_from(hand_ins.join(students))
        with self.transaction() as connection:
            return tuple(connection.scalar(count.where(students.c.class_id == self.id)) or 0 for count in counts)

    def set_homework(self, plan: Plan) -> str:
        """Its ID. No student sees it until it is handed out."""
        homework_id = new_id()
        row = plan_row(plan) | {"id": homework_id, "class_id": self.id, "edition": 1, "made_at": now()}
        with self.transaction() as connection:
            connection.execute(insert(tables.homework).values(row))
        return homework_id

    def _is(self, student_id: str) -> ColumnElement[bool]:
        return matches(tables.students.c.id, student_id) & (tables.students.c.class_id == self.id)

    def _set(self, **values: object) -> None:
        with self.transaction() as connection:
            connection.execute(update(tables.classes).filter_by(id=self.id).values(values))


def members(connection: Connection, class_id: str) -> list[Member]:
    query = select(tables.students).filter_by(class_id=class_id).order_by(tables.students.c.place)
    return list(map(Member.of, connection.execute(query)))


def _person(student: Student) -> dict[str, str]:
    return {"number": a_name(student.id), "name": storable(student.name.strip(), MAX_NAME)}


def student_row(class_id: str, student: Student, place: int) -> dict[str, Any]:
    return _person(student) | {"id": new_id(), "class_id": class_id, "place": place, "key": new_key()}


def enrol(connection: Connection, class_id: str, students: Sequence[Student]) -> int:
    present = members(connection, class_id)
    known = {plain(member.number) for member in present}
    new = {plain(student.id): student for student in students if plain(student.id) not in known}
    if len(present) + len(new) > MAX_STUDENTS:
        raise InputError("class_too_large", limit=MAX_STUDENTS)
    places = enumerate(new.values(), present[-1].place + 1 if present else 0)
    put(
        connection, tables.students, [student_row(class_id, student, place) for place, student in places], replace=False
    )
    return len(new)


def plan_row(plan: Plan) -> dict[str, Any]:
    """Refuses whatever could not be read back."""
    refuse_size([len(item.variants) for item in plan.items])
    for item in plan.items:
        Between(0, MAX_POINTS).check("points", item.points)
        storable(max(item.wording, item.source, key=len), MAX_CHARACTERS)
    return {
        "title": a_name(plan.title),
        "language": OneOf(("en", "ko")).check("language", plan.language),
        "questions": items_json(plan.items),
        "mode": OneOf(("quiz", "mastery")).check("mode", plan.mode),
        "due": plan.due,
        "zone": zone_named(plan.zone).key,
    }
