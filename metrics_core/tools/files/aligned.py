"""Systems' outputs and their references, lined up from text files or from the columns of a table."""

import ast
import json
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import compress, count
from pathlib import Path

from metrics_core.support.messages import InputError, excerpt
from metrics_core.support.rules import listed
from metrics_core.tools.files.tables import SUFFIXES, Table, read_table
from metrics_core.tools.files.text import MAX_LINES, File
from metrics_core.tools.files.workbooks import is_workbook

MAX_SYSTEMS = 12
_NAMES = {
    "candidate": "candidate|cand|hypothesis|hypotheses|hyp|prediction|predicted|pred|후보|예측|가설",
    # These name other things too, so they count only where no column has one of the names above.
    "perhaps candidate": "(?:system|model)?[ _-]?output|system|sys|translation|generated|mt|출력|번역|시스템",
    "reference": "reference|ref|target|tgt|gold|ground[ _-]?truth|참조|정답",
}
_ENDING = (
    r"s?(?:[ _-]?(?:text|sentence|summary|translation|문장|번역|요약|문))?(?:[ _.-]?\d+|[ _.-][a-z]|(?<=[가-힣])[a-z])?"
)
_STRUCTURE = re.compile(r"""[\[{]\s*(?:['"\[{].*)?[\]}]""", re.DOTALL)
_LOOKS_LIKE_A_REFERENCE = re.compile(r"(?:ref|reference|참조)[ _-](?!(?:id|no|len|length|score|lang|url)$).+")


@dataclass(frozen=True)
class Picks:
    """The columns to use where their names do not settle it: each by its name, or its number from 1."""

    candidates: Sequence[str | int] = ()
    references: Sequence[str | int] = ()
    sheet: str | None = None
    has_header: bool = True


@dataclass(frozen=True)
class Aligned:
    systems: dict[str, list[str]]
    references: dict[str, list[str]]
    line_numbers: Sequence[int]
    """Where each line stands in its file."""

    @property
    def references_by_line(self) -> Sequence[str | tuple[str, ...]]:
        columns = list(self.references.values())
        return columns[0] if len(columns) == 1 else list(zip(*columns, strict=True))

    def pair(self, system: str, index: int) -> tuple[str, list[str]]:
        return self.systems[system][index], [column[index] for column in self.references.values()]


def role_of(column_name: str) -> str | None:
    """
    >>> [role_of(name) for name in ["Hypothesis", "reference2", "참조 문장", "reference_id"]]
    ['candidate', 'reference', 'reference', None]
    """
    name = unicodedata.normalize("NFKC", column_name[:80]).strip().lower()
    return next((role for role, names in _NAMES.items() if re.fullmatch(f"(?:{names}){_ENDING}", name)), None)


def align(
    systems: Mapping[str, list[str]], references: Mapping[str, list[str]], first_line: int = 1, limit: int = MAX_LINES
) -> Aligned:
    """Refuses unequal lengths. Only a line that is blank in every file is passed over."""
    if len(systems) > MAX_SYSTEMS or len(references) > MAX_SYSTEMS:
        raise InputError("too_many_systems", limit=MAX_SYSTEMS)
    columns = [*systems.items(), *references.items()]
    shortest_name, shortest = min(columns, key=lambda column: len(column[1]))
    for name, lines in columns:
        if any(line.strip() for line in lines[len(shortest) :]):
            raise InputError(
                "unequal_files", name=name, lines=len(lines), other=shortest_name, other_lines=len(shortest)
            )
    filled = zip(*(map(bool, map(str.strip, lines)) for _, lines in columns), strict=False)
    kept = list(compress(count(), map(any, filled)))
    if not kept:
        raise InputError("empty_file", name=shortest_name)
    if len(kept) > limit:
        raise InputError("too_many_lines", name=shortest_name, lines=len(kept), limit=limit)

    def only_kept(side: Mapping[str, list[str]]) -> dict[str, list[str]]:
        return {name: [lines[at] for at in kept] for name, lines in side.items()}

    return Aligned(only_kept(systems), only_kept(references), [first_line + at for at in kept])


def open_table(file: File, picks: Picks) -> Table:
    picked = {name.strip().lower() for name in map(str, (*picks.candidates, *picks.references)) if not name.isdecimal()}
    is_known = partial(_is_known, picked)
    return read_table(file, is_known, sheet=picks.sheet, has_header=picks.has_header)


