"""Drafts of exercises on a candidate and its references."""

import random
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from metrics_core.scoring.catalogue import presets_defining
from metrics_core.tools.homework.questions import Record
from metrics_core.tools.homework.recipes.phrasebook import Meaning, Phrasebook

SHARING = 0.7
"""The chance that a reference has, once, the words that the candidate repeats."""

Lengths = Callable[[int, list[int]], bool]
"""A quick test of the candidate's length and the references' lengths, before anything is counted."""


def short(c: int, lengths: list[int]) -> bool:
    return 0 < min(lengths) - c <= 3


def short_of_closest(c: int, lengths: list[int]) -> bool:
    return min(lengths) < c < min(lengths, key=lambda r: (abs(r - c), r))


def tied(c: int, lengths: list[int]) -> bool:
    nearest = min(abs(r - c) for r in lengths)
    return nearest > 0 and c - nearest in lengths and c + nearest in lengths


def unequal(c: int, lengths: list[int]) -> bool:
    return c != lengths[0]


def _said_once(draw: random.Random, echo: Meaning) -> Meaning:
    """For a reference: one part may have the shared words, and the other is worded without them."""
    sharing = draw.choice(list(echo)) if echo and draw.random() < SHARING else None
    return {part: ways[:1] if part == sharing else ways[1:] for part, ways in echo.items()}


def _needs_clipping(candidate: str, references: list[str]) -> bool:
    """A quick test: two words occur more often than in any reference, and one of them is in several."""
    words, others = candidate.split(), [reference.split() for reference in references]
    counts = ((words.count(word), [other.count(word) for other in others]) for word in set(words))
    clipped = [theirs for ours, theirs in counts if ours > max(theirs) > 0]
    return len(clipped) >= 2 and (len(others) == 1 or any(sum(theirs) > max(theirs) for theirs in clipped))


@dataclass(frozen=True)
class PairRecipe:
    topic: str
    mistakes: tuple[str, ...]
    _: KW_ONLY
    references: int = 1
    repeats: bool = False
    lengths: Lengths = unequal
    fullness: float = 0.5
    settings: Mapping[str, Any] = field(default_factory=dict)

    def draft(self, draw: random.Random, book: Phrasebook, preset: str) -> Record:
        is_defined = preset in presets_defining(self.topic if self.topic.startswith("rouge") else "bleu")
        while True:
            echo = book.echo(draw) if self.repeats else {}
            meaning = book.meaning(draw)
            wordings = (meaning | _said_once(draw, echo) for _ in range(self.references))
            references = dict.fromkeys(book.sentence(draw, wording, self.fullness, echo) for wording in wordings)
            # A candidate that repeats itself must say less besides, if it is still to come out short.
            fullness = self.fullness / 3 if self.repeats and self.lengths is short else self.fullness
            repeating = {part: ways[:1] for part, ways in echo.items()}
            candidate = book.sentence(draw, meaning | repeating, fullness, echo)
            lengths = [len(text.split()) for text in references]
            is_shaped = len(references) == self.references and self.lengths(len(candidate.split()), lengths)
            if is_shaped and (not self.repeats or _needs_clipping(candidate, list(references))):
                return Record(
                    topic=self.topic,
                    candidate=candidate,
                    references=tuple(references),
                    preset=preset if is_defined else "textbook",
                    settings=dict(self.settings),
                )
