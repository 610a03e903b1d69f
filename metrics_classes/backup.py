"""A whole class as one JSON file. It has every answer and decision, and no key."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, AwareDatetime, Field, ValidationError
from sqlalchemy import Connection, insert, select

from metrics_classes import tables
from metrics_classes.classroom import Classroom, plan_row, student_row
from metrics_classes.keys import new_id
from metrics_classes.marking import Work
from metrics_classes.records import MAX_ANSWER, Homework, Mode, Plan, storable
from metrics_classes.results import DATED
from metrics_core.support.messages import InputError, excerpt
from metrics_core.tools.files.text import File
from metrics_core.tools.homework.assignments import (
    MAX_STUDENTS,
    Stored,
    StoredItem,
    first_fault,
    item_records,
    read_items,
)
from metrics_core.tools.homework.class_list import Student

VERSION = 1

_Text = Annotated[str, AfterValidator(lambda text: storable(text, MAX_ANSWER))]
_Count = Annotated[int, Field(ge=0, lt=2**31)]


class _Student(Stored):
    number: str
    name: str
    place: _Count


class _OfAStudent(Stored):
    student: str
    """Their number."""


class _Extension(_OfAStudent):
    due: AwareDatetime


class _Box(_OfAStudent):
    question: _Count
    attempt: _Count
    step: _Text


class _Draft(_Box):
    text: _Text


class _Decision(_Box):
    written: _Text
    share: float | None = Field(ge=0, le=1)
    comment: _Text


class _HandIn(_OfAStudent):
    part: int = Field(ge=DATED, lt=2**31)
    attempt: _Count
    at: AwareDatetime
    receipt: _Text | None
    work: list[Work]


class _Homework(Stored):
    title: str
    language: str
    mode: Mode
    due: AwareDatetime | None
    zone: str
    made_at: AwareDatetime
    opened_at: AwareDatetime | None
    released_at: AwareDatetime | None
    questions: list[StoredItem]
    extensions: list[_Extension]
    drafts: list[_Draft]
    hand_ins: list[_HandIn]
    decisions: list[_Decision]


class _Heading(Stored):
    format: Literal["metrics-lab-class"]
    version: int


class SavedClass(_Heading):
    name: str
    students: list[_Student] = Field(max_length=MAX_STUDENTS)
    homework: list[_Homework]


_PARTS = (tables.extensions, tables.drafts, tables.hand_ins, tables.decisions)


def class_file(classroom: Classroom) -> bytes:
    with classroom.transaction() as connection:
        name = connection.scalar(select(tables.classes.c.name).filter_by(id=classroom.id))
        students = select(tables.students).filter_by(class_id=classroom.id).order_by(tables.students.c.place)
        pieces = []
        for row in connection.execute(
            select(tables.homework).filter_by(class_id=classroom.id).order_by("made_at")
        ).all():
            piece = row._asdict() | {"questions": item_records(Homework.of(row).items)}
            for table in _PARTS:
                query = select(table, tables.students.c.number.label("student")).filter_by(homework_id=row.id)
                ordered = query.join(tables.students).order_by(tables.students.c.place, *table.primary_key)
                piece[table.name] = [found._asdict() for found in connection.execute(ordered)]
            pieces.append(piece)
        saved = {"name": name, "students": [row._asdict() for row in connection.execute(students)], "homework": pieces}
    # Only what the format names is written, so no key is.
    return (
        SavedClass.model_validate({"format": "metrics-lab-class", "version": VERSION, **saved})
        .model_dump_json()
        .encode()
    )


def read_class(file: File) -> SavedClass:
    try:
        if (version := _Heading.model_validate_json(file.text).version) != VERSION:
            raise InputError("newer_assignment", name=file.name, version=excerpt(version), known=VERSION)
        saved = SavedClass.model_validate_json(file.text)
    except ValidationError as error:
        raise InputError("bad_class_file", name=file.name, detail=first_fault(error)) from None
    numbers = {student.number for student in saved.students}
    if len(numbers) < len(saved.students):
        raise InputError("bad_class_file", name=file.name, detail="students")
    for at, piece in enumerate(saved.homework):
        people = {row.student for table in _PARTS for row in getattr(piece, table.name)}
        if not people <= numbers or not _work_fits(piece):
            raise InputError("bad_class_file", name=file.name, detail=f"homework.{at}")
    return saved


def _work_fits(piece: _Homework) -> bool:
    """Whether each hand-in answers questions that the homework has."""
    items = read_items(piece.questions)
    steps = {(n, v): set(q.main_steps) for n, item in enumerate(items) for v, q in enumerate(item.variants)}

    def has_its_part(hand_in: _HandIn) -> bool:
        numbers = [work.question for work in hand_in.work]
        return bool(numbers) and numbers == (sorted(set(numbers)) if hand_in.part < 0 else [hand_in.part])

    return all(
        has_its_part(hand_in)
        and all(set(work.causes) <= set(work.verdicts) == steps.get(work[:2]) for work in hand_in.work)
        for hand_in in piece.hand_ins
    )


def restore(connection: Connection, class_id: str, saved: SavedClass) -> None:
    students = {s.number: student_row(class_id, Student(s.number, s.name), s.place) for s in saved.students}
    rows: list[tuple[Any, list[dict[str, Any]]]] = [(tables.students, list(students.values()))]
    for piece in saved.homework:
        plan = Plan(piece.title, piece.language, read_items(piece.questions), piece.mode, piece.due, piece.zone)
        own = {"id": new_id(), "class_id": class_id, "edition": 1}
        times = piece.model_dump(include={"made_at", "opened_at", "released_at"})
        rows.append((tables.homework, [plan_row(plan) | own | times]))
        for table in _PARTS:
            parts = [
                part.model_dump(exclude={"student"})
                | {"homework_id": own["id"], "student_id": students[part.student]["id"]}
                for part in getattr(piece, table.name)
            ]
            rows.append((table, parts))
    for table, values in rows:
        if values:
            connection.execute(insert(table), values)
