"""One file, opened as what it is: plain lines, or a table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from metrics_core.support.messages import InputError, Notice, notice
from metrics_core.tools.files.columns import holds_text, is_id, role_of, usual_columns
from metrics_core.tools.files.layouts import layout_of, records_of
from metrics_core.tools.files.tables import HEADER_WITHIN, SUFFIXES, Table, is_json, read_table, table_of
from metrics_core.tools.files.text import File
from metrics_core.tools.files.workbooks import is_workbook, unpacked

_CODE = r"(?a:(?P<id>(?=[\w.-]{0,200}\d)[\w.-]{1,200}))"
_ID_AND_TAB = re.compile(r"(?P<id>(?=\S*\d)\S+)\t(?P<text>[^\t]*)")
_ID_AND_SPACE = re.compile(rf"{_CODE}(?: (?P<text>.*))?"), re.compile(rf"(?P<text>.*?) ?\({_CODE}\)\s*")
"""As speech recognizers write: Kaldi puts the ID first, and sclite last, in brackets."""


@dataclass(frozen=True)
class Picks:
    """The columns to use where their names do not settle it: each by its name, or its number from 1."""

    candidates: Sequence[str | int] = ()
    references: Sequence[str | int] = ()
    sheet: str | None = None
    has_header: bool = True


@dataclass(frozen=True)
class Source:
    name: str
    content: Table | list[str]
    picks: Picks
    encoding: str | None
    """A workbook has none."""
    notices: Sequence[Notice]


def kind_of(file: File, alone: bool) -> str:
    """`grid`, which may have a header row, `json`, `lines`, or a layout. A file on its own has to hold both sides."""
    if is_workbook(file):
        return "grid"
    if layout := layout_of(file):
        return layout
    if is_json(file) and (alone or file.suffix in SUFFIXES or _names_columns(file.head.lstrip().partition("\n")[0])):
        return "json"
    lines = [line for line in file.head.split("\n") if line.strip()][:HEADER_WITHIN]
    if file.suffix in SUFFIXES or any(map(_names_columns, lines if alone else lines[:1])):
        return "grid"
    return "grid" if alone and all("\t" in line for line in lines) else "lines"


def _names_columns(line: str) -> bool:
    cells = [cell.strip(' "') for cell in re.split(r"[\t;,|{\[]|\":", line[:2_000])]
    return len({cell for cell in cells if role_of(cell) or is_id(cell) or holds_text(cell)}) > 1


def open_source(file: File, picks: Picks, alone: bool = False) -> Source:
    file = unpacked(file)
    kind, picked = kind_of(file, alone), list(map(str, (*picks.candidates, *picks.references)))
    names = {name.strip().lower() for name in picked if not name.isdecimal()}
    either_side = kind == "json" or not (alone or is_workbook(file))  # A sheet of notes may be headed "Summary".

    def is_known(cell: str) -> bool:
        return cell.strip().lower() in names or role_of(cell) is not None or (either_side and holds_text(cell))

    content: Table | list[str]
    notices = [] if is_workbook(file) else list(file.notices)
    if kind in ("grid", "json") or (kind == "lines" and alone and picked):
        content = read_table(file, is_known, sheet=picks.sheet, has_header=picks.has_header)
    elif kind != "lines":
        content = table_of(file.name, records_of(file, kind), layout=kind)
        has_outputs = picks.candidates or usual_columns(content, "candidate")
        if alone and not has_outputs and usual_columns(content, "reference"):
            raise InputError("only_references", name=file.name)
        notices.append(notice(f"read_as_{kind}", name=file.name, count=len(content.rows)))
    elif alone:
        raise InputError("add_references", name=file.name)
    else:
        content = _with_ids(file.name, file.lines)
        if isinstance(content, Table):
            notices.append(notice("read_with_ids", name=file.name))
    return Source(file.name, content, picks, None if is_workbook(file) else file.encoding_name, notices)


def _with_ids(name: str, lines: list[str]) -> Table | list[str]:
    """Lines that each have a code such as utt17 in the same place are a table. Any others stay lines."""
    filled = list(filter(str.strip, lines))
    for pattern in (_ID_AND_TAB, *_ID_AND_SPACE) if len(lines) > 1 else ():
        found = list(takewhile(bool, map(pattern.fullmatch, filled)))
        rows = [[match["id"], match["text"] or ""] for match in found if match]
        if rows and len(rows) == len(filled) and (pattern is _ID_AND_TAB or _are_codes([row[0] for row in rows])):
            return Table(name, ["id", "text"], rows, 1, layout="ids")
    return lines


def _are_codes(words: list[str]) -> bool:
    """With no tab to set them apart, they must be unlike the words of sentences: B2B, COVID-19, 1990s, 2024-03-01."""
    shapes = {re.sub(r"\d+", "0", word) for word in words}
    is_numbered = len(shapes) == 1 and all(re.search(r"^[a-z]{3}|\d{4}-\d{4}", word) for word in words)
    return len(set(words)) == len(words) > 1 and (is_numbered or all("_" in word for word in words))
