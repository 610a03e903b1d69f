"""Vectors drawn on a plane: arrows, and dots that move with their labels."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from metrics_core.support.arrays import Floats
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.story import Step

MARGIN_X, MARGIN_Y, HALF_LINE, DOT, MOST_LETTERS = 40, 22, 7.5, 5.0, 14
"""All measures are in sixteenths of the type size."""
ORIGIN = np.zeros(2)
_SIDES = [(0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1)]
_SPOTS = [(x, y, gap) for gap in range(7, 120, 16) for x, y in _SIDES]
"""Where a label may stand, the nearest first: a side of its dot, and how far off."""

Segment = tuple[Floats, Floats]
Box = tuple[float, float, float, float]
"""A centre, and how far it reaches across and down. For a line, that is the way to one of its ends."""


class Dot:
    def __init__(self, word: str, kind: str, ray: bool) -> None:
        word = word if len(word) <= MOST_LETTERS else word[: MOST_LETTERS - 1] + "…"
        self.half_width = 1 + sum(7.0 if ord(letter) > 0x10FF and letter.isalpha() else 3.6 for letter in word)
        self.has_ray, self.spot = ray, _SPOTS[0]
        lines = [el(f"path.{name}", d="M0 0L1 1") for name in ["leader", "ray"][: 1 + ray]]
        self.node = el(f"g.dot.moves.{kind}", lines, el("circle", r=4.5), el("text", word))


class Plane:
    """The given points fit it. Both axes have one scale, so that angles are true. `kind` is classes."""

    def __init__(self, points: Floats, label: str, size: tuple[int, int] = (340, 260)) -> None:
        self._width, self._height = width, height = size
        self._x, self._y = ((points.min(axis=0) + points.max(axis=0)) / 2).tolist()
        across, up = np.ptp(points, axis=0).tolist()
        self._scale = 1 / (max(across / (width - 2 * MARGIN_X), up / (height - 2 * MARGIN_Y)) or 1)
        box = {"viewBox": f"0 0 {width} {height}", "style": f"width:{width / 16}em"}
        self._lines, self._kept_clear = el("g"), list[Box]()
        self.node = el("svg.drawing.plane", self._lines, role="img", aria_label=label, **box)

    def place(self, point: Floats) -> tuple[float, float]:
        x, y = point.tolist()
        across, down = (x - self._x) * self._scale, (self._y - y) * self._scale
        return round(self._width / 2 + across, 1), round(self._height / 2 + down, 1)

    def axes(self) -> None:
        x, y = self.place(ORIGIN)
        self._lines.add(el("path.axis", d=f"M0 {y}H{self._width}M{x} 0V{self._height}"))

    def divide(self, left: str, right: str) -> Node:
        """A line down through the origin, with a name for each side."""
        x = self.place(ORIGIN)[0]
        self._kept_clear.append((x, self._height / 2, 1, self._height / 2))
        names = el("text.note.end", left, x=x - 8, y=-2), el("text.note.start", right, x=x + 8, y=-2)
        return self._drawn(el("g.line.dashed", el("path", d=f"M{x} 0V{self._height}"), names))

    def line(self, start: Floats, end: Floats, kind: str = "", arrow: bool = False) -> Node:
        (x0, y0), (x1, y1) = self.place(start), self.place(end)
        turn = f"translate({x1} {y1}) rotate({math.degrees(math.atan2(y1 - y0, x1 - x0)):.0f})"
        turn += f" scale({min(0.4 + math.hypot(x1 - x0, y1 - y0) / 70, 1):.2f})"
        head = el("path.head", d="M-16 -5.5L-4 0L-16 5.5Z", transform=turn) if arrow and (x0, y0) != (x1, y1) else None
        return self._drawn(el(f"g.line.{kind}", el("path", d=f"M{x0} {y0}L{x1} {y1}"), head))

    def angle(self, a: Floats, b: Floats, label: str) -> Node:
        """The smaller angle between two arrows from the origin."""
        (x, y), start = self.place(ORIGIN), math.atan2(a[1], a[0])
        turn = math.remainder(math.atan2(b[1], b[0]) - start, math.tau)

        def at(share: float, radius: float) -> tuple[float, float]:
            way = start + share * turn
            return round(x + radius * math.cos(way), 1), round(y - radius * math.sin(way), 1)

        (x0, y0), (x1, y1), (text_x, text_y) = at(0, 30), at(1, 30), at(0.5, 52 if abs(turn) > 0.6 else -24)
        wedge = el("path", d=f"M{x} {y}L{x0} {y0}A30 30 0 0 {int(turn < 0)} {x1} {y1}Z")
        return self._drawn(el("g.angle", wedge, el("text", label, x=text_x, y=text_y)))

    def dot(self, word: str, kind: str = "", ray: bool = False) -> Dot:
        """It stands wherever `send` last sent it. A `ray` ties it to the origin."""
        self.node.add((dot := Dot(word, kind, ray)).node)
        return dot

    def send(self, step: Step, dots: Sequence[Dot], points: Iterable[Floats], lines: Iterable[Segment] = ()) -> None:
        """At this step the dots glide here. Each label takes the nearest spot that is clear of the rest and the lines.

        One that has to stand further off is tied to its dot.
        """
        places, (x0, y0) = [self.place(point) for point in points], self.place(ORIGIN)
        taken = [*self._kept_clear, *((x, y, DOT, DOT) for x, y in places)]
        ends = [(*self.place(start), *self.place(end)) for start, end in lines]
        strokes = [((x1 + x2) / 2, (y1 + y2) / 2, (x2 - x1) / 2, (y2 - y1) / 2) for x1, y1, x2, y2 in ends]
        for dot, (x, y) in zip(dots, places, strict=True):
            spots = [dot.spot, *_SPOTS] if dot.spot in _SPOTS[: len(_SIDES)] else _SPOTS  # It keeps its side if it can.
            clear = (spot for spot in spots if self._is_clear(_label(dot, x, y, spot), taken, strokes))
            dot.spot = side_x, side_y, gap = next(clear, _SPOTS[0])
            taken.append(box := _label(dot, x, y, dot.spot))
            # CSS stretches a line by these, and cannot draw one that is stretched by exactly 0 either way.
            leader = (side_x * gap + 0.01, side_y * gap + 0.01) if gap > _SPOTS[0][2] else (0, 0)
            ray = {"ray_x": x0 - x + 0.01, "ray_y": y0 - y + 0.01} if dot.has_ray else {}
            step.move(dot.node, x=x, y=y, dx=box[0] - x, dy=box[1] - y, lx=leader[0], ly=leader[1], **ray)

    def _is_clear(self, label: Box, boxes: Sequence[Box], lines: Sequence[Box]) -> bool:
        x, y, across, down = label
        if not (across <= x <= self._width - across and down <= y <= self._height - down):
            return False
        if any(abs(x - a) < across + w and abs(y - b) < down + h for a, b, w, h in boxes):
            return False
        return not any(_crosses(line, (x, y, across + 2, down + 2)) for line in lines)

    def _drawn(self, node: Node) -> Node:
        self._lines.add(node)
        return node


def _label(dot: Dot, x: float, y: float, spot: tuple[int, int, int]) -> Box:
    side_x, side_y, gap = spot
    return x + side_x * (gap + dot.half_width), y + side_y * (gap + HALF_LINE), dot.half_width, HALF_LINE


def _crosses(line: Box, box: Box) -> bool:
    """They meet unless they are apart across, down, or at right angles to the line."""
    (x, y, run, rise), (box_x, box_y, across, down) = line, box
    return (
        abs(x - box_x) < across + abs(run)
        and abs(y - box_y) < down + abs(rise)
        and abs((x - box_x) * rise - (y - box_y) * run) < across * abs(rise) + down * abs(run)
    )
