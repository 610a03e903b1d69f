"""What a student has earned: their stored verdicts, with the teacher's decisions on top."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, Table, select

from metrics_classes import tables
from metrics_classes.marking import HELD, Work
from metrics_classes.records import Homework, Member
from metrics_core.tools.homework.verdicts import FOLLOWS, RIGHT, WRONG

WHOLE = -1
"""The part of a quiz's hand-in, which has every question that no upload has answered."""
UPLOADED = -2
"""The part that has all the questions which uploads have covered."""
DATED = -3
"""In its place, where an upload said when the work was sent. Otherwise only the time of uploading is known."""
OVERALL = ""
"""The step of a decision about a question as a whole."""


class Decision(NamedTuple):
    written: str
    """The answer that it was about. It does not pass to another that an upload puts in its place."""
    share: float | None
    """Of the step's or the question's points. None leaves the mark alone, and only comments."""
    comment: str


class Receipt(NamedTuple):
    code: str | None
    """None for work that the teacher uploaded."""
    at: datetime
    is_late: bool
    is_dated: bool = True
    """Whether `at` is when the student sent it."""


class Attempt(NamedTuple):
    number: int
    work: Work
    receipt: Receipt
    settled: Mapping[str, Decision]
    """By step."""
    share: float
    held: tuple[str, ...]
    """The steps that still wait for the teacher."""

    @property
    def verdicts(self) -> dict[str, str]:
        """An answer that the teacher has settled is right if it got any of its points."""
        if not self.settled:
            return self.work.verdicts
        shares = {step: made.share for step, made in self.settled.items() if made.share is not None}
        return self.work.verdicts | {step: RIGHT if share else WRONG for step, share in shares.items()}


def _attempt(number: int, work: Work, receipt: Receipt, decisions: Mapping[str, Decision]) -> Attempt:
    settled: dict[str, Decision] = {}
    earned, held = 0.0, []
    for step, verdict in work.verdicts.items():
        if step in decisions and decisions[step].written == work.written.get(step, ""):
            settled[step] = decisions[step]
        if step in settled and (share := settled[step].share) is not None:
            earned += share
        elif verdict in (RIGHT, FOLLOWS):
            earned += 1
        elif verdict == HELD:
            held.append(step)
    return Attempt(number, work, receipt, settled, earned / len(work.verdicts), tuple(held))


class Mark(NamedTuple):
    """For one question."""

    attempts: list[Attempt]
    best: Attempt | None
    """The one that counts: the earliest of the best."""
    override: Decision | None
    points: float
    held: Sequence[tuple[Attempt, str]]
    """The answers that wait for the teacher, and could still raise the mark."""


def _mark(points: float, attempts: list[Attempt], override: Decision | None) -> Mark:
    if len(attempts) == 1 and not override and not attempts[0].held:  # Nearly every mark on a board.
        return Mark(attempts, attempts[0], None, points * attempts[0].share, ())
    best = max(attempts, key=lambda attempt: attempt.share, default=None)
    if override and override.share is not None:
        return Mark(attempts, best, override, points * override.share, [])
    share = best.share if best else 0
    held = [
        (attempt, step)
        for attempt in attempts
        for step in attempt.held
        if attempt.share + len(attempt.held) / len(attempt.work.verdicts) > share
    ]
    return Mark(attempts, best, override, points * share, held)


@dataclass(frozen=True)
class Result:
    student: Member
    extension: datetime | None
    receipts: list[Receipt]
    """The oldest first."""
    marks: list[Mark]

    @property
    def total(self) -> float:
        return sum(mark.points for mark in self.marks)

    @property
    def has_mark(self) -> bool:
        return bool(self.receipts) or any(mark.override and mark.override.share is not None for mark in self.marks)

    @property
    def is_online(self) -> bool:
        return any(receipt.code for receipt in self.receipts)

    @property
    def is_late(self) -> bool:
        """Whether any work that counts was."""
        return any(mark.best.receipt.is_late for mark in self.marks if mark.best)


@dataclass
class _Gathered:
    extension: datetime | None = None
    hand_ins: list[tuple[int, datetime, int, str | None, list[Work]]] = field(default_factory=list)
    decisions: dict[tuple[int, int], dict[str, Decision]] = field(default_factory=dict)
    """By question and attempt, then by step."""


def results(connection: Connection, homework: Homework, students: Sequence[Member]) -> list[Result]:
    def rows(table: Table, *names: str) -> Iterable[Sequence[Any]]:
        query = select(table.c.student_id, *table.c[names]).where(table.c.homework_id == homework.id)
        return connection.execute(query.where(table.c.student_id == students[0].id) if len(students) == 1 else query)

    gathered = defaultdict[str, _Gathered](_Gathered)
    for student, due in rows(tables.extensions, "due"):
        gathered[student].extension = due
    for student, attempt, at, part, receipt, work in rows(tables.hand_ins, "attempt", "at", "part", "receipt", "work"):
        gathered[student].hand_ins.append((attempt, at, part, receipt, list(map(Work._make, work))))
    for student, question, attempt, step, *decision in rows(
        tables.decisions, "question", "attempt", "step", *Decision._fields
    ):
        gathered[student].decisions.setdefault((question, attempt), {})[step] = Decision(*decision)
    return [_result(homework, student, gathered[student.id]) for student in students]


def _result(homework: Homework, student: Member, own: _Gathered) -> Result:
    # The class's due time may since have moved past an extension, or gone.
    extension = own.extension if own.extension and homework.due and own.extension > homework.due else None
    due = extension or homework.due
    receipts = []
    attempts: list[list[Attempt]] = [[] for _ in homework.items]
    for number, at, part, code, works in sorted(own.hand_ins, key=lambda hand_in: hand_in[:2]):
        is_dated = part != UPLOADED
        receipts.append(receipt := Receipt(code, at, bool(is_dated and due and at > due), is_dated))
        for work in works:
            decisions = own.decisions.get((work.question, number), {})
            attempts[work.question].append(_attempt(number, work, receipt, decisions))
    marks = [
        _mark(item.points, attempts[number], own.decisions.get((number, 0), {}).get(OVERALL))
        for number, item in enumerate(homework.items)
    ]
    return Result(student, extension, sorted(receipts, key=lambda receipt: receipt.at), marks)
