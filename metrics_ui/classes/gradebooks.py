"""A class's marks as a workbook, and as the CSV that Moodle or Canvas imports. A blank is no mark, as against 0."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from typing import Any

from metrics_classes.board import Board
from metrics_classes.records import Member
from metrics_classes.results import Mark, Result
from metrics_ui.classes.words import told_apart
from metrics_ui.exports import to_xlsx
from metrics_ui.i18n import t

Rows = list[list[Any]]


def _total(result: Result) -> float | None:
    return round(result.total, 3) if result.has_mark else None


def _points(mark: Mark) -> float | None:
    return round(mark.points, 3) if mark.best or (mark.override and mark.override.share is not None) else None


def columns(board: Board) -> dict[str, list[Any]]:
    """For one piece of homework, with a cell for each student."""
    homework, results = board.homework, board.results

    def handed_in(result: Result) -> str:
        if not result.is_online:
            return t("classes.on_paper") if result.receipts else ""
        return f"{homework.local(result.receipts[-1].at):%Y-%m-%d %H:%M}"

    overall: dict[str, list[Any]] = {
        t("papers.total", points=float(homework.points)): list(map(_total, results)),
        t("classes.handed_in"): list(map(handed_in, results)),
        t("classes.late"): [t("classes.late") if result.is_late else "" for result in results],
        t("classes.tab_settle"): [sum(len(mark.held) for mark in result.marks) or None for result in results],
    }
    return overall | {
        f"Q{number + 1}": [_points(result.marks[number]) for result in results] for number in range(len(homework.items))
    }


def _comments(result: Result) -> str:
    return "\n".join(
        f"Q{number}: {decision.comment}"
        for number, mark in enumerate(result.marks, 1)
        for decision in [*(mark.best.settled.values() if mark.best else ()), mark.override]
        if decision and decision.comment
    )


def _totals(boards: Sequence[Board]) -> Iterator[tuple[Member, list[float | None]]]:
    by_student = [{result.student.id: _total(result) for result in board.results} for board in boards]
    for result in boards[0].results:
        yield result.student, [totals.get(result.student.id) for totals in by_student]


def _sum(marks: Sequence[float | None]) -> float | None:
    given = [mark for mark in marks if mark is not None]
    return sum(given) if given else None


def _titles(boards: Sequence[Board]) -> list[str]:
    return told_apart([board.homework.title for board in boards])


def xlsx(boards: Sequence[Board]) -> bytes:
    people = [t("papers.student"), t("papers.name")]
    total = t("papers.total", points=float(sum(board.homework.points for board in boards)))
    rows: Rows = [[s.number, s.name, *marks, _sum(marks)] for s, marks in _totals(boards)]
    sheets: dict[str, Rows] = {"marks": [[*people, *_titles(boards), total], *rows]}
    for number, board in enumerate(boards, 1):
        own = columns(board) | {t("classes.comment"): list(map(_comments, board.results))}
        rows = [
            [r.student.number, r.student.name, *cells] for r, *cells in zip(board.results, *own.values(), strict=True)
        ]
        name = re.sub(r"[\W_]+", " ", f"{number} {board.homework.title}")[:31].strip()  # All that Excel allows.
        sheets[name] = [[*people, *own], *rows]
    return to_xlsx(sheets)


def _for_import(rows: Rows) -> bytes:
    """An ID must match letter for letter, so only what a spreadsheet would run as a formula is guarded."""
    text = io.StringIO()
    guarded = ([re.sub("^(?=[=+@-])", "'", cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(text).writerows(guarded)
    return text.getvalue().encode()


def moodle(boards: Sequence[Board]) -> bytes:
    rows: Rows = [[student.number, *marks] for student, marks in _totals(boards)]
    key = "Email address" if all("@" in row[0] for row in rows) else "ID number"
    return _for_import([[key, *_titles(boards)], *rows])


def canvas(boards: Sequence[Board]) -> bytes:
    # Canvas drops a column whose title has such words in it.
    titles = [re.sub(r"(Current|Final) (Score|Grade|Points)", r"\1-\2", title) for title in _titles(boards)]
    header: Rows = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *titles],
        ["Points Possible", "", "", "", "", *(board.homework.points for board in boards)],
    ]
    rows: Rows = []
    for student, marks in _totals(boards):
        ids = ["", student.number] if "@" in student.number else [student.number, ""]
        rows.append([student.name or student.number, "", *ids, "", *marks])
    return _for_import(header + rows)
