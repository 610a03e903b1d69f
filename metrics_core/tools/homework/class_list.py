"""A class list: read from whatever a teacher pastes, and searched for whatever a student types."""

import csv
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from metrics_core.support.messages import InputError, excerpt
from metrics_core.tools.homework.assignments import MAX_STUDENTS
from metrics_core.tools.homework.headings import IDENTIFYING, full_name, name_columns, plain, role_of

MAX_LINE = 2_000
NO_STUDENT = re.compile(
    r"(?:(?:(?:grand|sub|class|overall|group) ?)?(?:totals?|sum|average|avg|mean|median)(?: points| marks| score)?"
    r"|points possible|max(?:imum|\.?) (?:points|marks|score)|maximum|minimum|units?|answer key"
    r"|(?:전체 ?)?(?:합계|총계|소계|평균|총점|만점|배점|단위|정답|총 ?\d* ?명))(?: ?[:(=\d].*)?"
)
"""The label of a row that is about the table, and not about a person."""

_ID = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w.-]*\w|(?a:(?<![\w./-])[\w./-]*\d(?:[\w./-]*[^\W_])?)")
_OTHER_ID = re.compile(r"[a-z][a-z0-9_.-]*|[A-Z]{2,}|(?=.*[가-힣])(?=.*[0-9])[\w-]{1,6}")
"""A user name, or a short code such as 1반-07."""
_QUOTED_CELL = re.compile(r'(?<![^\t,;\n])"[^"]*"(?![^\t,;\r\n])')
_AROUND_A_NAME = " \t()<>[]\"'.,;|:*•·–—-/"


@dataclass(frozen=True)
class Student:
    id: str
    name: str = ""


class ClassList:
    def __init__(self, students: Iterable[Student]) -> None:
        self.students = tuple(students)
        self._by_id = {student.id: student for student in self.students}
        self._by_key, self._by_number, self._by_name = (defaultdict[str, list[Student]](list) for _ in range(3))
        for student in self.students:
            self._by_key[plain(student.id)].append(student)
            self._by_number[_without_zeros(student.id)].append(student)
            self._by_name[_name_key(student.name)].append(student)

    def with_id(self, typed: str) -> Student | None:
        return self._by_id.get(typed) or _only(self._by_key.get(plain(typed)))

    def with_number(self, typed: str) -> Student | None:
        """A spreadsheet makes 2301, or 2301.0, of 002301."""
        return _only(self._by_number.get(_without_zeros(typed))) if typed else None

    def with_name(self, typed: str) -> Student | None:
        """Nobody, if two students share the name."""
        return _only(self._by_name.get(_name_key(typed))) if _name_key(typed) else None

    def find(self, typed: str) -> Student | None:
        """Also by an ID that stands beside a name, or before the @ of an address."""
        inside = _id_in(typed[:MAX_LINE]).partition("@")[0]
        return self.with_id(typed) or self.with_number(typed) or self.with_name(typed) or self.with_id(inside)


def _only(students: list[Student] | None) -> Student | None:
    return students[0] if students and len(students) == 1 else None


def _without_zeros(typed: str) -> str:
    return plain(typed).lstrip("'0").removesuffix(".0")


def _name_key(name: str) -> str:
    """The same for "Ann Lee" and "LEE, Ann", and for 김민수 with a space or without."""
    words = re.findall(r"\w+", plain(name))
    return "".join(words) if re.fullmatch("[가-힣]+", "".join(words)) else " ".join(sorted(words))


def read_class_list(text: str) -> tuple[ClassList, list[str]]:
    """The students, and the lines that were passed over, such as a title or headings.

    >>> read_class_list("Student ID  Name\\n002301 Ann Lee\\nBo Kim (002302)")[0].students
    (Student(id='002301', name='Ann Lee'), Student(id='002302', name='Bo Kim'))
    """
    text = unicodedata.normalize("NFC", text).replace("\ufeff", "")
    text = _QUOTED_CELL.sub(lambda cell: " ".join(cell[0].split()), text)  # It may hold a line break.
    lines = _one_to_a_line([line for line in text.splitlines() if line.strip()])
    if len(lines) > MAX_STUDENTS + 10:
        raise InputError("class_too_large", limit=MAX_STUDENTS)
    if long_line := next((line for line in lines if len(line) > MAX_LINE), None):
        raise InputError("class_line_too_long", text=excerpt(long_line), limit=MAX_LINE)
    rows = _rows(lines)
    start = next((at + 1 for at, cells in enumerate(rows[:10]) if _is_heading(cells)), 0)
    header, body = rows[start - 1] if start else [], rows[start:]
    found = _under_headings(header, body) or _without_headings(body)
    students = [student if student and not _is_a_label(student) else None for student in found]
    passed_over = lines[:start] + [line for line, student in zip(lines[start:], students, strict=True) if not student]

    seen: set[str] = set()
    for student in filter(None, students):
        if plain(student.id) in seen:
            raise InputError("repeated_student", student=excerpt(student.id))
        seen.add(plain(student.id))
    return ClassList(filter(None, students)), [line.strip() for line in passed_over if re.search(r"\w", line)]


