"""A class's answers, from a table as Google Forms or Excel saves it. Whatever is doubtful is flagged by row."""

import re
import unicodedata
from dataclasses import dataclass

from metrics_core.support.messages import InputError, Notice, excerpt, notice
from metrics_core.tools.files.tables import Table, read_table
from metrics_core.tools.files.text import File
from metrics_core.tools.homework.assignments import MAX_STUDENTS, Assignment

_ROLES = {
    "student": r"(?:your )?(?:student[ _-]?(?:id|number|no\.?|#)?|학번|학생 ?번호)(?:\W.*)?",
    "id": r"id(?:[ _]?number)?|username|아이디",
    "name": r"(?:your |student[ _]|full[ _])?name|이름|성명",
    "email": r"e-?mail(?: address)?|이메일(?: 주소)?",
    "time": r"timestamp|타임스탬프|completion time",
    "other": r"(?:start|last modified) time|(?:total )?score|점수|총점",
}
_QUESTION = re.compile(r"(?:q(?:uestion)?|문제|문항)?[ _]*(\d{1,3})\s*번?(?:[\W_]+(.*))?", re.DOTALL)
_CODE = re.compile(r"(?:assignment|과제) ([0-9a-f]{6})")
_NO_ANSWER = re.compile(r"[-–—?.]+|idk|n/?a|모름|모르겠(?:음|습니다)")
_SUMMARY = re.compile(r"(?:grand )?totals?|sum|average|mean|합계|총계|평균")
_A_STEP = re.compile(r"(?:p\d|bp|bleu|c|r|lcs|overlap|recall|precision|f(?:_measure|1)?|probability|perplexity)(?!\w)")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"\d{{4}}([-/.]) ?\d\d?\1 ?\d\d?\.?(?:[ t].*)?|\d\d?([-/.])\d\d?\2\d{{2,4}}(?: .*)?"
    rf"|\d\d?[-/. ]+{_MONTH}(?:[-/ ]\d{{2,4}})?|{_MONTH}[-/ ]\d\d?(?:,? \d{{4}})?|(?:\d{{4}}년 ?)?\d\d?월 ?\d\d?일"
    r"|4[3-9]\d{3}"  # A date that was then formatted as a number: its count of days since 1900.
)


@dataclass(frozen=True)
class Flag:
    row: int | None
    student: str
    notice: Notice


@dataclass(frozen=True)
class Submission:
    row: int
    student: str
    name: str
    answers: dict[tuple[int, str], str]
    """By question, from 0, and step."""
    time: tuple[int, ...] = ()


def looks_like_date(text: str) -> bool:
    """
    >>> [looks_like_date(text) for text in ["5-Mar", "03월 05일", "2027-03-05", "3/5"]]
    [True, True, True, False]
    """
    return bool(_DATE.fullmatch(text.strip().lower()))


def _time(stamp: str) -> tuple[int, ...]:
    """Sortable, if the year comes first. Where day and month could be either way round, the rows' order must do."""
    numbers = [int(part) for part in re.findall(r"[0-9]{1,4}", stamp)[:6]]
    if len(numbers) < 5 or numbers[0] < 1900:
        return ()
    if half := re.search("(?i)(pm|오후)|am|오전", stamp):
        numbers[3] = numbers[3] % 12 + 12 * bool(half[1])
    return tuple(numbers)


def _plain(heading: str) -> str:
    return unicodedata.normalize("NFKC", heading[:300]).strip().lower()


def _role(heading: str) -> str | None:
    order = ("name", "email", "time", "other", "student", "id")
    return next((role for role in order if re.fullmatch(_ROLES[role], _plain(heading))), None)


def _answer_in(heading: str, assignment: Assignment) -> tuple[int, str] | None:
    """Q2 bp, 2. BP: what is the penalty?, or just Q2 for the final answer."""
    found = _QUESTION.fullmatch(_plain(heading))
    if not found or not 1 <= int(found[1]) <= len(assignment.items):
        return None
    steps, rest = assignment.items[int(found[1]) - 1].steps, found[2] or ""
    for step in steps:
        spelled = {"f_measure": "f(?:[ _-]?measure|1)?"}.get(step, step.replace("_", "[ _-]?"))
        if re.match(rf"{spelled}(?!\w)", rest):
            return int(found[1]) - 1, step
    return (int(found[1]) - 1, steps[-1]) if not rest or (len(steps) == 1 and not _A_STEP.match(rest)) else None


def _answer(cell: str) -> str:
    return "" if _NO_ANSWER.fullmatch(_plain(cell)) else cell.strip()


def open_answers(file: File, sheet: str | None = None) -> Table:
    return read_table(file, lambda cell: _role(cell) or re.match(r"(?:q|문제|문항) ?\d", _plain(cell)), sheet=sheet)


def read_submissions(table: Table, assignment: Assignment) -> tuple[list[Submission], list[Flag]]:
    roles: dict[str, int] = {}
    columns: dict[tuple[int, str], int] = {}
    flags, header_row = [], table.first_row - 1 or None
    for index, heading in enumerate(table.header):
        role, target = _role(heading), _answer_in(heading, assignment)
        if code := _CODE.fullmatch(_plain(heading)):
            if code[1].upper() != assignment.code:
                raise InputError("other_assignment", name=table.name, code=code[1].upper(), own=assignment.code)
        elif role and (role == "other" or role not in roles):
            roles[role] = index
        elif target and target not in columns:
            columns[target] = index
        elif heading or any(cell.strip() for cell in table.column(index)):
            problem = "repeated_column" if role or target else "unknown_column"
            flags.append(Flag(header_row, "", notice(problem, column=excerpt(heading), number=index + 1)))
    listing = ", ".join(f"“{excerpt(heading, 24)}”" for heading in table.header[:12])
    identity = next((roles[role] for role in ("student", "id", "email", "name") if role in roles), None)
    if identity is None or not columns:
        example = f"Q1 {assignment.items[0].steps[0]}"
        raise InputError(
            "no_student_column" if identity is None else "no_answer_columns",
            name=table.name,
            columns=listing,
            example=example,
        )
    for number, item in enumerate(assignment.items):
        for step in (step for step in item.steps if (number, step) not in columns):
            flags.append(Flag(header_row, "", notice("missing_column", column=f"Q{number + 1} {step}")))

    filled = [(row, cells) for row, cells in enumerate(table.rows, table.first_row) if any(map(str.strip, cells))]
    summaries = {row: cells[identity].strip() for row, cells in filled if _SUMMARY.fullmatch(_plain(cells[identity]))}
    flags += [Flag(row, label, notice("summary_row")) for row, label in summaries.items()]
    filled = [(row, cells) for row, cells in filled if row not in summaries]
    if not filled:
        raise InputError("no_answers_yet", name=table.name)
    if len(filled) > MAX_STUDENTS:
        raise InputError("too_many_lines", name=table.name, lines=len(filled), limit=MAX_STUDENTS)
    return [
        Submission(
            row,
            unicodedata.normalize("NFC", cells[identity].strip()),
            cells[roles["name"]].strip() if "name" in roles else "",
            {target: _answer(cells[index]) for target, index in columns.items()},
            _time(cells[roles["time"]]) if "time" in roles else (),
        )
        for row, cells in filled
    ], flags
