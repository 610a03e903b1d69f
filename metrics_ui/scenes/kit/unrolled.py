"""A recurrent network unrolled: a box for each step, with its word below. Measures are sixteenths of the type size."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np

from metrics_core.support.arrays import Floats
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.html import Child, Node, el
from metrics_ui.scenes.kit.story import Step

WIDTH, HEIGHT, MOST_LETTERS = 36, 34, 14
RIGHT, DOWN, LEFT, UP = 0, 90, 180, 270


def canvas(width: float, height: float, label: str, *children: Child) -> Node:
    box = {"viewBox": f"0 0 {width:g} {height:g}", "style": f"width:{width / 16:g}em"}
    return el("svg.drawing.network", *children, role="img", aria_label=label, **box)


def scrolling(drawing: Node) -> Node:
    """A chain may be any length, so it scrolls where another drawing would shrink."""
    return parts.scroller("div.long-chain", drawing)


def text(words: Child, x: float, y: float, kind: str = "") -> Node:
    return el(f"text.{kind}", words, x=f"{x:g}", y=f"{y:g}")


def arrowhead(x: float, y: float, heading: int) -> Node:
    return el("path.head", d="M-7 -4L0 0L-7 4Z", transform=f"translate({x:g} {y:g}) rotate({heading})")


def arrow(path: str, x: float, y: float, heading: int, kind: str = "") -> Node:
    """The path, and on from its end to the tip at x, y."""
    return el(f"g.link.{kind}", el("path", d=f"{path} {x:g} {y:g}"), arrowhead(x, y, heading))


def box(x: float, y: float, width: float, height: float, *inside: Child, kind: str = "") -> Node:
    """Around its centre."""
    frame = el("rect", x=f"{x - width / 2:g}", y=f"{y - height / 2:g}", width=width, height=height, rx=7)
    return el(f"g.unit.{kind}", frame, *inside)


def bars(vector: Floats, x: float, y: float, width: float, reach: float = 13) -> Node:
    """A vector at a glance: each number is a bar up or down from the middle, full at 1."""
    pitch, heights = width / len(vector), np.clip(vector, -1, 1) * reach
    strokes = "".join(f"M{x - width / 2 + (at + 0.5) * pitch:.1f} {y:g}v{-up:.1f}" for at, up in enumerate(heights))
    axis = el("path.axis", d=f"M{x - width / 2:g} {y:g}h{width:g}")
    return el("g.levels", axis, el("path", d=strokes, stroke_width=f"{min(0.75 * pitch, 8):.2f}"))


class Valve:
    """A multiplication by a gate. Its flap lies across the wire at 0, and along it at 1."""

    def __init__(self, x: float, y: float, heading: int = RIGHT, radius: int = 12) -> None:
        flap = el("path.flap", d=f"M{2 - radius} 0H{radius - 2}")
        place = f"translate({x:g} {y:g}) rotate({heading})"
        self.node = el("g.valve", el("circle", r=radius), flap, transform=place)

    def turn(self, step: Step, gate: float) -> None:
        step.move(self.node, open=gate)

    def rest(self, step: Step) -> None:
        """At this step its gate is not yet known."""
        step.flash("idle", self.node)


def _width_of(word: str) -> int:
    return sum(14 if ord(letter) > 0x2E7F else 7 for letter in word[:MOST_LETTERS])


class Unrolled:
    """`links[t]` brings the state into `cells[t]`, and `feeds[t]` brings `words[t]`. A step reveals or lights them."""

    def __init__(
        self, words: Sequence[str], left: float, y: float, pitch: int = 56, drop: int = 18, above: Sequence[str] = ()
    ) -> None:
        """`y` is the height of the cells' centres. Room is left for any words that will stand `above` them."""
        widths = [max(pitch, 8 + max(map(_width_of, [word, *above[at : at + 1]]))) for at, word in enumerate(words)]
        edges = list(accumulate(widths, initial=left + 10))
        self.xs, self.y, self.right = [(a + b) / 2 for a, b in pairwise(edges)], y, edges[-1]
        self._floor = floor = y + HEIGHT / 2 + drop
        starts = [left, *(x + WIDTH / 2 for x in self.xs[:-1])]
        self.links = [arrow(f"M{a:g} {y}", x - WIDTH / 2 - 1, y, RIGHT) for a, x in zip(starts, self.xs, strict=True)]
        self.feeds = [arrow(f"M{x:g} {floor:g}", x, y + HEIGHT / 2 + 1, UP) for x in self.xs]
        self.cells = [box(x, y, WIDTH, HEIGHT) for x in self.xs]
        self.words = [text(_fitted(word), x, floor + 15) for word, x in zip(words, self.xs, strict=True)]
        self.node = el("g", self.links, self.feeds, self.cells, self.words)

    def draw(self, node: Node) -> Node:
        self.node.add(node)
        return node

    def state(self, at: int, vector: Floats) -> Node:
        return self.draw(bars(vector, self.xs[at], self.y, WIDTH - 8))

    def inside(self, at: int, words: str) -> Node:
        return self.draw(text(words, self.xs[at], self.y + 4, "small.bare"))

    def below(self, at: int, words: str, line: int = 1) -> Node:
        """A note under the word."""
        return self.draw(text(words, self.xs[at], self._floor + 16 + 13 * line, "note"))

    def output(self, at: int, word: str, note: str) -> Node:
        """What the cell writes, with a note over it."""
        x, top = self.xs[at], self.y - HEIGHT / 2
        rising = arrow(f"M{x:g} {top:g}", x, top - 14, UP)
        return self.draw(el("g.written", rising, text(word, x, top - 19), text(note, x, top - 35, "small")))

    def feedback(self, at: int) -> Node:
        """From what the cell before wrote to what this one reads."""
        before, x, top = self.xs[at - 1], self.xs[at], self.y - HEIGHT / 2 - 9
        middle, low = (before + x) / 2, self._floor - 3
        path = f"M{before + 6:g} {top:g}Q{middle:g} {top:g} {middle:g} {self.y}Q{middle:g} {low:g} {x - 10:g} {low:g}L"
        return self.draw(arrow(path, x - 4, low, RIGHT, "dashed"))


def _fitted(word: str) -> str:
    return word if len(word) <= MOST_LETTERS else word[: MOST_LETTERS - 1] + "…"