def _one_to_a_line(lines: list[str]) -> list[str]:
    """Students may also stand side by side: "007, 008, 009" or "007 Ann; 008 Bo"."""
    if len(lines) == 1:
        pieces = [piece for piece in re.split("[,;\t]", lines[0]) if piece.strip()]
        if len({bool(re.search("[0-9@]", piece)) for piece in pieces}) == 1 and not _is_heading(pieces):
            lines = pieces
    numbers = [re.findall(r"[^\s,;]+", line) for line in lines]
    # Numbers of different lengths on one line are more likely an ID beside a row's number or a mark.
    if all(word.isdecimal() for words in numbers for word in words) and (
        len(lines) == 1 or len({len(word) for words in numbers for word in words}) == 1
    ):
        return [word for words in numbers for word in words]
    return lines


def _rows(lines: list[str]) -> list[list[str]]:
    delimiter = max("\t|;,", key=lambda mark: sum(mark in line for line in lines))
    rows = (next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for line in lines)
    return [[cell.strip() for cell in cells] for cells in rows]


def _is_heading(cells: list[str]) -> bool:
    words = [word for cell in cells for word in cell.split()]
    has_an_id = bool(re.search(r"\d{3}|@", cells[0])) or any(word.isdecimal() for word in words)
    is_known = any(role_of(cell) in IDENTIFYING for cell in cells) or {"id", "name", "이름", "성명"} & set(
        map(plain, words)
    )
    return bool(is_known) and not has_an_id


def _is_a_label(student: Student) -> bool:
    """In "Total: 30", the number is no ID."""
    labels = [student.id, student.name] if len(student.id) < 4 else [student.id]
    return any(NO_STUDENT.fullmatch(plain(label)) for label in labels)


def _under_headings(header: list[str], rows: list[list[str]]) -> list[Student | None]:
    """Nothing, unless the headings stand over columns."""
    if len(header) < 2 or all(len(cells) < 2 for cells in rows):
        return []
    roles = list(map(role_of, header))
    rows = [cells + [""] * len(header) for cells in rows]
    names = name_columns(roles)
    columns = [at for role in IDENTIFYING[:-1] for at in range(len(roles)) if roles[at] == role and at not in names]
    column = next((at for at in columns if any(cells[at] for cells in rows)), None)
    if column is None:
        return []
    return [
        Student(cells[column], full_name([cells[at] for at in names])) if re.search(r"\w", cells[column]) else None
        for cells in rows
    ]


def _without_headings(rows: list[list[str]]) -> list[Student | None]:
    ids = [_id_in(" ".join(cells)) for cells in rows]
    mostly_numbered = 2 * sum(map(bool, ids)) >= len(ids)
    students: list[Student | None] = []
    for cells, found in zip(rows, ids, strict=True):
        first = next((cell for cell in cells if re.search(r"\w", cell)), "")
        if _OTHER_ID.fullmatch(first) and not re.search("[0-9]{4}", found.partition("@")[0].replace(first, "")):
            students.append(Student(first, _name_in(cells[cells.index(first) + 1 :])))
        elif found:
            students.append(Student(found, _name_in(cells)))
        elif first and not mostly_numbered:  # A list of names.
            students.append(Student(_name_in(cells)))
        else:
            students.append(None)
    return students


def _id_in(text: str) -> str:
    """The first long number, since a row's number or a year may come before it; failing that, an address."""
    words = [word.lstrip("./-") for word in _ID.findall(text)]
    return max(words, key=lambda word: 2.5 if "@" in word else min(sum(map(str.isdecimal, word)), 5), default="")


def _name_in(cells: list[str]) -> str:
    """The first cell of words. One word in Latin letters is half a name, and the next cell is the rest."""
    texts = [text for cell in cells if (text := _ID.sub(" ", cell).strip(_AROUND_A_NAME))]
    is_half = bool(texts) and " " not in texts[0] and not re.search("[가-힣]", texts[0])
    return full_name(texts[: 1 + is_half])