def _is_known(picked: set[str], cell: str) -> bool:
    return cell.strip().lower() in picked or role_of(cell) is not None


def usual_columns(table: Table, role: str) -> list[int]:
    roles = list(map(role_of, table.header))
    for wanted in (role, f"perhaps {role}"):
        if found := [index for index, name in enumerate(roles) if name == wanted]:
            return found
    return []


def from_table(table: Table, picks: Picks, limit: int = MAX_LINES) -> Aligned:
    sides = _columns(table, "candidate", picks.candidates), _columns(table, "reference", picks.references)
    if not any(cell.strip() for row in table.rows for cell in row):
        raise InputError("empty_file", name=table.name)
    return align(*sides, table.first_row, limit)


def read_aligned(systems: Sequence[File], references: Sequence[File], picks: Picks, limit: int = MAX_LINES) -> Aligned:
    """With no reference files, the one system file is a table that holds both sides."""
    if not references:
        if len(systems) > 1:
            raise InputError("no_reference")
        return from_table(open_table(systems[0], picks), picks, limit)
    sides: list[dict[str, list[str]]] = [{}, {}]
    roles = (("candidate", systems, picks.candidates), ("reference", references, picks.references))
    for side, (role, files, picked) in zip(sides, roles, strict=True):
        for file in files:
            if file.suffix in SUFFIXES or is_workbook(file):
                for column, lines in _columns(open_table(file, picks), role, picked).items():
                    side[_unused(f"{file.name}: {column}", side)] = lines
            else:
                side[_unused(file.name, side)] = file.lines
    return align(sides[0], sides[1], limit=limit)


def read_test_set(
    systems: Sequence[str | Path],
    references: Sequence[str | Path] = (),
    *,
    candidate_columns: Sequence[str | int] = (),
    reference_columns: Sequence[str | int] = (),
    sheet: str | None = None,
    has_header: bool = True,
) -> Aligned:
    """Reads files as the page and the command do. A column is given by its name, or by its number from 1."""
    outputs, wanted = listed("systems", systems), listed("references", references)
    if not outputs:
        raise InputError("no_candidates")
    columns = listed("candidate_columns", candidate_columns), listed("reference_columns", reference_columns)
    return read_aligned(list(map(File.at, outputs)), list(map(File.at, wanted)), Picks(*columns, sheet, has_header))


def _columns(table: Table, role: str, picked: Sequence[str | int]) -> dict[str, list[str]]:
    names = [name.lower() for name in table.header]
    indices = [] if picked else usual_columns(table, role)
    for index, name in enumerate(names if role == "reference" and not picked else ()):
        if index not in indices and _LOOKS_LIKE_A_REFERENCE.fullmatch(name):
            raise InputError("doubtful_column", name=table.name, column=excerpt(name), columns=table.listing())
    indices += map(table.index_of, picked)
    if not indices:
        raise InputError(f"which_{role}_column", name=table.name, columns=table.listing())
    columns: dict[str, list[str]] = {}
    for index in indices:
        name = table.header[index] or f"#{index + 1}"
        for lines in _unpacked(table, index, role):
            columns[_unused(name, columns)] = lines
    return columns


def _unpacked(table: Table, index: int, role: str) -> list[list[str]]:
    """A column whose every cell is a list, as JSON and pandas write several references, is several columns."""
    cells = table.column(index)
    if not any(cells) or not all(_STRUCTURE.fullmatch(cell) for cell in cells if cell):
        return [cells]
    try:
        lists = [json.loads(cell) if table.is_json and cell else ast.literal_eval(cell or "[]") for cell in cells]
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return [cells]
    flat = all(isinstance(texts, list) and all(isinstance(text, str | None) for text in texts) for texts in lists)
    most = max(map(len, lists)) if flat else 0
    tokenized = most > 2 and not any(" " in (text or "") for texts in lists for text in texts)
    if not most or tokenized or most > (MAX_SYSTEMS if role == "reference" else 1):
        raise InputError(
            "structured_cells", name=table.name, column=table.header[index], example=excerpt(max(cells, key=bool))
        )
    return [[(texts[at] or "") if at < len(texts) else "" for texts in lists] for at in range(most)]


def _unused(name: str, taken: Mapping[str, object]) -> str:
    return f"{name} ({len(taken) + 1})" if name in taken else name
