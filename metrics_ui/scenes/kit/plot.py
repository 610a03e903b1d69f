"""A chart inside a scene: axes, curves, bars, and points that move from step to step."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from metrics_ui.formats import number
from metrics_ui.scenes.kit.html import Node, Written, el
from metrics_ui.scenes.kit.story import Step

LEFT, RIGHT, TOP, BOTTOM = 44, 18, 26, 42
"""Margins. All measures are in sixteenths of the type size."""

Points = tuple[tuple[float, float], ...]


def round_ticks(low: float, high: float, most: int = 6) -> list[float]:
    """
    >>> round_ticks(0, 1), round_ticks(-7, 0)
    ([0.0, 0.2, 0.4, 0.6, 0.8, 1.0], [-6.0, -4.0, -2.0, 0.0])
    """
    power = 10.0 ** math.floor(math.log10((high - low) / most))
    gap = next(power * times for times in (1, 2, 5, 10) if (high - low) / (power * times) <= most)
    return [round(at * gap, 12) for at in range(math.ceil(low / gap - 1e-9), math.floor(high / gap + 1e-9) + 1)]


class _Frame(NamedTuple):
    """The values at the ends of each axis, and the size of the drawing."""

    xs: tuple[float, float]
    ys: tuple[float, float]
    width: int
    height: int

    def place(self, x: float, y: float) -> tuple[float, float]:
        across, up = _share(x, *self.xs), _share(y, *self.ys)
        width, height = self.width - LEFT - RIGHT, self.height - TOP - BOTTOM
        return round(LEFT + across * width, 1), round(TOP + (1 - up) * height, 1)


class Track(NamedTuple):
    """Where a curve's points fall, and the SVG path through them."""

    places: Points
    path: str


@lru_cache(maxsize=256)
def _track(frame: _Frame, points: Points) -> Track:
    places = tuple(frame.place(x, y) for x, y in points)
    return Track(places, "M" + "L".join(f"{x:g} {y:g}" for x, y in places))


@lru_cache(maxsize=256)
def _axes(frame: _Frame, titles: tuple[str, str], x_ticks: tuple[tuple[float, str], ...]) -> Written:
    """Most edits leave them as they were. They hold numbers and our own words, and none of a learner's."""
    xs, ys, width, height = frame
    drawn = []
    for y in round_ticks(*ys, most=5):
        at = frame.place(0, y)[1]
        drawn += [el("path.grid", d=f"M{LEFT} {at}H{width - RIGHT}"), _note(number(y), LEFT - 7, at + 4, "end")]
    for x, label in x_ticks or [(x, number(x)) for x in round_ticks(*xs)]:
        drawn.append(_note(label, frame.place(x, 0)[0], height - BOTTOM + 17))
    return Written(*drawn, _note(titles[0], (LEFT + width - RIGHT) / 2, height - 5), _note(titles[1], 4, 12, "start"))


class Plot:
    """Each method draws something and returns its node, for a step to reveal or light. `kind` is classes."""

    def __init__(
        self,
        xs: tuple[float, float],
        ys: tuple[float, float],
        titles: tuple[str, str],
        size: tuple[int, int] = (440, 250),
        x_ticks: Sequence[tuple[float, str]] = (),
    ) -> None:
        xs, ys = ((low, high if high > low else low + 1) for low, high in (xs, ys))
        self._width, height = size
        self._frame = _Frame(xs, ys, *size)
        box = {"viewBox": f"0 0 {self._width} {height}", "style": f"width:{self._width / 16}em"}
        axes = _axes(self._frame, titles, tuple(x_ticks))
        self.node = el("svg.drawing.plot", axes, role="img", aria_label=f"{titles[1]} / {titles[0]}", **box)

    def place(self, x: float, y: float) -> tuple[float, float]:
        """What lies beyond an axis is held at its end."""
        return self._frame.place(x, y)

    def track(self, points: Iterable[tuple[float, float]]) -> Track:
        return _track(self._frame, tuple([(x, y) for x, y in points]))

    def curve(
        self, points: Iterable[tuple[float, float]], kind: str = "", label: str = "", below: bool = False
    ) -> Node:
        """Its label stands at its last point."""
        track = self.track(points)
        path = el("path", d=track.path, pathLength=1)
        (x, y), shift = track.places[-1], 17 if below else -8
        anchor = "start" if x < self._width / 3 else "end"
        return self._drawn(el(f"g.curve.{kind}", path, label and el(f"text.{anchor}", label, x=x, y=y + shift)))

    def bar(self, x: float, width: float, start: float, end: float, kind: str = "", label: str = "") -> Node:
        (left, top), (right, bottom) = (
            self.place(x - width / 2, max(start, end)),
            self.place(x + width / 2, min(start, end)),
        )
        box = el("rect", x=left, y=top, width=round(right - left, 1), height=max(round(bottom - top, 1), 1), rx=2)
        text = label and el("text.small", label, x=round((left + right) / 2, 1), y=top - 5)
        return self._drawn(el(f"g.column.{kind}", box, text))

    def point(self, kind: str = "") -> Node:
        """It stands wherever `send` last sent it."""
        return self._drawn(el(f"g.point.moves.{kind}", el("circle", r=6.5)))

    def send(self, step: Step, point: Node, x: float, y: float, label: str = "", below: bool = False) -> None:
        """At this step the point glides here, and has this label."""
        across, down = self.place(x, y)
        step.move(point, x=across, y=down)
        if label:
            anchor = "start" if across < self._width / 4 else "end" if across > self._width * 0.8 else "middle"
            point.add(text := el(f"text.{anchor}", label, y=23 if below else -13))
            step.only(text)

    def _drawn(self, node: Node) -> Node:
        self.node.add(node)
        return node


def _share(value: float, low: float, high: float) -> float:
    return 0 if value < low else 1 if value > high else (value - low) / (high - low)


def _note(text: str, x: float, y: float, anchor: str = "middle") -> Node:
    return el(f"text.note.{anchor}", text, x=x, y=y)
