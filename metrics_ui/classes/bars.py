"""A board as bars. They hold no name, so the projector shows them too."""

from collections import Counter
from collections.abc import Mapping

from metrics_classes.board import Board
from metrics_core.tools.homework.kinds.comparison import CHOICES, ComparisonQuestion, choice_in
from metrics_ui.homework import wording
from metrics_ui.i18n import t
from metrics_ui.scenes.kit.html import Child, Node, el

VERDICTS = ("right", "follows", "wrong", "held", "blank")
MOST_MISTAKES = 6


def _row(label: str, counts: Mapping[str, int], total: int, figure: str) -> list[Node]:
    shown = [verdict for verdict in VERDICTS if counts.get(verdict)]
    parts = [el(f"i.{verdict}", style=f"width:{100 * counts[verdict] / total:.1f}%") for verdict in shown]
    spoken = ", ".join(f"{t(f'classes.verdict_{verdict}')} {counts[verdict]}" for verdict in shown) or "0"
    return [el("span", label), el("span.bar", parts, role="img", aria_label=spoken, title=spoken), el("span", figure)]


def _steps(board: Board, number: int) -> list[list[Node]]:
    variants = board.homework.items[number].variants

    def label(step: str) -> str:
        return wording.step_name(next(one.sheet.steps[step] for one in variants if step in one.main_steps))

    return [
        _row(label(name), counts, total, f"{(counts['right'] + counts['follows']) / total:.0%}")
        for name, counts in board.verdicts(number).items()
        if (total := counts.total())
    ]


def _poll(board: Board, number: int, question: ComparisonQuestion) -> list[list[Node]]:
    attempts = [mark.attempts[0] for result in board.handed_in if (mark := result.marks[number]).attempts]
    votes = Counter(choice_in(attempt.work.written.get("higher", "")) for attempt in attempts)
    rows = []
    for choice in CHOICES:
        verdict, tick = ("right", " ✓") if choice == question.higher else ("wrong", "")
        rows.append(_row(choice + tick, {verdict: votes[choice]}, len(attempts), str(votes[choice])))
    return rows


def questions(board: Board) -> Child:
    parts: list[Child] = []
    for number, item in enumerate(board.homework.items):
        first, success = item.variants[0], board.success(number)
        rows = _poll(board, number, first) if isinstance(first, ComparisonQuestion) else _steps(board, number)
        mean = el("small", " ", t("classes.success", percent=round(100 * success))) if success is not None else None
        parts += [
            el("p", el("strong", f"Q{number + 1} · {wording.topic_name(first.topic)}"), mean),
            el("div.bars", rows),
        ]
    legend = [el("span", el(f"i.{verdict}"), t(f"classes.verdict_{verdict}")) for verdict in VERDICTS]
    return [*parts, el("div.legend", legend)]


def mistakes(board: Board) -> Node:
    most = board.mistakes[0].answers
    rows = [
        _row(wording.cause_name(mistake.cause), {"wrong": mistake.answers}, most, str(mistake.answers))
        for mistake in board.mistakes[:MOST_MISTAKES]
    ]
    return el("div.bars.wordy", rows)
