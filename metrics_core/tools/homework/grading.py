"""Marks for a class. Each step earns an equal share of its question; one that follows is credited."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from metrics_core.support.messages import excerpt, notice
from metrics_core.support.progress import Progress
from metrics_core.tools.files.tables import Table
from metrics_core.tools.homework.answers import read_answer
from metrics_core.tools.homework.assignments import Assignment
from metrics_core.tools.homework.checking import FOLLOWS, RIGHT, UNREADABLE, WRONG, Checked, Checker
from metrics_core.tools.homework.sheet import Sheet
from metrics_core.tools.homework.submissions import Flag, Submission, looks_like_date, read_submissions

ENOUGH_TO_JUDGE, FEW_RIGHT = 20, 0.2
"""A class with so few of so many answers right was probably asked other questions."""


@dataclass(frozen=True)
class Script:
    """One submission, marked."""

    submission: Submission
    student: str
    checked: list[dict[str, Checked]]
    """By question, then by step."""
    marks: list[float]
    held: float
    """Points that were neither given nor lost, because a person must look at the answer."""

    @property
    def total(self) -> float:
        return sum(self.marks)


@dataclass(frozen=True)
class Gradebook:
    assignment: Assignment
    scripts: list[Script]
    """One for each student: the last that they submitted."""
    flags: list[Flag]

    @property
    def mistakes(self) -> list[tuple[str, int]]:
        """Each cause, with the number of students who met it, the commonest first."""
        found = (
            {c for steps in script.checked for step in steps.values() for c in step.causes} for script in self.scripts
        )
        return sorted(
            Counter(cause for causes in found for cause in causes).items(), key=lambda pair: (-pair[1], pair[0])
        )


def grade(assignment: Assignment, table: Table, progress: Progress | None = None) -> Gradebook:
    submissions, flags = read_submissions(table, assignment)
    checker_for, roster = cache(Checker), _Roster(assignment.students)
    by_student: dict[object, list[Script]] = defaultdict(list)
    for done, submission in enumerate(submissions, 1):
        row = submission.row
        student, place, problem = roster.find(submission.student)
        if problem:
            flags.append(Flag(row, student, notice(problem, typed=excerpt(submission.student))))
        if place is None and assignment.has_variants:  # Nobody knows which questions this student was asked.
            points = [item.points for item in assignment.items]
            script = Script(submission, student, [{} for _ in points], [0.0] * len(points), sum(points))
        else:
            checkers = [checker_for(question) for question in assignment.questions_for(place or 0)]
            script = _marked(assignment, checkers, submission, student, flags)
        by_student[student.casefold() or row].append(script)
        if progress:
            progress(done / len(submissions))

    scripts = []
    for attempts in by_student.values():
        attempts.sort(key=lambda script: script.submission.time)
        # A sheet that lists every student has rows that nobody has filled in; those never replace a real one.
        scripts.append(next((s for s in reversed(attempts) if any(s.submission.answers.values())), attempts[-1]))
        flags += _duplicates(attempts, scripts[-1])
        if not any(scripts[-1].submission.answers.values()):
            flags.append(Flag(scripts[-1].submission.row, scripts[-1].student, notice("no_submission")))
    verdicts = [step.verdict for script in scripts for steps in script.checked for step in steps.values()]
    if len(verdicts) >= ENOUGH_TO_JUDGE and verdicts.count(RIGHT) < FEW_RIGHT * len(verdicts):
        flags.append(Flag(None, "", notice("few_right", right=verdicts.count(RIGHT), count=len(verdicts))))
    flags += [
        Flag(None, student, notice("no_submission"))
        for student in assignment.students
        if student.casefold() not in by_student
    ]
    return Gradebook(assignment, scripts, sorted(flags, key=lambda flag: (flag.row is None, flag.row)))


class _Roster:
    def __init__(self, students: Sequence[str]) -> None:
        self._students = students
        self._places = {student.casefold(): place for place, student in enumerate(students)}
        self._without_zeros: dict[str, list[int]] = defaultdict(list)
        for place, student in enumerate(students):
            self._without_zeros[student.lstrip("0")].append(place)

    def find(self, typed: str) -> tuple[str, int | None, str | None]:
        """The student's own number, their place in the list, and the code of anything amiss."""
        if not typed:
            return "", None, "no_student_number"
        if (place := self._places.get(typed.casefold())) is not None:
            return self._students[place], place, None
        if len(places := self._without_zeros.get(typed.lstrip("0"), [])) == 1:
            return self._students[places[0]], places[0], "zeros_restored"
        return typed, None, "not_on_the_list" if self._students else None


def _marked(
    assignment: Assignment, checkers: Sequence[Checker], submission: Submission, student: str, flags: list[Flag]
) -> Script:
    all_checked, marks, held = [], [], 0.0
    for number, (item, checker) in enumerate(zip(assignment.items, checkers, strict=True)):
        steps = checker.question.main_steps
        written = {step: submission.answers.get((number, step)) for step in steps}
        truth = checker.question.sheet.truth
        dates = {
            step for step, text in written.items() if text and looks_like_date(text) and not 4e4 < truth[step] < 5e4
        }
        checked = checker.check({step: text for step, text in written.items() if step not in dates})
        doubts = {
            step: doubt for step in steps if (doubt := _doubt(checker.question.sheet, step, written, checked, dates))
        }
        for step, code in doubts.items():
            checked[step] = Checked(UNREADABLE, truth[step])
            flags.append(
                Flag(submission.row, student, notice(code, column=f"Q{number + 1} {step}", text=excerpt(written[step])))
            )
        for step, found in checked.items():
            if found.verdict == FOLLOWS and _shows_no_method(written[step], truth[step]):
                checked[step] = Checked(WRONG, found.expected)
        share = item.points / len(steps)
        held += share * (len(doubts) + list(written.values()).count(None))
        marks.append(share * sum(step.is_credited for step in checked.values()))
        all_checked.append(checked)
    return Script(submission, student, all_checked, marks, held)


def _doubt(
    sheet: Sheet, step: str, written: Mapping[str, str | None], checked: Mapping[str, Checked], dates: set[str]
) -> str | None:
    """Why a person should look at this answer, if they should."""
    if step in dates:
        return "answer_is_date"
    if step not in checked or checked[step].is_credited:
        return None
    if checked[step].verdict == UNREADABLE:
        return "answer_unreadable"
    earlier = sheet.upstream_of_all([step])
    if any(name in dates or (name in checked and checked[name].verdict == UNREADABLE) for name in earlier):
        return "answer_rests_on_held"
    return "answer_lost_a_zero" if written[step] == f"{sheet.truth[step]:.2g}" else None


def _shows_no_method(written: str | None, truth: float) -> bool:
    """Zeros follow from zeros, and a share above 1 should have been noticed."""
    answer = read_answer(written)
    return answer is not None and (answer.value == 0 or (truth <= 1 < answer.value <= 10 and "%" not in str(written)))


def _duplicates(attempts: Sequence[Script], counted: Script) -> Iterator[Flag]:
    for script in attempts:
        if script is not counted:
            values = {"row": counted.submission.row, "total": script.total}
            yield Flag(script.submission.row, script.student, notice("duplicate_submission", **values))
