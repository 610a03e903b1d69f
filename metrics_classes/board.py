"""How a whole class did: success by question and step, the commonest mistakes, and what waits for the teacher."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from metrics_classes.marking import Work
from metrics_classes.records import Homework, Member
from metrics_classes.results import Attempt, Result
from metrics_core.support.caching import cached_property
from metrics_core.tools.homework.assignments import Assignment
from metrics_core.tools.homework.kinds.written import WRITTEN
from metrics_core.tools.homework.verdicts import WRONG


class Mistake(NamedTuple):
    cause: str
    answers: int
    work: Work
    """One in which it was made, and the step."""
    step: str


class Held(NamedTuple):
    student: Member
    attempt: Attempt
    step: str


class Resemblance(NamedTuple):
    """A student's answers are the right ones to a variant that these others were dealt."""

    student: Member
    question: int
    others: list[Member]


@dataclass(frozen=True)
class Board:
    homework: Homework
    results: list[Result]
    """For everyone on the list, in its order."""

    @cached_property
    def handed_in(self) -> list[Result]:
        return [result for result in self.results if result.receipts]

    @cached_property
    def assignment(self) -> Assignment:
        """For printing, and for reading sheets of answers."""
        homework, students = self.homework, [result.student for result in self.results]
        numbers, places = tuple(s.number for s in students), tuple(s.place for s in students)
        names = {student.number: student.name for student in students if student.name}
        return Assignment(homework.title, homework.language, homework.items, numbers, names, places)

    def verdicts(self, question: int) -> dict[str, Counter[str]]:
        """By step, over the attempt that counts of each student who has made one."""
        attempts = (result.marks[question].best for result in self.handed_in)
        pairs = Counter(pair for attempt in attempts if attempt for pair in attempt.verdicts.items())
        found = {step: Counter[str]() for step in self.homework.items[question].steps}
        for (step, verdict), count in pairs.items():
            found[step][verdict] = count
        return found

    def success(self, question: int) -> float | None:
        """The mean share of its points, among those who have answered it."""
        marks = [result.marks[question] for result in self.handed_in]
        shares = [
            mark.override.share if mark.override and mark.override.share is not None else mark.best.share
            for mark in marks
            if mark.best
        ]
        return sum(shares) / len(shares) if shares else None

    @cached_property
    def _wrong(self) -> list[tuple[Work, str]]:
        attempts = (attempt for result in self.handed_in for mark in result.marks for attempt in mark.attempts)
        return [(a.work, step) for a in attempts for step, verdict in a.verdicts.items() if verdict == WRONG]

    @cached_property
    def mistakes(self) -> list[Mistake]:
        """The commonest first. Each wrong answer counts once, under its likeliest cause."""
        by_cause = defaultdict(list)
        for work, step in self._wrong:
            if step in work.causes:
                by_cause[work.causes[step]].append((work, step))
        found = (Mistake(cause, len(answers), *answers[0]) for cause, answers in by_cause.items())
        return sorted(found, key=lambda mistake: -mistake.answers)

    @property
    def to_explain(self) -> Mistake | None:
        """The commonest mistake or, where none is known, as in a comparison, the step that is most often wrong."""
        if self.mistakes:
            return self.mistakes[0]
        worked = [(work, step) for work, step in self._wrong if step != WRITTEN]
        counts = Counter((work.question, step) for work, step in worked)
        found = (Mistake("", counts[work.question, step], work, step) for work, step in worked)
        return max(found, key=lambda mistake: mistake.answers, default=None)

    @cached_property
    def held(self) -> list[Held]:
        """Question by question, as a pile of scripts is best marked."""
        found = [
            Held(result.student, *held) for result in self.handed_in for mark in result.marks for held in mark.held
        ]
        return sorted(found, key=lambda held: held.attempt.work.question)

    @cached_property
    def resemblances(self) -> list[Resemblance]:
        found = []
        for number in range(len(self.homework.items)):
            holders = defaultdict(list)
            for result in self.results:
                holders[self.homework.variant(result.student.place, number)].append(result.student)
            for result in self.handed_in:
                attempts = result.marks[number].attempts
                if fitting := {variant for attempt in attempts for variant in attempt.work.fits}:
                    fitting -= {attempt.work.variant for attempt in attempts}
                    if others := [other for variant in sorted(fitting) for other in holders[variant]]:
                        found.append(Resemblance(result.student, number, others))
        return found
