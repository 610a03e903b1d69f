"""All that a student's key can do."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, delete, select, update

from metrics_classes import tables
from metrics_classes.database import Database, put
from metrics_classes.keys import Refused, matches, new_code
from metrics_classes.marking import marked
from metrics_classes.papers import Paper, Turn, paper_of, turn_at
from metrics_classes.records import MAX_ANSWER, Homework, Member, now, storable
from metrics_classes.results import WHOLE, Receipt, Result, results
from metrics_core.support.messages import InputError, excerpt
from metrics_core.tools.homework.columns import Box


@dataclass(frozen=True)
class Seat:
    student: Member
    class_name: str
    titles: dict[str, str]
    """Of the homework that is handed out, by ID, the newest first."""


@dataclass(frozen=True)
class Desk:
    database: Database
    key: str = field(repr=False)

    def seat(self) -> Seat:
        """Looking is what claims the place, so that nobody else can with the join code."""
        homework = tables.homework
        with self.database.transaction() as connection:
            student = self._student(connection)
            if not student.claimed_at:
                connection.execute(update(tables.students).filter_by(id=student.id).values(claimed_at=now()))
            query = select(homework.c.id, homework.c.title).where(_is_set_for(student))
            titles = {row.id: row.title for row in connection.execute(query.order_by(homework.c.opened_at.desc()))}
        return Seat(Member.of(student), student.class_name, titles)

    def paper(self, homework_id: str) -> Paper:
        drafts: dict[tuple[int, int], dict[str, str]] = {}
        with self.database.transaction() as connection:
            homework, result = self._standing(connection, homework_id)
            for row in connection.execute(select(tables.drafts).filter_by(**_whose(homework, result))):
                drafts.setdefault((row.question, row.attempt), {})[row.step] = row.text
        return paper_of(homework, result, drafts)

    def save_draft(self, turn: Turn, answers: Mapping[Box, str]) -> None:
        """Only the boxes that are given change. A turn that is over keeps no draft."""
        with self.database.transaction() as connection:
            homework, result = self._standing(connection, turn.homework)
            rows = [
                _whose(homework, result) | {"question": number, "attempt": turn.attempt, "step": step, "text": text}
                for number, written in _by_question(homework, result, turn, answers).items()
                for step, text in written.items()
            ]
            put(connection, tables.drafts, rows)

    def hand_in(self, turn: Turn, answers: Mapping[Box, str]) -> Receipt:
        """The receipt comes only once the work is stored. For a turn already taken, it is the first one's."""
        at = now()
        with self.database.transaction() as connection:
            homework, result = self._standing(connection, turn.homework)
        if written := _by_question(homework, result, turn, answers):
            if not any(text.strip() for steps in written.values() for text in steps.values()):
                raise InputError("nothing_to_hand_in")
            work = []
            for number, steps in written.items():
                item, variant = homework.items[number], homework.variant(result.student.place, number, turn.attempt)
                work.append(marked(item, number, variant, dict.fromkeys(item.variants[variant].main_steps, "") | steps))
            whose = _whose(homework, result) | {"attempt": turn.attempt}
            with self.database.transaction() as connection:
                row = whose | {"part": turn.part, "at": at, "receipt": new_code(), "work": work}
                put(connection, tables.hand_ins, [row], replace=False)
                connection.execute(
                    delete(tables.drafts).filter_by(**whose).where(tables.drafts.c.question.in_(written))
                )
                homework, result = self._standing(connection, turn.homework)
                _refuse_if_edited(homework, turn)  # While it was being marked.
        return _receipt_for(homework, result, turn)

    def _student(self, connection: Connection) -> Row[Any]:
        query = select(tables.students, tables.classes.c.name.label("class_name")).join(tables.classes)
        if not (student := connection.execute(query.where(matches(tables.students.c.key, self.key))).first()):
            raise Refused
        return student

    def _standing(self, connection: Connection, homework_id: str) -> tuple[Homework, Result]:
        student = self._student(connection)
        query = select(tables.homework).where(matches(tables.homework.c.id, homework_id), _is_set_for(student))
        if not (row := connection.execute(query).first()):
            raise InputError("no_such_homework")
        homework = Homework.of(row)
        return homework, results(connection, homework, [Member.of(student)])[0]


def _is_set_for(student: Row[Any]) -> ColumnElement[bool]:
    return (tables.homework.c.class_id == student.class_id) & tables.homework.c.opened_at.is_not(None)


def _whose(homework: Homework, result: Result) -> dict[str, Any]:
    return {"homework_id": homework.id, "student_id": result.student.id}


def _refuse_if_edited(homework: Homework, turn: Turn) -> None:
    if turn.edition != homework.edition:
        raise InputError("homework_changed")


def _by_question(
    homework: Homework, result: Result, turn: Turn, answers: Mapping[Box, str]
) -> dict[int, dict[str, str]]:
    """For each question that this turn answers. There are none if it is over."""
    _refuse_if_edited(homework, turn)
    written: dict[int, dict[str, str]] = {
        number: {} for number, mark in enumerate(result.marks) if turn_at(homework, number, mark) == turn
    }
    for (number, step), text in answers.items():
        if number in written:
            question = homework.items[number].variants[homework.variant(result.student.place, number, turn.attempt)]
            if step not in question.sheet.steps:
                raise InputError("unknown_step", name=excerpt(step), options=", ".join(question.main_steps))
            written[number][step] = storable(text, MAX_ANSWER)
    return written


def _receipt_for(homework: Homework, result: Result, turn: Turn) -> Receipt:
    marks = result.marks if turn.part == WHOLE else [result.marks[turn.part]]
    receipts = [attempt.receipt for mark in marks for attempt in mark.attempts if attempt.number == turn.attempt]
    if not receipts:
        raise InputError("homework_changed")
    receipt = max(receipts, key=lambda receipt: bool(receipt.code))  # Their own, before an upload's.
    return receipt._replace(at=homework.local(receipt.at))
