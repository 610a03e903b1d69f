"""What comes zipped: the cells of an XLSX workbook, as the text that Excel shows, and a table on its own."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from metrics_core.support.messages import InputError
from metrics_core.tools.files.text import MAX_BYTES, MAX_LINES, File

MAX_CELLS = 5_000_000

Sheet = dict[int, list[str]]
"""The rows with something in them, by their place from 0."""


def is_workbook(file: File) -> bool:
    return file.suffix in (".xlsx", ".xlsm", ".xls") or file.data.startswith(b"PK\x03\x04")


def unpacked(file: File) -> File:
    """The one file in a ZIP archive, which is how Google Forms gives its responses. Any other file is itself."""
    if file.suffix != ".zip":
        return file
    try:
        with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
            names = [name for name in archive.namelist() if not re.search(r"/$|^__MACOSX/|\.DS_Store$", name)]
            if len(names) == 1:
                with archive.open(names[0]) as member:
                    data = member.read(MAX_BYTES + 1)
    except Exception as error:  # Damage, a password or an unknown compression: each has an error of its own.
        raise InputError("bad_archive", name=file.name) from error
    if len(names) != 1:
        raise InputError("several_in_archive", name=file.name, count=len(names))
    return File(names[0], data)


def unpacked_size(file: File) -> int:
    """In bytes, without unpacking anything."""
    try:
        with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
            return sum(member.file_size for member in archive.infolist())
    except Exception:  # It is no archive, or a damaged one, which its reader will name.
        return len(file.data)


def read_sheets(file: File) -> dict[str, Sheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
            if unpacked_size(file) > MAX_BYTES:
                raise InputError("workbook_too_large", name=file.name, limit=MAX_BYTES // 2**20)
            parts = (name for name in archive.namelist() if name.startswith("xl/worksheets/"))
            has_formulas = any(re.search(rb"<(\w+:)?f[ >]", archive.read(name)) for name in parts)
        sheets = _sheets(file, computed=True)
        if has_formulas:
            # A formula that no spreadsheet has computed is text that happened to start with "=".
            for name, typed in _sheets(file, computed=False).items():
                for number, typed_row in typed.items():
                    both = zip_longest(sheets[name].get(number, ()), typed_row)
                    sheets[name][number] = [as_typed if cell is None else cell for cell, as_typed in both]
        return {
            name: {number: [cell or "" for cell in rows[number]] for number in sorted(rows)}
            for name, rows in sheets.items()
        }
    except InputError:
        raise
    except Exception as error:  # A damaged file fails in openpyxl with almost any kind of error.
        raise InputError("bad_workbook", name=file.name) from error


def _sheets(file: File, computed: bool) -> dict[str, dict[int, list[str | None]]]:
    """Formatting alone makes neither a row nor a cell."""
    import openpyxl

    sheets: dict[str, dict[int, list[str | None]]] = {}
    cells = 0
    with warnings.catch_warnings(action="ignore"):  # They are about styles and extensions.
        book: Any = openpyxl.load_workbook(io.BytesIO(file.data), read_only=True, data_only=computed)
        for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
            rows = sheets[sheet.title] = {}
            for number, stored in _stored_rows(book, sheet):
                shown = {cell.column: text for cell in stored if (text := _shown(cell)) is not None}
                if any(shown.values()):
                    cells += max(shown)
                    if cells > MAX_CELLS or number > MAX_LINES + 100:
                        raise InputError("too_many_cells", name=file.name, rows=MAX_LINES, limit=MAX_CELLS)
                    rows[number - 1] = list(map(shown.get, range(1, max(shown) + 1)))
    return sheets


def _stored_rows(book: Any, sheet: Any) -> Iterator[tuple[int, list[Any]]]:
    """As `iter_rows`, without its filling of gaps, which makes a million rows of a sheet with one far cell."""
    from openpyxl.cell.read_only import ReadOnlyCell
    from openpyxl.worksheet._reader import WorkSheetParser

    formats = book.epoch, book._date_formats, book._timedelta_formats
    with sheet._get_source() as source:
        for number, row in WorkSheetParser(source, sheet._shared_strings, book.data_only, *formats).parse():
            yield number, [ReadOnlyCell(sheet, **cell) for cell in row]


def _shown(cell: Any) -> str | None:
    value = cell.value
    if isinstance(value, str):
        # Excel writes a control character as _x000D_, which openpyxl leaves as it is.
        return re.sub("_x(00[01][0-9A-F])_", lambda found: chr(int(found[1], 16)), value) if "_x" in value else value
    if value is None:
        return "" if cell.data_type == "str" else None
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if not isinstance(value, int | float):
        return str(value)
    percent = "%" if cell.number_format.endswith("%") else ""
    exact = f"{value * (100 if percent else 1):.15g}"
    if layout := re.fullmatch(r"(0+)(?:\.(0+))?%?", cell.number_format):
        whole, _, decimals = exact.partition(".")
        decimals = decimals.ljust(len(layout[2] or ""), "0")  # Zeros are added as shown; no digit is rounded away.
        exact = exact if "e" in exact else whole.zfill(len(layout[1])) + "." * bool(decimals) + decimals
    return exact + percent
