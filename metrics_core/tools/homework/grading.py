"""A class's gradebook: whose each submission is, which of a student's submissions counts, and its marks."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache

from metrics_core.support.messages import InputError, Notice, excerpt, notice
from metrics_core.support.progress import Progress
from metrics_core.tools.files.tables import Table
from metrics_core.tools.homework.assignments import Assignment
from metrics_core.tools.homework.checking import Checker
from metrics_core.tools.homework.class_list import ClassList, Student
from metrics_core.tools.homework.headings import plain
from metrics_core.tools.homework.scripts import Script, mark
from metrics_core.tools.homework.submissions import Flag, Submission, read_responses
from metrics_core.tools.homework.timestamps import possible_orders, read_time
from metrics_core.tools.homework.verdicts import RIGHT

MARKED, ABSENT, UNMARKED = "marked", "absent", "unmarked"
ENOUGH_TO_JUDGE, FEW_RIGHT = 20, 0.2
"""A class with so few of so many answers right was probably asked other questions."""


@dataclass(frozen=True)
class Entry:
    """A row of the gradebook."""

    student: Student
    row: int | None
    """Where their submission stands in the table."""
    marks: list[float]
    held: float = 0.0
    script: Script | None = None
    status: str = MARKED
    """ABSENT with no answers; UNMARKED if nobody knows which questions they were asked."""

    @property
    def total(self) -> float:
        return sum(self.marks)


@dataclass(frozen=True)
class Gradebook:
    assignment: Assignment
    entries: list[Entry]
    """Everyone on the class list, in its order, and then whoever else submitted."""
    flags: list[Flag]
    student_column: int
    date_orders: Sequence[str]
    """The ways in which the table's dates may be written."""

    @property
    def scripts(self) -> list[Script]:
        return [entry.script for entry in self.entries if entry.script]

    @property
    def mistakes(self) -> list[tuple[str, int]]:
        """Each cause, with the number of students who met it, the commonest first. An answer has only its likeliest."""
        found = (
            {c for steps in script.checked for step in steps.values() for c in step.causes[:1]}
            for script in self.scripts
        )
        return sorted(
            Counter(cause for causes in found for cause in causes).items(), key=lambda pair: (-pair[1], pair[0])
        )


def class_list_of(assignment: Assignment) -> ClassList:
    return ClassList(Student(student, assignment.names.get(student, "")) for student in assignment.students)


def grade(
    assignment: Assignment,
    table: Table,
    progress: Progress | None = None,
    *,
    student_column: int | None = None,
    date_order: str | None = None,
) -> Gradebook:
    """The column and the order of day and month are found from the table, or asked for if it leaves them open."""
    class_list = class_list_of(assignment)
    responses = read_responses(table, assignment, class_list, student_column)
    groups, flags = _by_student(responses.submissions, class_list, responses.by_name)
    orders = [date_order] if date_order else possible_orders([found.time for found in responses.submissions])
    checker_for = cache(Checker)

    def entry_for(student: Student, place: int | None, submission: Submission | None) -> Entry:
        nothing = [0.0] * len(assignment.items)
        if submission is None or submission.is_blank:
            return Entry(student, submission.row if submission else None, nothing, status=ABSENT)
        if place is None and assignment.has_variants:
            return Entry(student, submission.row, nothing, sum(i.points for i in assignment.items), status=UNMARKED)
        script = mark(assignment, list(map(checker_for, assignment.questions_for(place or 0))), submission)
        return Entry(student, submission.row, script.marks, script.held, script)

    entries = []
    for at, (student, attempts) in enumerate(groups):
        place = at if at < len(class_list.students) else None
        counted = _latest(attempts, orders) if attempts else None
        entry = entry_for(Student(student.id, student.name or (counted.name if counted else "")), place, counted)
        entries.append(entry)
        flags += [Flag(entry.row, student.id, found) for found in _notices(entry, attempts, orders[0])]
        for earlier in (attempt for attempt in attempts if attempt is not counted):
            replaced = notice("duplicate_submission", row=entry.row, total=entry_for(student, place, earlier).total)
            flags.append(Flag(earlier.row, student.id, replaced))
        if progress:
            progress(len(entries) / len(groups))

    flags = sorted(responses.flags + _about_the_class(entries) + flags, key=lambda flag: (flag.row is None, flag.row))
    return Gradebook(assignment, entries, flags, responses.student_column, orders)


