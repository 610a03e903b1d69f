"""The n-gram counts of a corpus, at every order, in sorted arrays.

An n-gram's key is (the row of its first n − 1 tokens, one order down) × V + its last token.
"""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from metrics_core.language_models.smoothing import Evidence, continuation_counts
from metrics_core.support.arrays import Flags, Floats, Ints
from metrics_core.support.caching import cached_property
from metrics_core.text.numbering import number

START_ID, END_ID, UNKNOWN_ID = 0, 1, 2
FIRST_WORD_ID = 3


@dataclass(frozen=True, eq=False)
class Level:
    """The distinct n-grams of one order."""

    keys: Ints
    counts: Floats
    size: int
    """V."""

    @cached_property
    def contexts(self) -> Ints:
        return self.keys // self.size

    def rows_of(self, contexts: Ints, words: Ints) -> Ints:
        """−1 for an n-gram that was never seen."""
        wanted = contexts * self.size + words
        order, rows = np.argsort(wanted), np.empty(len(wanted), np.int64)
        rows[order] = np.searchsorted(self.keys[:-1], wanted[order])  # In order, each search starts near the last.
        return np.where(self.keys[rows] == wanted, rows, -1)

    @cached_property
    def totals(self) -> Floats:
        """By context: the n-grams that follow it."""
        return _sums(self.contexts, self.counts)

    @cached_property
    def followers(self) -> Floats:
        """By context: the distinct words that follow it."""
        return _sums(self.contexts, self.counts > 0)


def _sums(groups: Ints, values: Floats | Flags, size: int = 0) -> Floats:
    return np.asarray(np.bincount(groups, values, size), float)


def at_rows(values: Floats, rows: Ints) -> Floats:
    """values[rows], with 0 where there is no such row."""
    return np.where((rows >= 0) & (rows < len(values)), values.take(rows, mode="clip"), 0)


class Counts:
    def __init__(self, padded: Ints, size: int, counted: list[Flags]) -> None:
        """`counted[n − 1]` marks the positions at which an n-gram ends that is to be counted."""
        self._is_start = padded == START_ID
        self.levels = [Level(np.arange(size), _sums(padded, counted[0], size), size)]
        self._rows = [padded]
        """By order, the row of the n-gram that ends at each position. The highest order needs none."""
        for ends_here in counted[1:-1]:
            keys, rows = number(self._contexts(self._rows[-1]) * size + padded, sort=True)
            self.levels.append(Level(keys, _sums(rows, ends_here, len(keys)), size))
            self._rows.append(rows)
        if len(counted) > 1:
            keys = self._contexts(self._rows[-1]) * size + padded
            keys, counts = np.unique(keys[counted[-1]], return_counts=True)
            self.levels.append(Level(keys, counts.astype(float), size))

    def _contexts(self, rows: Ints) -> Ints:
        """Row 0 is a run of start symbols, so no n-gram reaches back into the sentence before."""
        return np.where(self._is_start, 0, np.roll(rows, 1))

    @cached_property
    def plain_continuations(self) -> list[Level]:
        """For each lower order, after how many distinct tokens an n-gram has occurred."""
        return [
            replace(level, counts=continuation_counts(longer.counts, self._shortened(n), len(level.keys)))
            for n, (level, longer) in enumerate(pairwise(self.levels))
        ]

    @cached_property
    def continuations(self) -> list[Level]:
        """Kneser-Ney's counts for the lower orders: the plain ones, put right at the start of a sentence."""
        levels = []
        for n, level in enumerate(self.levels[:-1]):
            counts = self.plain_continuations[n].counts.copy()
            # Nothing can come before a start symbol, so an n-gram that begins with one keeps its own count.
            if n:
                opening = self._rows[n][np.roll(self._is_start, n)]
                counts[opening] = level.counts[opening]
            counts[level.keys % level.size == START_ID] = 0  # A start symbol is never predicted.
            levels.append(Level(level.keys, counts, level.size))
        return levels

    def _shortened(self, n: int) -> Ints:
        """For each n-gram of levels[n + 1], its row in levels[n] once its first token is taken off."""
        shorter, longer = self.levels[n : n + 2]
        words = longer.keys % longer.size
        return shorter.rows_of(self._shortened(n - 1)[longer.contexts], words) if n else words

    def rows_of(self, grams: Ints) -> Ints:
        """The row of each n-gram, given as a matrix with one to a line. The empty one is row 0."""
        rows: Ints = np.zeros(len(grams), np.int64)
        for level, words in zip(self.levels, grams.T, strict=False):
            rows = level.rows_of(rows, words)
        return rows

    def evidence(self, grams: Ints, level: Level) -> Evidence:
        """What this level, which is of their order, has seen of the n-grams."""
        contexts = self.rows_of(grams[:, :-1])
        rows = level.rows_of(contexts, grams[:, -1])
        return Evidence(
            at_rows(level.counts, rows), at_rows(level.totals, contexts), at_rows(level.followers, contexts)
        )
