"""One piece of homework, for whoever teaches its class: handing it out, settling its marks and returning it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, delete, exists, select, update

from metrics_classes import tables
from metrics_classes.board import Board
from metrics_classes.classroom import Classroom, members, plan_row
from metrics_classes.database import put
from metrics_classes.keys import matches
from metrics_classes.marking import Work, marked
from metrics_classes.records import MAX_ANSWER, Homework, Member, Plan, now, storable
from metrics_classes.results import DATED, OVERALL, UPLOADED, Attempt, Result, results
from metrics_core.support.messages import InputError
from metrics_core.support.rules import Between
from metrics_core.tools.homework.columns import Box


@dataclass(frozen=True)
class Markbook:
    classroom: Classroom
    id: str

    def homework(self) -> Homework:
        with self._transaction() as (_, homework):
            return homework

    def board(self) -> Board:
        with self._transaction() as (connection, homework):
            return Board(homework, results(connection, homework, members(connection, self.classroom.id)))

    def edit(self, plan: Plan) -> None:
        """Once work has come in, its questions and mode are fixed. Wording, points and the due time never are.

        Drafts stay for each question that is still the same, in the same place.
        """
        with self._transaction(locking=True) as (connection, homework):
            before, after = _asked(homework), _asked(plan)
            is_same = before == after
            self._update(connection, **plan_row(plan), edition=homework.edition + (not is_same))
            if not is_same:
                if connection.scalar(select(exists().where(tables.hand_ins.c.homework_id == self.id))):
                    raise InputError("questions_in_use")
                kept = [number for number, asked in enumerate(after) if asked in before[number : number + 1]]
                for table in (tables.drafts, tables.decisions):
                    connection.execute(
                        delete(table).filter_by(homework_id=self.id).where(table.c.question.not_in(kept))
                    )

    def hand_out(self, is_open: bool = True) -> None:
        with self._transaction() as (connection, _):
            self._update(connection, opened_at=now() if is_open else None)

    def release(self, is_released: bool = True) -> None:
        """Shows the answers, and a quiz's marks and feedback, to each student who has handed in."""
        with self._transaction() as (connection, _):
            self._update(connection, released_at=now() if is_released else None)

    def delete(self) -> None:
        with self._transaction() as (connection, _):
            connection.execute(delete(tables.homework).filter_by(id=self.id))
        self.classroom.database.scrub()

    def extend(self, student_id: str, due: datetime | None) -> None:
        with self._transaction() as (connection, homework):
            if due and homework.due and due <= homework.due:
                raise InputError("early_extension", time=f"{homework.local(homework.due):%Y-%m-%d %H:%M}")
            whose = self._whose(connection, student_id)
            connection.execute(delete(tables.extensions).filter_by(**whose))
            put(connection, tables.extensions, [whose | {"due": due}] if due else [])

    def settle(self, student_id: str, attempt: Attempt, step: str, share: float | None, comment: str = "") -> None:
        """Gives one answer a share of its step's points. None gives it back to the marker."""
        box = {"question": attempt.work.question, "attempt": attempt.number, "step": step}
        self._decide(student_id, box, attempt.work.written.get(step, ""), share, comment)

    def override(self, student_id: str, question: int, share: float | None, comment: str = "") -> None:
        """Gives a whole question a share of its points, whatever was handed in."""
        self._decide(student_id, {"question": question, "attempt": 0, "step": OVERALL}, "", share, comment)

    def mark_again(self) -> int:
        """With today's marker. The teacher's decisions stay. Returns how many hand-ins changed."""
        with self._transaction() as (connection, homework):
            rows = connection.execute(select(tables.hand_ins).filter_by(homework_id=self.id)).mappings().all()
        changes = []
        for row in rows:
            before = list(map(Work._make, row["work"]))
            after = [marked(homework.items[w.question], w.question, w.variant, w.written) for w in before]
            if after != before:
                changes.append(
                    ({name: row[name] for name in ("homework_id", "student_id", "part", "attempt", "at")}, after)
                )
        with self._transaction() as (connection, _):
            for which, work in changes:
                connection.execute(update(tables.hand_ins).filter_by(**which).values(work=work))
        return len(changes)

    def enter(
        self, answers: Mapping[str, Mapping[Box, str]], sent: Mapping[str, datetime] | None = None
    ) -> list[Member]:
        """Work done on paper, by student's ID, on top of any entered before. Other questions are left as they were.

        `sent` has the times that a form recorded. Returns those who were passed over because they had handed in online.
        """
        board, rows, passed_over = self.board(), [], []
        homework = board.homework
        for result in (result for result in board.results if result.student.id in answers):
            student = result.student
            if result.is_online:
                passed_over.append(student)
                continue
            written = [dict(mark.best.work.written) if mark.best else {} for mark in result.marks]
            for (number, step), text in answers[student.id].items():
                written[number][step] = storable(text, MAX_ANSWER) or written[number].get(step, "")
            work = [
                marked(item, number, homework.variant(student.place, number), written[number])
                for number, item in enumerate(homework.items)
                if written[number]
            ]
            if work:
                at = _sent_at(result, answers[student.id], (sent or {}).get(student.id))
                when = {"part": DATED if at else UPLOADED, "at": at or now()}
                rows.append({"student_id": student.id, "attempt": 0, "work": work} | when)
        with self._transaction(locking=True) as (connection, latest):
            hand_ins = tables.hand_ins
            theirs = (hand_ins.c.homework_id == self.id) & hand_ins.c.student_id.in_(row["student_id"] for row in rows)
            connection.execute(delete(hand_ins).where(theirs, hand_ins.c.receipt.is_(None)))
            if latest.edition != homework.edition or connection.scalar(select(exists().where(theirs))):
                raise InputError("changed_meanwhile")
            put(connection, hand_ins, [row | {"homework_id": self.id} for row in rows], replace=False)
        return passed_over

    @contextmanager
    def _transaction(self, locking: bool = False) -> Iterator[tuple[Connection, Homework]]:
        """Locking makes hand-ins wait. SQLite does so by itself, from the first write."""
        query = (
            select(tables.homework).filter_by(class_id=self.classroom.id).where(matches(tables.homework.c.id, self.id))
        )
        with self.classroom.transaction() as connection:
            if not (row := connection.execute(query.with_for_update() if locking else query).first()):
                raise InputError("no_such_homework")
            yield connection, Homework.of(row)

    def _update(self, connection: Connection, **values: object) -> None:
        connection.execute(update(tables.homework).filter_by(id=self.id).values(values))

    def _whose(self, connection: Connection, student_id: str) -> dict[str, Any]:
        students = tables.students
        if not connection.scalar(
            select(students.c.id).filter_by(class_id=self.classroom.id).where(matches(students.c.id, student_id))
        ):
            raise InputError("changed_meanwhile")
        return {"homework_id": self.id, "student_id": student_id}

    def _decide(self, student_id: str, box: dict[str, Any], written: str, share: float | None, comment: str) -> None:
        share = None if share is None else Between(0, 1).check("share", share)
        decision = {"written": written, "share": share, "comment": storable(comment.strip(), MAX_ANSWER)}
        with self._transaction() as (connection, _):
            put(connection, tables.decisions, [self._whose(connection, student_id) | box | decision])


def _sent_at(before: Result, answers: Mapping[Box, str], sent: datetime | None) -> datetime | None:
    """That of the latest answers that stand. An upload that replaces all the earlier ones replaces their time too."""
    works = [mark.best.work for mark in before.marks if mark.best]
    if sent and all(
        answers.get((work.question, step)) for work in works for step, text in work.written.items() if text
    ):
        return sent
    return max(filter(None, [sent, *(receipt.at for receipt in before.receipts if receipt.is_dated)]), default=None)


def _asked(plan: Plan) -> list[object]:
    return [(plan.mode, [variant.record for variant in item.variants]) for item in plan.items]
