"""Drafts of exercises on a candidate and its references."""

import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from metrics_core.scoring.catalogue import presets_defining
from metrics_core.tools.homework.questions import Record
from metrics_core.tools.homework.recipes.phrasebook import Phrasebook, stuttered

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


@dataclass(frozen=True)
class PairRecipe:
    topic: str
    mistakes: tuple[str, ...]
    references: int = 1
    repeated_words: int = 0
    lengths: Lengths = unequal
    fullness: float = 0.5
    settings: Mapping[str, Any] = field(default_factory=dict)

    def draft(self, draw: random.Random, book: Phrasebook, preset: str) -> Record:
        is_defined = preset in presets_defining(self.topic if self.topic.startswith("rouge") else "bleu")
        while True:
            meaning = book.meaning(draw)
            references = {" ".join(book.wording(draw, meaning, self.fullness)): None for _ in range(self.references)}
            # A candidate that repeats itself must say less, if it is still to come out short.
            fullness = self.fullness / (2 if self.repeated_words and self.lengths is short else 1)
            phrases = book.wording(draw, meaning, fullness)
            candidate = stuttered(draw, phrases, self.repeated_words, min(self.references, 2))
            lengths = [len(text.split()) for text in references]
            if len(references) == self.references and self.lengths(len(candidate.split()), lengths):
                return Record(
                    topic=self.topic,
                    candidate=candidate,
                    references=tuple(references),
                    preset=preset if is_defined else "textbook",
                    settings=dict(self.settings),
                )
