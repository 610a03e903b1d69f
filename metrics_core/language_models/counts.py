"""The n-gram counts of a corpus, at every order, in sorted arrays.

An n-gram's key is (the row of its first n − 1 tokens, one order down) × V + its last token.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from metrics_core.language_models.smoothing import Evidence
from metrics_core.support.arrays import Flags, Floats, Ints
from metrics_core.text.ngrams import number_ngrams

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
        self.levels: list[Level] = []
        self._rows: list[Ints] = []
        contexts, is_start = np.zeros_like(padded), padded == START_ID
        for ends_here in counted:
            keys, rows = number_ngrams(contexts, padded, size) if self.levels else (np.arange(size), padded)
            self.levels.append(Level(keys, _sums(rows, ends_here, len(keys)), size))
            self._rows.append(rows)
            # Row 0 is a run of start symbols, so no n-gram reaches back into the sentence before.
            contexts = np.where(is_start, 0, np.roll(rows, 1))
        self._is_start = is_start

    @cached_property
    def continuations(self) -> list[Level]:
        """Kneser-Ney's counts for the lower orders: after how many distinct words an n-gram has occurred."""
        levels = []
        for n, (level, longer) in enumerate(zip(self.levels, self.levels[1:], strict=False)):
            shortened = np.zeros(len(longer.keys), np.int64)
            shortened[self._rows[n + 1]] = self._rows[n]
            counts = _sums(shortened, longer.counts > 0, len(level.keys))
            # Nothing can come before a start symbol, so an n-gram that begins with one keeps its own count.
            if n:
                opening = self._rows[n][np.roll(self._is_start, n)]
                counts[opening] = level.counts[opening]
            counts[level.keys % level.size == START_ID] = 0  # A start symbol is never predicted.
            levels.append(Level(level.keys, counts, level.size))
        return levels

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
