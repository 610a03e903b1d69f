"""What the scenes on attention share: sums written out, and weights drawn as a heat map and as lines."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from metrics_core.attending.attention import attend
from metrics_core.support.arrays import Floats
from metrics_ui.formats import decimal, number
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.html import Child, Node, el
from metrics_ui.scenes.kit.story import Step
from metrics_ui.scenes.kit.wires import Wires

FAINTEST = 0.02
"""A smaller weight gets no line."""
SUM_WIDTH = 16
"""In characters: a written sum may wrap after this many."""
MOST_LEVEL_HEADS = 6

WEIGHING, BLENDING = line(attend, "softmax("), line(attend, "weights @ V")


def vector(values: Iterable[float], digits: int = 3) -> str:
    shown = [number(round(float(value), 10), digits) for value in values]
    return shown[0] if len(shown) == 1 else f"({', '.join(shown)})"


def products(left: Iterable[float], right: Iterable[float]) -> list[str]:
    """
    >>> products([2, -1], [0.5, 3])
    ['2·0.5', '(−1)·3']
    """
    pairs = ([round(float(value), 10) for value in pair] for pair in zip(left, right, strict=True))
    return ["·".join(f"({number(v, 4)})" if v < 0 else number(v, 4) for v in pair) for pair in pairs]


def summed(pieces: Sequence[str]) -> tuple[str, dict[str, str]]:
    """A side of a formula that adds these up, and what fills its slots."""
    groups = [pieces[0]]
    for piece in pieces[1:]:
        if len(groups[-1] + piece) > SUM_WIDTH:
            groups.append(piece)
        else:
            groups[-1] += f" + {piece}"
    slots = {f"sum{at}": group for at, group in enumerate(groups)}
    return r"\allowbreak {}+ ".join(rf"\slot{{{name}}}" for name in slots), slots


def shaded(weight: float) -> Node:
    kind = "td.heat" if weight >= 0.005 else "td.heat.muted"
    return el(kind, decimal(weight, 2) if weight else "0", style=f"--size:{weight:.2f}")


class HeatMap:
    """A row for each query and a column for each key. `last` is the heading and cells of one more column."""

    def __init__(
        self,
        queries: Sequence[Child],
        keys: Sequence[str],
        cells: list[list[Node]],
        title: str,
        last: tuple[str, Sequence[Node]] | None = None,
    ) -> None:
        self.cells = cells
        self.row_heads = [el("th", query, scope="row") for query in queries]
        self.column_heads = [el("th", el("bdi", key), scope="col") for key in keys]
        self.rows = [el("tr", head, own) for head, own in zip(self.row_heads, cells, strict=True)]
        heading = el("tr", el("td"), self.column_heads)
        if last:
            heading.add(el("th", last[0], scope="col"))
            for row, cell in zip(self.rows, last[1], strict=True):
                row.add(cell)
        kind = "table.heat-map" + ".dense" * (len(keys) > MOST_LEVEL_HEADS)
        self.node = el(kind, el("caption", title), el("thead", heading), el("tbody", self.rows))


class Alignment:
    """The keys in a column, the queries beside their rows of the heat map, and lines as thick as the weights."""

    def __init__(
        self,
        queries: Sequence[str],
        keys: Sequence[str],
        weights: Floats,
        title: str,
        glosses: Sequence[str] = (),
        last: tuple[str, Sequence[Node]] | None = None,
    ) -> None:
        self._weights = weights
        self._starts, self._ends = [el("i.port") for _ in queries], [el("i.port") for _ in keys]
        self.queries, self.keys = ([el("span.token", word) for word in words] for words in (queries, keys))
        column = [
            el("div", gloss and el("small.muted", gloss), key, end)
            for gloss, key, end in zip_longest(glosses, self.keys, self._ends)
        ]
        heads = list(zip(self._starts, self.queries, strict=True))
        self.map = HeatMap(heads, keys, [[shaded(weight) for weight in row] for row in weights.tolist()], title, last)
        kind = "div.alignment" + ".long" * (len(keys) > MOST_LEVEL_HEADS)
        self._wires = Wires(el(kind, el("div.looked-at", column), self.map.node))
        self.node = self._wires.scroller
        self.node.name += ".with-outputs" * bool(last)

    def look(self, step: Step, at: int, stays: bool = True) -> Step:
        """This query's weights arrive. Afterwards only its strongest line `stays`, faintly."""
        weights = self._weights[at]
        strongest = int(weights.argmax())
        for key, weight in enumerate(weights.tolist()):
            if weight >= FAINTEST:
                wire = self._wires.join(self._starts[at], self._ends[key], "straight")
                wire.attributes["style"] = f"--size:{0.2 + 3.3 * weight:.2f}"
                if stays and key == strongest:
                    step.reveal(wire).then.mark("faint", wire)
                else:
                    step.only(wire)
        step.reveal(self.map.cells[at]).focus(self.queries[at]).flash("used", self.keys[strongest])
        return step.terms(weights=self.map.cells[at], query=self.queries[at], K=self.keys)
