"""A distribution as a column chart, whose columns run on down into a table of the working."""

from collections.abc import Callable, Iterable

import numpy as np

from metrics_core.language_models.sampling import Sampling
from metrics_core.support.arrays import Floats, Ints
from metrics_ui.formats import Figure, decimal
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.html import Child, Node, el
from metrics_ui.scenes.kit.story import Step

MOST_COLUMNS = 8


def chance(p: float) -> Figure:
    """A token that can be drawn must not look like one that cannot."""
    return Figure("0") if not p else Figure("<0.001", p) if p < 0.0005 else decimal(p, 3)


class Likeliest:
    """The tokens that get a column each, likeliest first. The rest share one."""

    def __init__(self, result: Sampling, name_of: Callable[[int], str]) -> None:
        ranked = np.argsort(-result.logits, kind="stable")
        cut = len(ranked) if len(ranked) <= MOST_COLUMNS else MOST_COLUMNS - 1
        self.own, self.rest = ranked[:cut].tolist(), ranked[cut:]
        self.names = [
            *map(name_of, self.own),
            *([t("sampling.others", count=len(self.rest))] if len(self.rest) else []),
        ]

    def of(self, values: Floats | Ints) -> list[float]:
        return [*values[self.own].tolist(), *([values[self.rest].sum().item()] if len(self.rest) else [])]


class Columns:
    def __init__(self, tokens: Likeliest, charted: Iterable[Floats], kind: str = "") -> None:
        # The scale seldom changes, so that a slider is seen to move the columns.
        highest = max(max(tokens.of(p)) for p in charted)
        self._top = next((top for top in (0.15, 0.3, 0.6) if highest <= top), 1)
        self._tokens, self._rows = tokens, list[Node]()
        self.bars = [el("span.chance-bar") for _ in tokens.names]
        self.outlines = [el("span.chance-outline") for _ in tokens.names]
        self.names = [el("span.token", name, dir="auto") for name in tokens.names]
        rooms = [el("span.chance-room", *drawn) for drawn in zip(self.bars, self.outlines, strict=True)]
        self._head: list[Child] = ["", *zip(rooms, self.names, strict=True)]
        self.node = el(f"div.chances.{kind}")

    def row(self, label: str, values: Iterable[Child]) -> list[Node]:
        """Its cells. Where the rest have no value in common, theirs stays empty."""
        cells = [parts.cell(value) for value in values]
        self._rows.append(parts.row(parts.words_cell(label), *cells, *[None] * (len(self.bars) - len(cells))))
        self.node.children = [parts.table(self._head, self._rows)]
        return cells

    def chances(self, label: str, p: Floats) -> list[Node]:
        return self.row(label, map(chance, self._tokens.of(p)))

    def grow(self, step: Step, p: Floats, outlined: Floats | None = None) -> None:
        for nodes, shares in ((self.bars, p), (self.outlines, outlined)):
            for node, share in zip(nodes, [] if shares is None else self._tokens.of(shares), strict=False):
                step.move(node, size=min(share / self._top, 1))


def key(filled: str, outlined: str) -> Node:
    return el("div.legend.chance-key", el("span", el("i.filled"), filled), el("span", el("i"), outlined))
