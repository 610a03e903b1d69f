"""An alignment as a row of cards, one edit at a time: what the lessons on edit distance and on TER share."""

from collections import Counter

from metrics_core.metrics.edit_distance import trace_edits
from metrics_core.scoring.alignment import Alignment
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import Formula, formula
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.story import Story

UNBROKEN_WIDTH = 68
"""In Latin letters: what fits on one line of a wide stage in its smallest type."""
LETTERS = {"substitute": "S", "delete": "D", "insert": "I"}
_DIAGONAL = line(trace_edits, "# keep")
STEPPING_BACK = {
    "keep": _DIAGONAL,
    "substitute": _DIAGONAL,
    "delete": line(trace_edits, "# delete"),
    "insert": line(trace_edits, "# insert"),
}
FOUND = line(trace_edits, "return")


def _total(substitution_cost: int) -> Formula:
    times = "" if substitution_cost == 1 else rf"{substitution_cost} \cdot "
    symbols = times + r"\term{S}{\text{S}} + \term{D}{\text{D}} + \term{I}{\text{I}}"
    return formula(r"\term{d}{d}", symbols, times + r"\slot{S} + \slot{D} + \slot{I}", r"\slot{d}")


class Cards:
    """A card for each place in the alignment: the reference's token over the candidate's."""

    def __init__(self, alignment: Alignment, label: str) -> None:
        self.alignment = alignment
        self.above = [_token(edit.reference) for edit in alignment.edits]
        self.below = [_token(edit.candidate) for edit in alignment.edits]
        self.letters = [el("strong", LETTERS.get(edit.kind, "=")) for edit in alignment.edits]
        self.cards = [el("div.edit-card", *own) for own in zip(self.above, self.letters, self.below, strict=True)]
        names = el("div.edit-card.names", el("span.label", label), el("span"), el("span.label", t("scene.candidate")))
        tokens = [edit.reference or edit.candidate for edit in alignment.edits]
        is_short = sum(2 + len(token) * (1 if token.isascii() else 2) for token in tokens) <= UNBROKEN_WIDTH
        self.node = parts.scroller("div.edit-cards" + ".unbroken" * is_short, names, self.cards)

    def of_kind(self, *kinds: str) -> list[Node]:
        return [letter for letter, edit in zip(self.letters, self.alignment.edits, strict=True) if edit.kind in kinds]

    @property
    def reference(self) -> list[Node]:
        return [token for token, edit in zip(self.above, self.alignment.edits, strict=True) if edit.reference]

    def tell(self, story: Story, opening: str) -> None:
        """The tokens that are kept, and then each edit with the cost so far."""
        cost, counts = self.alignment.substitution_cost, Counter[str]()
        total, steps = _total(cost), []
        first = story.step(opening, "alignment").work(total, S=0, D=0, I=0, d=0).runs(FOUND)
        for at, edit in enumerate(self.alignment.edits):
            tokens = [self.above[at]] * bool(edit.reference) + [self.below[at]] * bool(edit.candidate)
            if edit.kind == "keep":
                first.mark("matched", tokens)
                continue
            letter = LETTERS[edit.kind]
            counts[letter] += 1
            so_far = cost * counts["S"] + counts["D"] + counts["I"]
            step = story.step(t(f"edit-distance.{edit.kind}", x=edit.reference, y=edit.candidate, total=so_far))
            step.reveal(self.letters[at]).focus(self.cards[at]).mark("clipped", tokens).runs(STEPPING_BACK[edit.kind])
            steps.append(step.work(total, letter, **{name: counts[name] for name in "SDI"}, d=so_far))
        if steps:
            letters = {name: self.of_kind(kind) for kind, name in LETTERS.items()}
            steps[0].terms_until(steps[-1], **letters, d=self.of_kind(*LETTERS))


def _token(text: str) -> Node:
    return el("span.token", text) if text else el("span.token.unmatched", "∅")
