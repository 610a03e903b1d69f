"""Tables as files. Whatever a person typed stays text: no spreadsheet will run it as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from metrics_core.support.messages import InputError

Rows = Iterable[Sequence[Any]]
"""The header, then the data."""

XLSX_CELL_CHARACTERS, XLSX_ROWS = 32_767, 1_048_576


def to_csv(rows: Rows) -> bytes:
    """With a byte order mark, without which Excel garbles Hangul. A would-be formula gains a leading apostrophe."""

    def guarded(cell: object) -> object:
        if isinstance(cell, str) and re.fullmatch(r"(−[0-9]+|[−+][0-9]+\.[0-9]+)", cell):
            return cell.replace("−", "-")  # A spreadsheet does not know the typeset minus.
        return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell

    text = io.StringIO()
    csv.writer(text).writerows(map(guarded, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def to_xlsx(sheets: Mapping[str, Rows], text_columns: int = 0) -> bytes:
    """`text_columns` formats that many columns as text, so that Excel leaves a typed 3/5 or 007 alone."""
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


def to_markdown(table: Sequence[Sequence[str]]) -> str:
    rows = [[re.sub(r"([\\`*_\[\]<>|$&~])", r"\\\1", " ".join(cell.split())) for cell in row] for row in table]
    return "".join(f"| {' | '.join(row)} |\n" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]])


_LATEX = str.maketrans(
    {
        **{character: f"\\{character}" for character in "&%$#_{}"},
        **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"},
        **{"<": r"\textless{}", ">": r"\textgreater{}", "[": "{[}", "*": "{*}", "−": "$-$", "×": r"$\times$"},
        **{"∅": r"$\emptyset$", "∞": r"$\infty$", "Σ": r"$\Sigma$", "≈": r"$\approx$", "⁻": "${}^{-}$", "ₙ": "${}_n$"},
        **{"σ": r"$\sigma$", "∂": r"$\partial$", "∝": r"$\propto$", "′": "$'$", "→": r"$\to$", "·": r"$\cdot$"},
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


def to_latex(table: Sequence[Sequence[str]]) -> str:
    head, *body = (" & ".join(" ".join(cell.split()).translate(_LATEX) for cell in row) + " \\\\\n" for row in table)
    return (
        f"\\begin{{tabular}}{{l{'c' * (max(map(len, table)) - 1)}}}\n{head}\\hline\n{''.join(body)}\\end{{tabular}}\n"
    )
