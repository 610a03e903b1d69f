"""A drawing of the reference over the candidate, whose words glide to wherever a shift puts them."""

from collections.abc import Sequence

from metrics_core.scoring.alignment import Alignment
from metrics_ui.i18n import t
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.story import Step

WIDEST, NARROWEST, WRAPPED = 760, 240, 520
"""A text that is wider than the first is wrapped at the last, and then no lines are drawn."""
HEIGHT, PITCH, SPACE, LABEL, BETWEEN, LIFT = 22, 28, 5, 18, 48, 26


def _width(word: str) -> float:
    return 12 + sum(7.6 if letter.isascii() else 14 for letter in word)


def _word(word: str) -> Node:
    width = round(_width(word), 1)
    return el("g.moves", el("rect", width=width, height=HEIGHT, rx=4), el("text", word, x=width / 2, y=16))


class ShiftDrawing:
    def __init__(self, alignments: Sequence[Alignment], label: str) -> None:
        """It has room for every one of the alignments."""
        X, Y = alignments[0].reference, alignments[0].candidate
        needed = max(sum(_width(word) + SPACE for word in text) for text in (X, Y))
        self._is_wrapped = needed > WIDEST
        self._room = max(WRAPPED, *map(_width, X + Y)) if self._is_wrapped else max(needed, NARROWEST)
        self._top = self._bottom(X, LABEL) + BETWEEN
        bottom = max(self._bottom(alignment.candidate, self._top) for alignment in alignments)
        self.reference, self.candidate, self._lines = list(map(_word, X)), list(map(_word, Y)), el("g")
        labels = [
            el("text.note.start", name, y=y) for name, y in ((label, 11), (t("scene.candidate"), bottom + LABEL - 2))
        ]
        width, height = round(self._room + 4), bottom + LABEL + 4
        box = {"viewBox": f"-2 0 {width} {height}", "style": f"width:{width / 15:.1f}em"}
        self.node = el("svg.drawing.shifts", role="img", aria_label=t("ter.shifts"), **box)
        self.node.add(labels, self._lines, self.reference, self.candidate)

    def _places(self, words: Sequence[str], top: int) -> list[tuple[float, int]]:
        places, x, y = [], 0.0, top
        for word in words:
            if x and x + _width(word) > self._room:
                x, y = 0, y + PITCH
            places.append((x, y))
            x += _width(word) + SPACE
        return places

    def _bottom(self, words: Sequence[str], top: int) -> int:
        return max((y for _, y in self._places(words, top)), default=top) + HEIGHT

    def lay(self, step: Step, alignment: Alignment, words: Sequence[Node], lifted: Sequence[Node] = ()) -> None:
        """At this step the candidate's words stand in this order, joined to those of the reference that they match."""
        above, below = self._places(alignment.reference, LABEL), self._places(alignment.candidate, self._top)
        if not step.index:
            for node, (x, y) in zip(self.reference, above, strict=True):
                step.move(node, x=x, y=y)
        for node, (x, y) in zip(words, below, strict=True):
            step.move(node, x=x, y=y - LIFT * (node in lifted and y == self._top))
        for edit in alignment.edits:
            if edit.kind != "keep" or words[edit.j - 1] in lifted:
                continue
            step.flash("matched", self.reference[edit.i - 1], words[edit.j - 1])
            if not self._is_wrapped:
                start, end = (
                    places[at - 1][0] + _width(edit.reference) / 2 for places, at in ((above, edit.i), (below, edit.j))
                )
                joined = el("path.matched", d=f"M{start:.0f} {LABEL + HEIGHT}L{end:.0f} {self._top}")
                self._lines.add(joined)
                step.only(joined)
