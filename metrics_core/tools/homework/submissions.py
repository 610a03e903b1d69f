"""A class's answers, from a table as a form, a course site or Excel saves it. What is doubtful is flagged by row."""

import re
import unicodedata
from dataclasses import dataclass

from metrics_core.support.messages import InputError, Notice, notice
from metrics_core.tools.files.tables import Table, read_table
from metrics_core.tools.files.text import File
from metrics_core.tools.homework.assignments import MAX_STUDENTS, Assignment
from metrics_core.tools.homework.class_list import NO_STUDENT, ClassList
from metrics_core.tools.homework.columns import QUESTION_WORD, Box, read_columns, student_column
from metrics_core.tools.homework.headings import full_name, name_columns, plain, role_of

_NO_ANSWER = re.compile(r"[-–—?.]+|idk|n/?a|모름|모르겠(?:음|습니다)")
_UNIT = re.compile(r"\D*|[(\[].*[)\]]|0 ?(?:[-–~]|to) ?1(?:00)?%?")


@dataclass(frozen=True)
class Flag:
    row: int | None
    student: str
    notice: Notice


@dataclass(frozen=True)
class Submission:
    row: int
    student: str
    """As it was typed."""
    name: str
    answers: dict[Box, str]
    time: str = ""

    @property
    def is_blank(self) -> bool:
        return not any(self.answers.values())


@dataclass(frozen=True)
class Responses:
    submissions: list[Submission]
    flags: list[Flag]
    student_column: int
    by_name: bool
    """Whether students are told apart by their names alone, which two may share."""


def open_answers(file: File, sheet: str | None = None) -> Table:
    return read_table(file, lambda cell: role_of(cell) or re.match(rf"{QUESTION_WORD} ?\d", plain(cell)), sheet=sheet)


def read_responses(table: Table, assignment: Assignment, class_list: ClassList, column: int | None = None) -> Responses:
    """`column` is the one that identifies students, if the teacher has said which."""
    columns = read_columns(table, assignment)
    filled = [(row, cells) for row, cells in enumerate(table.rows, table.first_row) if any(map(str.strip, cells))]
    if len(filled) > MAX_STUDENTS:
        raise InputError("too_many_lines", name=table.name, lines=len(filled), limit=MAX_STUDENTS)
    if not filled:
        raise InputError("no_answers_yet", name=table.name)
    column = student_column(table, columns, class_list) if column is None else column

    problems = [found for at, found in sorted(columns.notices.items()) if at != column]
    for number, item in enumerate(assignment.items):
        missing = (step for step in item.steps if (number, step) not in columns.answers)
        problems += [notice("missing_column", column=f"Q{number + 1} {step}") for step in missing]
    flags = [Flag(table.first_row - 1 or None, "", problem) for problem in problems]

    names, submissions = name_columns(columns.roles), []
    for row, cells in filled:
        name = full_name([cells[at] for at in names])
        student = name if column in names else unicodedata.normalize("NFC", cells[column].strip())
        answers = {box: _answer(cells[at]) for box, at in columns.answers.items()}
        time = cells[columns.roles.index("time")].strip() if "time" in columns.roles else ""
        submission = Submission(row, student, name, answers, time)
        labels = [cell.strip() for cell, role in zip(cells, columns.roles, strict=True) if role != "answer"]
        if not class_list.find(student) and (student == table.header[column] or _is_no_student(submission, labels)):
            flags.append(Flag(row, student or next(filter(None, labels), ""), notice("summary_row")))
        else:
            submissions.append(submission)
    if not submissions:
        raise InputError("no_answers_yet", name=table.name)
    return Responses(submissions, flags, column, column in names)


def _answer(cell: str) -> str:
    return "" if _NO_ANSWER.fullmatch(plain(cell)) else cell.strip()


def _is_no_student(submission: Submission, labels: list[str]) -> bool:
    """A row of totals, averages, points possible or units. The labels are its cells that are not answers."""
    student, answers = submission.student, [plain(text) for text in submission.answers.values()]
    if any(NO_STUDENT.fullmatch(plain(label)) for label in ([student] if student else labels)) or not any(labels):
        return True
    names_nobody = all(
        re.fullmatch(r"\W*|[(\[].*[)\]]|text|id|units?", plain(cell)) for cell in (student, submission.time)
    )
    return names_nobody and all(map(_UNIT.fullmatch, answers))
