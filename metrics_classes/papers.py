"""A piece of homework as one student may see it. Until feedback is due, it holds no verdict and no mark."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from metrics_classes.marking import checked
from metrics_classes.records import Homework, Member, Mode, Plan
from metrics_classes.results import WHOLE, Attempt, Decision, Mark, Receipt, Result
from metrics_core.tools.homework.assignments import SET_BY_HAND, Item
from metrics_core.tools.homework.questions import Question
from metrics_core.tools.homework.verdicts import Checked

MAX_ATTEMPTS = 100


@dataclass(frozen=True)
class Turn:
    """One chance to hand in: a whole quiz, or one attempt at one question. Taking it twice hands in once."""

    homework: str
    edition: int
    part: int
    attempt: int


@dataclass(frozen=True)
class Feedback:
    verdicts: Mapping[str, str]
    """For each main step: right, follows, wrong, held or blank."""
    checked: Mapping[str, Checked]
    """The diagnosis of each step that was not blank."""
    settled: Mapping[str, Decision]
    """By step, what the teacher decided, which outweighs the verdict."""
    share: float
    shows_answers: bool
    """Only once released, since classmates work the same variants, and never while it is still being asked."""


@dataclass(frozen=True)
class HandedIn:
    question: Question
    written: Mapping[str, str]
    receipt: Receipt
    feedback: Feedback | None


@dataclass(frozen=True)
class Task:
    number: int
    """From 0."""
    points: float
    wording: str
    source: str
    question: Question
    """The one to answer now or, with no turn left, the last one answered."""
    turn: Turn | None
    draft: Mapping[str, str]
    """By step."""
    handed_in: list[HandedIn]
    """The oldest first."""
    earned: float | None
    comment: str


@dataclass(frozen=True)
class Paper:
    id: str
    title: str
    language: str
    mode: Mode
    due: datetime | None
    """This student's own, in the homework's time zone, as the receipts' times are."""
    zone: str
    is_extended: bool
    tasks: list[Task]
    receipts: list[Receipt]
    is_late: bool
    points: float
    earned: float | None
    """None until there is feedback."""

    @property
    def is_done(self) -> bool:
        return not any(task.turn for task in self.tasks)


def turn_at(homework: Homework, number: int, mark: Mark) -> Turn | None:
    if homework.mode == "quiz":
        return None if mark.attempts else Turn(homework.id, homework.edition, WHOLE, 0)
    # A choice could be got right by trying each in turn, and a written answer waits for the teacher.
    is_asked_once = homework.items[number].variants[0].topic in SET_BY_HAND
    if mark.best and (mark.best.share == 1 or is_asked_once or len(mark.attempts) >= MAX_ATTEMPTS):
        return None
    return Turn(homework.id, homework.edition, number, len(mark.attempts))


def paper_of(homework: Homework, result: Result, drafts: Mapping[tuple[int, int], Mapping[str, str]]) -> Paper:
    """The drafts are by question and attempt."""
    has_feedback = homework.gives_feedback and result.has_mark

    def local(receipt: Receipt) -> Receipt:
        return receipt._replace(at=homework.local(receipt.at))

    def task(number: int, item: Item, mark: Mark) -> Task:
        turn = turn_at(homework, number, mark)
        variant = (
            homework.variant(result.student.place, number, turn.attempt) if turn else mark.attempts[-1].work.variant
        )

        def handed_in(attempt: Attempt) -> HandedIn:
            work, question = attempt.work, item.variants[attempt.work.variant]
            feedback = None
            if has_feedback:
                is_over = not turn or work.variant != variant
                diagnoses = checked(question, work.written)
                shows_answers = is_over and homework.released_at is not None
                feedback = Feedback(work.verdicts, diagnoses, attempt.settled, attempt.share, shows_answers)
            return HandedIn(question, work.written, local(attempt.receipt), feedback)

        return Task(
            number,
            item.points,
            item.wording,
            item.source,
            item.variants[variant],
            turn,
            draft=drafts.get((number, turn.attempt), {}) if turn else {},
            handed_in=list(map(handed_in, mark.attempts)),
            earned=mark.points if has_feedback else None,
            comment=mark.override.comment if homework.gives_feedback and mark.override else "",
        )

    due = result.extension or homework.due
    return Paper(
        homework.id,
        homework.title,
        homework.language,
        homework.mode,
        due and homework.local(due),
        homework.zone,
        is_extended=result.extension is not None,
        tasks=[task(number, item, result.marks[number]) for number, item in enumerate(homework.items)],
        receipts=list(map(local, result.receipts)),
        is_late=result.is_late,
        points=homework.points,
        earned=result.total if has_feedback else None,
    )


def untouched(plan: Plan) -> Paper:
    """As the first student on a list will find it."""
    homework = Homework(**vars(plan), id="", edition=0, opened_at=None, released_at=None)
    nothing = [Mark([], None, None, 0, [])] * len(plan.items)
    return paper_of(homework, Result(Member("", "", "", 0, False), None, [], nothing), {})
