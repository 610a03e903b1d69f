"""Vectors drawn as rows of numbers, and points drawn on a plane."""

from collections.abc import Iterable, Sequence

import numpy as np

from metrics_core.support.arrays import Floats
from metrics_ui.formats import decimal
from metrics_ui.scenes.kit.html import Node, el

MOST_COLUMNS = 6
PLANE_WIDTH, PLANE_HEIGHT, MARGIN = 440, 270, 44


def numbers(values: Iterable[float], places: int = 2, most: int = MOST_COLUMNS) -> Node:
    """A vector, each number shaded by its size. A long one shows its beginning."""
    shown = [float(value) for value in values]
    boxes = [el("span", decimal(value, places), style=f"--size:{min(abs(value), 1):.2f}") for value in shown[:most]]
    return el("span.vector", boxes, el("span", "…") if len(shown) > most else None)


class Plane:
    """Scaled so that the given points fit."""

    def __init__(self, points: Floats, label: str) -> None:
        self._low, self._span = points.min(axis=0), np.maximum(np.ptp(points, axis=0), 1e-9)
        self.node = el("svg.plane", viewBox=f"0 0 {PLANE_WIDTH} {PLANE_HEIGHT}", role="img", aria_label=label)

    def place(self, point: Floats) -> tuple[float, float]:
        x, y = (point - self._low) / self._span
        return round(MARGIN + x * (PLANE_WIDTH - 2 * MARGIN), 1), round(PLANE_HEIGHT - 16 - y * (PLANE_HEIGHT - 40), 1)

    def dots(self, points: Floats, words: Sequence[str]) -> list[Node]:
        """Each label takes the nearest place above or below its dot that no dot or earlier label has."""
        places = [self.place(point) for point in points]
        taken, nodes = [(x, y + 5, 4.0) for x, y in places], []
        for (x, y), word in zip(places, words, strict=True):
            half = sum(7.0 if ord(letter) > 0x2E7F else 3.7 for letter in word[:14])
            tries = (y + offset for far in range(0, 15 * len(words) * 3, 15) for offset in (-8 - far, 18 + far))
            label_y = next(
                (at for at in tries if all(abs(x - a) > half + c or abs(at - b) > 12.9 for a, b, c in taken)), y
            )
            taken.append((x, label_y, half))
            nodes.append(el("g.dot", el("circle", cx=x, cy=y, r=3.5), el("text", word[:14], x=x, y=round(label_y, 1))))
        return nodes

    def arrow(self, start: Floats, end: Floats) -> Node:
        (x0, y0), (x1, y1) = self.place(start), self.place(end)
        turn = f"translate({x1} {y1}) rotate({np.degrees(np.arctan2(y1 - y0, x1 - x0)):.0f})"
        return el("g.arrow", el("path", d=f"M{x0} {y0}L{x1} {y1}"), el("path", d="M-10 -5L0 0L-10 5", transform=turn))
