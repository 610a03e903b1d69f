"""The probability after one context, as a bar for each word. Pieces are cut off, pooled and handed out again."""

from collections.abc import Sequence

import numpy as np

from metrics_core.language_models.counts import FIRST_WORD_ID
from metrics_core.language_models.language_model import NgramModel
from metrics_core.language_models.smoothing import maximum_likelihood
from metrics_core.support.arrays import Floats
from metrics_core.text.numbering import Tokens
from metrics_ui.formats import number, phrase
from metrics_ui.i18n import t
from metrics_ui.scenes.chain_rule import conditional
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.parts import cell, row, words_cell
from metrics_ui.scenes.kit.story import Step
from metrics_ui.scenes.moving_mass import in_rows

MOST_ROWS = 9


class Rivals:
    """An n-gram's last word, and all the others that could stand in its place. Arrays have a number for each."""

    def __init__(self, model: NgramModel, gram: Tokens) -> None:
        self.model, self.gram, self.context, self.word = model.with_smoothing("none"), gram, gram[:-1], gram[-1]
        ends = [model.end] if model.settings.end_symbols(model.order) else []
        self.words = list(dict.fromkeys([*model.vocabulary, *ends, self.word]))
        self.own, [numbers] = self.words.index(self.word), model.encoded([self.words])
        self.grams = np.column_stack([np.tile(model.encoded([self.context]), (len(numbers), 1)), numbers])
        self.orders = self.model.orders(self.grams)
        self.counts, self.total = self.orders[-1].count, int(self.orders[-1].context_count[0])
        self.count, self.counted = int(self.counts[self.own]), maximum_likelihood(self.counts, self.total)
        self.name = conditional(self.word, self.context)
        self.said = {"word": self.word, "context": phrase(self.context), "name": self.name}
        """What any caption may mention."""

        is_other = np.arange(len(numbers)) != self.own
        ranked = np.lexsort((-self.orders[0].count, numbers < FIRST_WORD_ID, -self.counts, is_other))
        seen, unseen = (ranked[wanted].tolist() for wanted in (self.counts[ranked] > 0, self.counts[ranked] == 0))
        self.groups = in_rows(self.words, seen, "other_seen", max(4, MOST_ROWS - len(unseen)))
        self.groups += in_rows(self.words, unseen, "other_unseen", MOST_ROWS - len(self.groups))
        self.own_row = next(at for at, (_, places) in enumerate(self.groups) if places == [self.own])

    def by_row(self, values: Floats) -> list[float]:
        return [float(values[places].sum()) for _, places in self.groups]

    def said_at(self, n: int) -> dict[str, object]:
        """With the context that order n sees."""
        context = self.gram[-n:-1]
        return self.said | {"context": phrase(context), "name": conditional(self.word, context), "n": n}


class Ledger:
    """Each word keeps some of its counted share, and then receives gifts. The last row pools what was freed."""

    def __init__(self, rivals: Rivals, kept: Floats, gifts: Sequence[Floats], pooled: bool = True) -> None:
        self._rivals, self._pooled = rivals, pooled
        self._counted, self._kept = rivals.by_row(rivals.counted), rivals.by_row(kept)
        self._gifts = list(map(rivals.by_row, gifts))
        finals = map(sum, zip(self._kept, *self._gifts, strict=True))
        self._longest = max(*self._counted, *finals, pooled * sum(map(sum, self._gifts))) or 1
        self._given = 0
        self._cuts = [el("span.mass") for _ in self._kept]
        self._pieces = [[el("span.mass.freed") for _ in gift] for gift in self._gifts]
        self._head: list[str] = ["w", "C(h, w)", ""]
        self.rows = [self._row(at, name) for at, (name, _) in enumerate(rivals.groups)]
        self.own = self.rows[rivals.own_row]
        self._amount = cell("")
        self.pool = row(words_cell(t("smoothing.pool" if pooled else "smoothing.sum")), self._amount, "")
        self.node = el("div.ledger")

    def _row(self, at: int, name: str) -> Node:
        was, kept = (share[at] / self._longest for share in (self._counted, self._kept))
        outline = el("span.mass.outline", style=f"--size:{was:.3f}") if was else None
        gifts = [pieces[at] for pieces in self._pieces]
        track = el("div.mass-track", outline, el("span.mass", style=f"--size:{kept:.3f}"), self._cuts[at], gifts)
        count = int(self._rivals.counts[self._rivals.groups[at][1]].sum())
        return row(words_cell(name), cell(count), cell(track, "wide"))

    def _place(self, step: Step, piece: Node, start: float, size: float, rows_down: int = 0) -> None:
        step.move(piece, x=start / self._longest, size=size / self._longest, y=rows_down)

    def _in_pool(self, step: Step, pieces: Sequence[Node], sizes: Sequence[float], start: float = 0) -> float:
        for at, (piece, size) in enumerate(zip(pieces, sizes, strict=True)):
            self._place(step, piece, start, size, len(self.rows) - at)
            start += size
        return start

    def open(self, step: Step) -> Step:
        """The bars as counted. The gifts wait unseen where they will set out from."""
        for cut, counted, kept in zip(self._cuts, self._counted, self._kept, strict=True):
            self._place(step, cut, kept, counted - kept)
        filled = 0.0
        for pieces, gift in zip(self._pieces, self._gifts, strict=True) if self._pooled else ():
            filled = self._in_pool(step, pieces, gift, filled)
        return self.about_own(step)

    def take(self, step: Step) -> None:
        self._in_pool(step, self._cuts, [was - kept for was, kept in zip(self._counted, self._kept, strict=True)])
        step.mark("freed", self._cuts)
        if not self._rivals.total:  # Nothing was counted, so the pool is full from the start.
            step.reveal(self._pieces)

    def label_pool(self, step: Step, amount: str) -> None:
        step.reveal(self._amount.add(amount)).focus(self.pool).terms(weight=self._amount, k=self._amount)

    def give(self, step: Step) -> None:
        """The next gift goes to the end of each bar."""
        if not self._given and self._pooled and self._rivals.total:
            step.hide(self._cuts).reveal(self._pieces)
        for at, piece in enumerate(self._pieces[self._given]):
            start = self._kept[at] + sum(gift[at] for gift in self._gifts[: self._given])
            self._place(step, piece, start, self._gifts[self._given][at])
        self._given += 1

    def column(self, step: Step, heading: str, values: Floats, foot: float | None = None) -> Node:
        """Another column, which this step fills. Returns the cell of the word that the lesson is about."""
        cells = [cell(number(value, 3)) for value in self._rivals.by_row(values)]
        cells.append(cell("" if foot is None else number(foot, 3)))
        for line, added in zip([*self.rows, self.pool], cells, strict=True):
            line.add(added)
        self._head.append(heading)
        step.reveal(cells)
        return cells[self._rivals.own_row]

    def about_own(self, step: Step) -> Step:
        word, count, *_ = self.own.elements()
        return step.focus(self.own).terms(word=word, count=count)

    def close(self) -> None:
        title = t("smoothing.after", context=phrase(self._rivals.context), total=self._rivals.total)
        self.node.add(parts.table(self._head, [*self.rows, self.pool], title=title))