def _by_student(
    submissions: Sequence[Submission], class_list: ClassList, by_name: bool
) -> tuple[list[tuple[Student, list[Submission]]], list[Flag]]:
    """Each student with their submissions: first the class list, and then the others."""
    listed: dict[Student, list[Submission]] = {student: [] for student in class_list.students}
    others: dict[object, list[Submission]] = defaultdict(list)
    times_typed = Counter(plain(submission.student) for submission in submissions)
    flags = []
    for submission in submissions:
        student, problem = _whose(submission, class_list, by_name)
        typed = plain(submission.student)
        if student:
            listed[student].append(submission)
        elif by_name and typed and times_typed[typed] > 1:  # Two people, perhaps, so neither replaces the other.
            others[submission.row].append(submission)
            problem = notice("shared_name")
        else:
            others[typed or submission.row].append(submission)
        if problem:
            flags.append(Flag(submission.row, student.id if student else submission.student, problem))
    return [*listed.items(), *((Student(rows[-1].student), rows) for rows in others.values())], flags


def _whose(submission: Submission, class_list: ClassList, by_name: bool) -> tuple[Student | None, Notice | None]:
    """The student on the list, and anything amiss."""
    typed = submission.student
    if not typed:
        return None, notice("no_student_number")
    student, namesake = class_list.find(typed), class_list.with_name(submission.name)
    if not student:
        return None, notice("not_on_the_list", typed=excerpt(typed)) if class_list.students else None
    if namesake and namesake != student:  # A slip of one digit must not replace a classmate's work.
        return None, notice("other_name", typed=excerpt(typed), name=excerpt(submission.name), other=namesake.id)
    if class_list.with_id(typed) or by_name:
        return student, None
    return student, notice("zeros_restored" if class_list.with_number(typed) else "id_found", typed=excerpt(typed))


def _latest(attempts: Sequence[Submission], orders: Sequence[str]) -> Submission:
    """By time, and then by row. A row that nobody filled in never replaces a real one."""
    real = [attempt for attempt in attempts if not attempt.is_blank] or list(attempts)
    if _unreadable_time(real, orders[0]):
        return real[-1]
    latest = [max(reversed(real), key=lambda s: read_time(s.time, order) or datetime.min) for order in orders]
    if other := next((attempt for attempt in latest if attempt is not latest[0]), None):
        values = {"student": excerpt(other.student), "first": latest[0].time, "second": other.time}
        raise InputError("which_date_order", **values, choices=list(orders))
    return latest[0]


def _unreadable_time(attempts: Sequence[Submission], order: str) -> str | None:
    return next((s.time for s in attempts if s.time.strip("-") and not read_time(s.time, order)), None)


def _notices(entry: Entry, attempts: Sequence[Submission], order: str) -> Iterator[Notice]:
    if entry.status == ABSENT:
        yield notice("no_submission")
    if len(attempts) > 1 and (time := _unreadable_time(attempts, order)):
        yield notice("time_unreadable", time=excerpt(time))
    if entry.script:
        yield from entry.script.notices


def _about_the_class(entries: Sequence[Entry]) -> list[Flag]:
    scripts = [entry.script for entry in entries if entry.script]
    verdicts = [step.verdict for script in scripts for steps in script.checked for step in steps.values()]
    if len(verdicts) >= ENOUGH_TO_JUDGE and verdicts.count(RIGHT) < FEW_RIGHT * len(verdicts):
        return [Flag(None, "", notice("few_right", right=verdicts.count(RIGHT), count=len(verdicts)))]
    return []
