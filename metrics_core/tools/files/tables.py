"""CSV, TSV, XLSX and JSON Lines as rows of text. No cell is ever turned into a number or a missing value."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from metrics_core.support.messages import InputError, excerpt
from metrics_core.tools.files.text import MAX_BYTES, MAX_LINES, File, split_lines
from metrics_core.tools.files.workbooks import Sheet, is_workbook, read_sheets, unpacked

JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", *JSON_SUFFIXES)
DELIMITERS = ("\t", ";", ",", "|")
HEADER_WITHIN = 30
MAX_COLUMNS = 2_000
MAX_TABLE_CELLS = 20_000_000
"""Empty ones count. In text, so does every delimiter, since the cells must be counted before they are made."""
PLACES_OF_A_LIST = 3
"""A list or an object in JSON takes the room of this many cells."""
UNNAMED_COLUMNS = 50
"""In a workbook, a cell further than this to the right of the first rows is a stray."""
_LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")
_QUOTED = re.compile(r'"(?:[^"]|"")*"')

IsKnown = Callable[[str], object]
"""Whether a cell is a column name that the caller is looking for."""


@dataclass(frozen=True)
class Table:
    name: str
    header: list[str]
    rows: list[list[str]]
    """Each as wide as the header. Empty ones are kept."""
    first_row: int
    """The number that a spreadsheet gives to rows[0]."""
    sheet: str | None = None
    layout: str | None = None
    """What the file was, if not rows and columns."""

    def column(self, index: int) -> list[str]:
        return [row[index] for row in self.rows]

    def listing(self, columns: Sequence[int] = ()) -> str:
        """For a message: these columns, or the first few, by number and name."""
        shown = (columns or range(len(self.header)))[:12]
        return ", ".join(f"{at + 1} “{excerpt(self.header[at], 24)}”" for at in shown)

    def index_of(self, column: str | int) -> int:
        """Of the column with this name or, from 1, this number."""
        names = [name.lower() for name in self.header]
        if isinstance(column, str) and column.strip().lower() in names:
            return names.index(column.strip().lower())
        if str(column) in map(str, range(1, len(names) + 1)):
            return int(column) - 1
        raise InputError("no_such_column", name=self.name, column=excerpt(column), columns=self.listing())


def read_table(file: File, is_known: IsKnown, *, sheet: str | None = None, has_header: bool = True) -> Table:
    """The header is the row with the most known names. Whatever stands above it is a title."""
    file, is_delimited = unpacked(file), False
    if is_workbook(file):
        filled = _chosen_sheet(file, read_sheets(file), is_known, sheet)
        grid: list[list[str]] = [[]] * (max(filled, default=-1) + 1)
        for number, row in filled.items():
            grid[number] = row
    elif is_json(file):
        return _json_table(file, is_known)
    else:
        grid, is_delimited = _delimited(file, is_known), True
    if not _first_rows(grid):
        raise InputError("empty_file", name=file.name)

    at = _header_row(grid, is_known).at if has_header else -1
    body = grid[at + 1 :]
    if is_delimited:
        width = len(grid[at]) if has_header else max(map(_width, grid))
    else:
        top = _first_rows(grid)[0][0]
        reach = max(map(_width, grid[top : max(top + HEADER_WITHIN, at + 1)])) + UNNAMED_COLUMNS
        width = max(_width(row[:reach]) for row in grid if row)
    _refuse_size(file.name, sum(map(bool, body)), width)
    blank = [""] * width
    for number, row in enumerate(body, at + 2):
        if is_delimited and len(row) > width and _width(row) > width:
            raise InputError("ragged_row", name=file.name, row=number, cells=_width(row), columns=width)
        if len(row) != width:
            body[number - at - 2] = (row + blank)[:width] if row else blank
    header = ([cell.strip() for cell in grid[at]] if has_header else []) + [""] * width
    return Table(file.name, header[:width], body, at + 2, sheet)


def _refuse_size(name: str, rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError("too_many_columns", name=name, limit=MAX_COLUMNS)
    _refuse_cells(name, rows, rows * columns)


def _refuse_cells(name: str, rows: int, cells: int) -> None:
    if rows > MAX_LINES + 100 or cells > MAX_TABLE_CELLS:
        raise InputError("too_many_cells", name=name, rows=MAX_LINES, limit=MAX_TABLE_CELLS)


def is_json(file: File) -> bool:
    return file.suffix in JSON_SUFFIXES or bool(re.match(r'\s*+(?:```\w*\s*+)?\[?\s*+\{\s*"', file.head))


def _unfenced(file: File) -> str:
    """A table copied out of Markdown may still be between its two ``` lines."""
    fenced = re.fullmatch(r"\s*```\w*(\r?\n.*)```\s*", file.text, re.DOTALL)
    return fenced[1] if fenced else file.text


def _width(row: Sequence[str]) -> int:
    return next((len(row) - back for back, cell in enumerate(reversed(row)) if cell.strip()), 0)


class _Heading(NamedTuple):
    """A row, and how much it looks like a header."""

    at: int
    known_names: int
    filled_cells: int


def _first_rows(grid: Iterable[Sequence[str]]) -> list[tuple[int, Sequence[str]]]:
    """Those with something in them, each with its place."""
    return list(islice(((at, row) for at, row in enumerate(grid) if row and _width(row)), HEADER_WITHIN))


def _header_row(grid: Iterable[Sequence[str]], is_known: IsKnown) -> _Heading:
    rows = [
        _Heading(at, sum(1 for cell in row if is_known(cell)), sum(1 for cell in row if cell.strip()))
        for at, row in _first_rows(grid)
    ]
    # The earliest of the best, since a row of data may be wider than its header, or repeat a name from it.
    return max(rows, key=lambda row: (row.known_names, min(row.filled_cells, 2)), default=_Heading(0, 0, 0))


def _chosen_sheet(file: File, sheets: dict[str, Sheet], is_known: IsKnown, wanted: str | None) -> Sheet:
    if wanted in sheets:
        return sheets[wanted]
    headers = {name: _header_row(rows.values(), is_known) for name, rows in sheets.items()}
    fitting = [name for name in sheets if headers[name].known_names]
    fitting = fitting or [name for name in sheets if headers[name].filled_cells]
    if wanted or len(fitting) > 1:
        raise InputError("which_sheet", name=file.name, sheets=", ".join(sheets), choices=list(sheets))
    return sheets[fitting[0]] if fitting else {}


def _delimited(file: File, is_known: IsKnown) -> list[list[str]]:
    text = _unfenced(file)
    start = text.lstrip("\r\n")[:100_000]
    csv.field_size_limit(MAX_BYTES)

    def merit(delimiter: str) -> tuple[int, bool, bool]:
        head = [row for _, row in _first_rows(_rows(start, delimiter))]
        header = _header_row(head, is_known)
        return header.known_names, header.filled_cells > 1, len({len(row) for row in head if len(row) > 1}) == 1

    usual = "\t" if file.suffix == ".tsv" else ","
    delimiter = max((usual, *DELIMITERS), key=merit)
    _refuse_cells(file.name, text.count("\r") - text.count("\r\n"), text.count(delimiter))
    if delimiter == "\t" and (plain := _unquoted_tsv(text)):
        return plain
    rows: list[list[str]] = []
    try:
        rows.extend(_rows(text, delimiter, strict=True))
    except csv.Error:
        raise InputError("bad_quotes", name=file.name, row=len(rows) + 1) from None
    return rows


def _rows(text: str, delimiter: str, strict: bool = False) -> Iterable[list[str]]:
    lines = (line[0] for line in _LINE.finditer(text))  # A StringIO would copy the text, at four bytes a character.
    return csv.reader(lines, delimiter=delimiter, strict=strict, skipinitialspace=True)


def _unquoted_tsv(text: str) -> list[list[str]] | None:
    """Scripts write TSV with no quoting, so that a quotation mark is part of the text. Spreadsheets quote."""
    rows = [line.split("\t") for line in split_lines(text)]
    marked = [cell for row in rows for cell in row if '"' in cell]
    if all(_QUOTED.fullmatch(cell) for cell in marked):
        header_quoted = next((row[0] for row in rows if len(row) > 1), "").startswith('"')
        return None if marked and (header_quoted or all(re.search('[",]', cell[1:-1]) for cell in marked)) else rows
    try:
        quoted = list(_rows(text, "\t", strict=True))
    except csv.Error:
        return rows
    # A cell may hold a line break or a tab only if it was quoted, and then the plain rows come out uneven.
    uneven = len({len(row) for row in rows if len(row) > 1}) > 1 or any(len(row) == 1 and '"' in row[0] for row in rows)
    return None if uneven and len({len(row) for row in quoted if len(row) > 1}) == 1 else rows


def _json_table(file: File, is_known: IsKnown) -> Table:
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, strict=False)
    text, skip = _unfenced(file), re.compile(r"\s*").match
    _refuse_cells(file.name, 0, text.count(",") + PLACES_OF_A_LIST * (text.count("{") + text.count("[")))
    records: list[Any] = []
    at = 0
    try:
        while (at := skip(text, at).end()) < len(text):  # type: ignore[union-attr]
            value, at = decoder.raw_decode(text, at)
            records += value if isinstance(value, list) else [value]
    except (ValueError, RecursionError) as error:
        raise InputError(
            "bad_json", name=file.name, line=getattr(error, "lineno", text.count("\n", 0, at) + 1)
        ) from None
    if not records:
        raise InputError("empty_file", name=file.name)
    if len(records) == 1 and isinstance(records[0], dict):
        records = _unwrapped(records[0], is_known)
    _refuse_cells(file.name, len(records), 0)
    return table_of(file.name, [_flattened(file, number, record) for number, record in enumerate(records, 1)], "json")


def _unwrapped(whole: dict[str, Any], is_known: IsKnown) -> list[Any]:
    """A file that is one object may hold its records in a list among other things, or have a list for each column."""
    lists = [value for value in whole.values() if isinstance(value, list)]
    inner = [found for found in lists if found and isinstance(found[0], dict) and any(map(is_known, found[0]))]
    if len(inner) == 1 and sum(1 for key in whole if is_known(key)) < 2:
        return inner[0]
    if len(lists) == len(whole) and len(set(map(len, lists))) == 1 and any(lists):
        return [dict(zip(whole, row, strict=True)) for row in zip(*lists, strict=True)]
    return [whole]


def table_of(name: str, records: Sequence[dict[str, str]], layout: str) -> Table:
    header = list(dict.fromkeys(key for record in records for key in record))
    _refuse_size(name, len(records), len(header))
    return Table(name, header, [[record.get(key, "") for key in header] for record in records], 1, layout=layout)


def _flattened(file: File, number: int, record: object) -> dict[str, str]:
    if not isinstance(record, dict):
        raise InputError("not_a_record", name=file.name, row=number, value=excerpt(record))
    return {
        key.strip().lower(): value
        if isinstance(value, str)
        else ""
        if value is None
        else json.dumps(value, ensure_ascii=False)
        for key, value in record.items()
    }
