"""Vectors drawn as rows of numbers."""

from collections.abc import Iterable

from metrics_ui.formats import decimal
from metrics_ui.scenes.kit.html import Node, el

MOST_COLUMNS = 6


def numbers(values: Iterable[float], places: int = 2, most: int = MOST_COLUMNS) -> Node:
    """A vector, each number shaded by its size. A long one shows its beginning."""
    shown = [float(value) for value in values]
    boxes = [el("span", decimal(value, places), style=f"--size:{min(abs(value), 1):.2f}") for value in shown[:most]]
    return el("span.vector", boxes, el("span", "…") if len(shown) > most else None)
