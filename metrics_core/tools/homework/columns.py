"""Which column of a table of responses holds which answer, and which says whose they are."""

import re
from dataclasses import dataclass

from metrics_core.support.messages import InputError, Notice, excerpt, notice
from metrics_core.tools.files.tables import Table
from metrics_core.tools.homework.assignments import Assignment
from metrics_core.tools.homework.class_list import ClassList
from metrics_core.tools.homework.headings import IDENTIFYING, NUMBERING, name_columns, plain, role_of

Box = tuple[int, str]
"""A question, from 0, and one of its steps."""

QUESTION_WORD = r"(?:q(?:uestion)?|response|문제|문항|응답|답안)"
_QUESTION = re.compile(rf"{QUESTION_WORD}?[ _]*(\d{{1,3}}) ?번?(?:[\W_]+(.*))?")
_CANVAS_QUESTION = re.compile(r"\d{4,}: ")
_AN_ID = re.compile(r"[A-Za-z]{0,3}\d{4}[\w-]*")
_CODE = re.compile(r"(?:assignment|과제) ([0-9a-f]{6})")
_A_STEP = re.compile(r"(?:p\d|bp|bleu|c|r|lcs|overlap|recall|precision|f(?:_measure|1)?|probability|perplexity)(?!\w)")


@dataclass(frozen=True)
class Columns:
    roles: list[str | None]
    """For each column, a role from `headings`, "answer", or None if nothing is known of it."""
    answers: dict[Box, int]
    notices: dict[int, Notice]
    """By column."""


def read_columns(table: Table, assignment: Assignment) -> Columns:
    headings = list(map(plain, table.header))
    roles = _roles(table, assignment)
    boxes = {at: _box(text, assignment) for at, text in enumerate(headings) if roles[at] is None}
    notices = {}

    # If "1. 학번" is the form's first question, then "2. …" is not the assignment's second.
    numbers = {at: int(found[0]) for at, text in enumerate(headings) if (found := re.match(r"\d{1,3}(?!\d)", text))}
    taken = {number for at, number in numbers.items() if roles[at] in IDENTIFYING}
    bare = [at for at in numbers if at in boxes and not re.search(rf"{QUESTION_WORD} ?\d", headings[at])]
    if taken and not taken & {numbers[at] for at in bare}:
        boxes |= {at: None for at in bare if numbers[at] > min(taken)}

    canvas = [at for at in boxes if _CANVAS_QUESTION.match(headings[at])]
    if len(canvas) == len(assignment.items) and not any(boxes.values()):
        for number, at in enumerate(canvas):
            boxes[at] = number, assignment.items[number].steps[-1]
            notices[at] = notice("column_by_place", column=excerpt(table.header[at]), question=number + 1)

    answers: dict[Box, int] = {}
    for at, box in boxes.items():
        if box and box not in answers:
            answers[box], roles[at] = at, "answer"
        elif table.header[at] or _filled(table, at):
            problem = "repeated_column" if box else "unknown_column"
            notices[at] = notice(problem, column=excerpt(table.header[at]), number=at + 1)
    if not answers:
        example = f"Q1 {assignment.items[0].steps[0]}"
        raise InputError("no_answer_columns", name=table.name, columns=table.listing(), example=example)
    return Columns(roles, answers, notices)


def _roles(table: Table, assignment: Assignment) -> list[str | None]:
    headings = list(map(plain, table.header))
    roles = list(map(role_of, table.header))
    for at, text in enumerate(headings):
        if code := _CODE.fullmatch(text):
            if code[1].upper() != assignment.code:
                raise InputError("other_assignment", name=table.name, code=code[1].upper(), own=assignment.code)
            roles[at] = "other"
        elif (
            (text == "id" and "start" in roles)
            or (at and _CANVAS_QUESTION.match(headings[at - 1]) and re.fullmatch(r"[\d.]+", text))
            or (text.startswith("question ") and text.replace("question", "response") in headings)
        ):  # Microsoft Forms counts the responses.
            roles[at] = "other"
        elif roles[at] in IDENTIFYING and (found := _QUESTION.fullmatch(text)) and _A_STEP.match(found[2] or ""):
            roles[at] = None  # A question that happens to speak of students.
    return roles


def _box(heading: str, assignment: Assignment) -> Box | None:
    """Q2 bp, 2. BP: what is the penalty?, or just Q2 for the final answer. A form's own number may come first."""
    if (numbered := NUMBERING.match(heading)) and re.match(rf"{QUESTION_WORD} ?\d", heading[numbered.end() :]):
        heading = heading[numbered.end() :]
    found = _QUESTION.fullmatch(heading)
    if not found or not 1 <= int(found[1]) <= len(assignment.items):
        return None
    steps, rest = assignment.items[int(found[1]) - 1].steps, found[2] or ""
    for step in steps:
        spelled = {"f_measure": "f(?:[ _-]?measure|1)?"}.get(step, step.replace("_", "[ _-]?"))
        if re.match(rf"{spelled}(?!\w)", rest):
            return int(found[1]) - 1, step
    return (int(found[1]) - 1, steps[-1]) if not rest or (len(steps) == 1 and not _A_STEP.match(rest)) else None


def student_column(table: Table, columns: Columns, class_list: ClassList) -> int:
    """The most trusted column that agrees with the class list. Where another could as well be meant, it asks."""
    roles = columns.roles
    cells = {at: filled for at, role in enumerate(roles) if role != "answer" and (filled := _filled(table, at))}

    def fits(at: int) -> bool:
        return 2 * sum(class_list.find(cell) is not None for cell in cells[at]) >= len(cells[at])

    names = name_columns(roles)
    named = sorted(
        (at for at in cells if roles[at] in IDENTIFYING), key=lambda at: (at in names, IDENTIFYING.index(roles[at]))
    )
    fitting = list(filter(fits, named))
    if not named:
        raise InputError("no_student_column", name=table.name, columns=table.listing())
    best, *others = fitting or named

    rivals = [at for at in others if roles[at] == roles[best] == "student" and cells[at] != cells[best]]
    may_count_rows = roles[best] == "id" and cells[best] == [str(n + 1) for n in range(len(cells[best]))]
    if may_count_rows:
        rivals += [at for at in named if at != best and (roles[at] == "student" or "time" in roles)]
    if may_count_rows or best in names or (class_list.students and not fitting):
        unknown = [at for at in cells if roles[at] is None]
        rivals += [at for at in unknown if fits(at) or (not fitting and all(map(_AN_ID.fullmatch, cells[at])))]
    if rivals:
        raise InputError("which_student_column", name=table.name, columns=table.listing([best, *rivals]))
    return best


def _filled(table: Table, at: int) -> list[str]:
    """Microsoft Forms writes "anonymous" where it has no address."""
    return [cell.strip() for cell in table.column(at) if plain(cell) not in ("", "anonymous", "익명")]
