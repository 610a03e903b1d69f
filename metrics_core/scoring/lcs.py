"""The whole working of ROUGE-L, -W and -Lsum for one sentence: the tables that a learner would write out."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from metrics_core.metrics.rouge_l import Cell, backtrace, fill_lcs_table, matches_on
from metrics_core.metrics.rouge_w import f, fill_weighted_table
from metrics_core.scoring.overlaps import Summaries
from metrics_core.scoring.table_sizes import cells_within
from metrics_core.support.arrays import Floats, Ints
from metrics_core.support.caching import cached_property
from metrics_core.support.compiled import run
from metrics_core.text.numbering import Numbered, Tokens

MAX_STORED_CELLS = 25_000_000
"""For a matrix to look at: two texts of 5,000 tokens."""


def _empty_table(X: Ints, Y: Ints, kind: type) -> Ints:
    cells_within(MAX_STORED_CELLS, len(X), len(Y))
    return np.zeros((len(X) + 1, len(Y) + 1), kind)


@dataclass(frozen=True, eq=False)
class Lcs:
    """The whole working for two of a batch's texts."""

    texts: Numbered
    row_text: int
    column_text: int

    @cached_property
    def reference(self) -> Tokens:
        return self.texts.tokens(self.row_text)

    @cached_property
    def candidate(self) -> Tokens:
        return self.texts.tokens(self.column_text)

    @cached_property
    def matrix(self) -> Ints:
        X, Y = self.texts.of(self.row_text), self.texts.of(self.column_text)
        L = _empty_table(X, Y, np.int32)
        run(fill_lcs_table, L.size, L, X, Y)
        return L

    @property
    def length(self) -> int:
        return int(self.matrix[-1, -1])

    @cached_property
    def path(self) -> list[Cell]:
        """The backtrace, from the last cell to the edge."""
        return backtrace(self.matrix, self.reference, self.candidate)

    @cached_property
    def matches(self) -> list[Cell]:
        return matches_on(self.path, self.reference, self.candidate)

    @property
    def subsequence(self) -> Tokens:
        reference = self.reference
        return tuple(reference[i - 1] for i, _ in self.matches)

    def alternatives(self, limit: int = 5) -> list[list[Cell]]:
        """Up to `limit` other common subsequences of the same length, each with different words."""
        reference, found = self.reference, self.subsequence
        others = (cells for cells in self._all() if tuple(reference[i - 1] for i, _ in cells) != found)
        return list(islice(others, limit))

    def _all(self) -> Iterator[list[Cell]]:
        """Each distinct LCS once: choose its last word, take that word's last copies, and go on before them."""
        reference, candidate, matrix = self.reference, self.candidate, self.matrix
        pending: list[tuple[int, int, list[Cell]]] = [(len(reference), len(candidate), [])]
        while pending:
            rows, columns, tail = pending.pop()
            if not (length := matrix[rows, columns]):
                yield tail
                continue
            last_row = dict(zip(reference[:rows], range(1, rows + 1), strict=True))
            last_column = dict(zip(candidate[:columns], range(1, columns + 1), strict=True))
            ends = [(i, last_column[word]) for word, i in last_row.items() if word in last_column]
            pending += [(i - 1, j - 1, [(i, j), *tail]) for i, j in ends if matrix[i, j] == length]


@dataclass(frozen=True, eq=False)
class WeightedLcs:
    """The whole working for one reference."""

    matrix: Floats
    runs: Ints
    path: list[Cell]
    """The cells that the final value came through, from the last cell to the edge."""

    @classmethod
    def of(cls, texts: Numbered, reference: int, weight: float) -> "WeightedLcs":
        X, Y = texts.of(reference), texts.of(0)
        runs = _empty_table(X, Y, np.int32)
        c = np.zeros(runs.shape)
        run(fill_weighted_table, 2 * c.size, c, runs, X, Y, f(np.arange(len(Y) + 1.0), weight))
        return cls(c, runs, backtrace(c, X, Y))

    @property
    def matches(self) -> list[Cell]:
        return [cell for cell in reversed(self.path) if self.runs[cell]]

    @property
    def runs_of_matches(self) -> list[list[Cell]]:
        runs: list[list[Cell]] = []
        for i, j in self.matches:
            if not runs or runs[-1][-1] != (i - 1, j - 1):
                runs.append([])
            runs[-1].append((i, j))
        return runs


@dataclass(frozen=True, eq=False)
class Union:
    """One sentence of the reference, against every sentence of the candidate."""

    words: Tokens
    pairs: list[Lcs]
    united: list[bool]
    hit: list[bool]


@dataclass(frozen=True, eq=False)
class Summary:
    """ROUGE-Lsum's working for one reference. Sentences with no tokens are left out."""

    candidate: list[Tokens]
    reference: list[Union]

    @classmethod
    def of(cls, found: Summaries, reference: int) -> "Summary":
        sentences = found.sentences
        rows, columns = ([s for s in range(*found.first[t : t + 2]) if sentences.lengths[s]] for t in (reference, 0))
        unions = []
        for row in rows:
            span, pairs = slice(*sentences.starts[row : row + 2]), [Lcs(sentences, row, column) for column in columns]
            unions.append(Union(sentences.tokens(row), pairs, found.united[span].tolist(), found.hit[span].tolist()))
        return cls([sentences.tokens(column) for column in columns], unions)
