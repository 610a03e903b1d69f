"""Tables as files. Whatever a person typed stays text: no spreadsheet will run it as a formula."""

import csv
import io
import re
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from metrics_core.support.messages import InputError

Rows = Iterable[Sequence[Any]]
"""The header, then the data."""
Labelled = Sequence[tuple[str, Sequence[Sequence[str]]]]
"""Tables of text, each with its label."""

XLSX_CELL_CHARACTERS, XLSX_ROWS = 32_767, 1_048_576

_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−", "0123456789--")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_TAKEN_FOR_A_DATE = re.compile(
    rf"\d{{1,4}}(?: ?[-/:] ?\d\d?)(?:[-/:]\d{{1,4}})?|{_MONTH}[-/ ]\d{{1,4}}|\d\d?[-/ ]{_MONTH}", re.IGNORECASE
)


def _as_typed(text: str) -> str | None:
    """A typeset number as a spreadsheet knows it.

    >>> [_as_typed(text) for text in ["−0.25", "7.48×10⁻¹⁶", "+0.5", "007", "+82"]]
    ['-0.25', '7.48e-16', '+0.5', None, None]
    """
    if re.fullmatch(r"(?:−?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?|\+[0-9]+\.[0-9]+)(?:×10⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,2})?", text):
        return text.replace("×10", "e").translate(_RAISED)
    return None


def _guarded(cell: object) -> object:
    """CSV has no types, so a spreadsheet would run =1+1 and make 5 March of 3/5."""
    if not isinstance(cell, str) or not (text := cell.strip()):
        return cell
    if re.fullmatch("[0-9]+/[0-9]+", text):
        return text.replace("/", "⁄")  # The fraction slash reads the same, and is in no date.
    is_misread = text.startswith(("=", "+", "-", "@")) or _TAKEN_FOR_A_DATE.fullmatch(text)
    return _as_typed(cell) or (f"'{cell}" if is_misread else cell)


def to_csv(rows: Rows) -> bytes:
    """With a byte order mark, without which Excel garbles Hangul."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_guarded, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def to_xlsx(sheets: Mapping[str, Rows], text_columns: int = 0) -> bytes:
    """`text_columns` formats that many columns as text, so that Excel leaves a typed 3/5 or 007 alone."""
    from xlsxwriter.exceptions import FileCreateError

    try:
        return _workbook(sheets, text_columns)
    except (OSError, FileCreateError) as error:  # Its rows go through temporary files.
        raise InputError("no_room_for_xlsx", folder=tempfile.gettempdir()) from error


def _workbook(sheets: Mapping[str, Rows], text_columns: int) -> bytes:
    import xlsxwriter

    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"constant_memory": True, "nan_inf_to_errors": True}) as book:
        bold, text = book.add_format({"bold": True}), book.add_format({"num_format": "@"})
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            sheet.set_column(0, max(text_columns - 1, 30), 16, text if text_columns else None)
            for number, row in enumerate(rows):
                for column, cell in enumerate(row):
                    if not isinstance(cell, str):
                        failed = sheet.write(number, column, cell)
                    else:
                        failed = cell and sheet.write_string(number, column, cell, None if number else bold)
                    if failed:
                        raise InputError(
                            "too_large_for_xlsx", row=number + 1, characters=XLSX_CELL_CHARACTERS, rows=XLSX_ROWS
                        )
    return data.getvalue()


def _markdown_text(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|$&~#])", r"\\\1", " ".join(text.split()))


def to_markdown(table: Sequence[Sequence[str]]) -> str:
    rows = [list(map(_markdown_text, row)) for row in table]
    return "".join(f"| {' | '.join(row)} |\n" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]])


_GREEK_NAMES = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho varsigma sigma tau upsilon "
    "varphi chi psi omega epsilon phi vartheta mu Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
)
_GREEK = zip("αβγδεζηθικλμνξπρςστυφχψωϵϕϑµΓΔΘΛΞΠΣΥΦΨΩ", _GREEK_NAMES.split(), strict=True)
_LATEX = str.maketrans(
    {
        **{letter: f"$\\{name}$" for letter, name in _GREEK},
        **dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True)),  # These look Latin, so LaTeX has no commands.
        **{character: f"\\{character}" for character in "&%$#_{}"},
        **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"},
        **{"<": r"\textless{}", ">": r"\textgreater{}", "[": "{[}", "*": "{*}", "−": "$-$", "×": r"$\times$"},
        **{"∅": r"$\emptyset$", "∞": r"$\infty$", "≈": r"$\approx$", "⁻": "${}^{-}$", "ₙ": "${}_n$"},
        "↓": r"$\downarrow$",
        **{"∂": r"$\partial$", "∝": r"$\propto$", "′": "$'$", "→": r"$\to$", "·": r"$\cdot$"},
        **{
            "✓": r"$\surd$",
            "✗": r"$\times$",
            "←": r"$\gets$",
            "…": r"\ldots{}",
            "–": "--",
            "’": "'",
            "“": "``",
            "”": "''",
        },
        **{mark: f"${{}}_{digit}$" for digit, mark in enumerate("₀₁₂₃₄₅₆₇₈₉")},
        **{mark: f"${{}}^{digit}$" for digit, mark in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")},
    }
)


def _latex_text(text: str) -> str:
    return " ".join(text.split()).translate(_LATEX)


def to_latex(table: Sequence[Sequence[str]]) -> str:
    head, *body = (" & ".join(map(_latex_text, row)) + " \\\\\n" for row in table)
    return (
        f"\\begin{{tabular}}{{l{'c' * (max(map(len, table)) - 1)}}}\n{head}\\hline\n{''.join(body)}\\end{{tabular}}\n"
    )


def _one_below_another(title: str, tables: Labelled) -> list[Sequence[str]]:
    return [[title], *(row for label, table in tables for row in [[], [label], *table])]


def csv_document(title: str, tables: Labelled) -> bytes:
    return to_csv(_one_below_another(title, tables))


def xlsx_document(title: str, tables: Labelled) -> bytes:
    """Numbers are numbers, and a fraction stays as it was written. The first column names its row, so it is text."""
    rows = _one_below_another(title, tables)
    typed = ([*row[:1], *(float(n) if (n := _as_typed(cell)) else cell for cell in row[1:])] for row in rows)
    return to_xlsx({"working": typed})


def markdown_document(title: str, tables: Labelled) -> bytes:
    sections = (f"\n## {_markdown_text(label)}\n\n{to_markdown(table)}" for label, table in tables)
    return f"# {_markdown_text(title)}\n{''.join(sections)}".encode()


def latex_document(title: str, tables: Labelled) -> bytes:
    """To be put inside a document. Its first line says what the preamble needs."""
    sections = (f"\n\\subsection*{{{_latex_text(label)}}}\n{to_latex(table)}" for label, table in tables)
    body = f"\\section*{{{_latex_text(title)}}}\n{''.join(sections)}"
    needs = "% 한글을 쓰려면 / For Hangul: \\usepackage{kotex}\n" if re.search("[가-힣ㄱ-ㅣᄀ-ᇿ]", body) else ""
    return (needs + body).encode()


DOCUMENTS = {
    "XLSX": ("xlsx", xlsx_document),
    "CSV": ("csv", csv_document),
    "Markdown": ("md", markdown_document),
    "LaTeX": ("tex", latex_document),
}
"""By name: the file's suffix, and what writes it."""
