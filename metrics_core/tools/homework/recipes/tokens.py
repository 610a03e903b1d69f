"""Drafts of exercises on making tokens and on drawing them."""

import random
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import numpy as np

from metrics_core.language_models.sampling import logits_of, sampling_distribution
from metrics_core.text.bpe import train_bpe
from metrics_core.tools.homework.kinds.bpe import longest_first
from metrics_core.tools.homework.questions import Record
from metrics_core.tools.homework.recipes.phrasebook import Phrasebook

THRESHOLDS = (0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9)
CLEARANCE = 0.015
"""No running sum is this near to p, so that rounding never decides which tokens stay."""


@dataclass(frozen=True)
class MergeRecipe:
    words: int
    merges: int
    order_matters: bool = False
    """Whether taking the longest pieces must cut the word wrongly."""
    mistakes: tuple[str, ...] = ("word_counts_ignored", "pairs_not_recounted")

    def draft(self, draw: random.Random, book: Phrasebook, preset: str) -> Record:
        while True:
            family = draw.choice(book.families).split()
            draw.shuffle(family)
            counts = dict(zip(family[: self.words], draw.sample(range(2, 13), self.words), strict=True))
            bpe = train_bpe(counts, self.merges, None)
            for word in family[self.words :]:
                tokens = tuple(bpe.encode(word))
                is_telling = tokens != longest_first(tuple(word), bpe.vocabulary)
                if 1 < len(tokens) < len(word) and (is_telling or not self.order_matters):
                    listed = ", ".join(f"{known} {count}" for known, count in counts.items())
                    settings = {"merges": len(bpe.merges), "end_of_word": None}
                    return Record(topic="bpe", candidate=word, references=(listed,), settings=settings)


@dataclass(frozen=True)
class NucleusRecipe:
    tokens: int
    earlier: tuple[str, ...] = ()
    """The mistakes that go with the settings."""
    settings: dict[str, Any] = field(default_factory=dict)

    @property
    def mistakes(self) -> tuple[str, ...]:
        return ("crossing_token_dropped", "divided_by_p", "not_rescaled", *self.earlier)

    def draft(self, draw: random.Random, book: Phrasebook, preset: str) -> Record:
        words = draw.sample(draw.choice(book.choices).split(), self.tokens)
        while True:
            cuts, threshold = sorted(draw.sample(range(1, 50), self.tokens - 1)), draw.choice(THRESHOLDS)
            p = np.array([b - a for a, b in pairwise([0, *cuts, 50])]) / 50
            running = np.sort(sampling_distribution(logits_of(p), **self.settings).probabilities)[::-1].cumsum()
            is_clear = len(set(p)) == len(p) and np.abs(running - threshold).min() > CLEARANCE
            if is_clear and running[0] < threshold < running[running < 1 - CLEARANCE].max(initial=0):
                listed = ", ".join(f"{word} {share:g}" for word, share in zip(words, p, strict=True))
                return Record(topic="top-p", candidate=str(threshold), references=(listed,), settings=self.settings)
