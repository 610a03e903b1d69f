"""Longest common subsequences, for ROUGE-L and ROUGE-Lsum. Rows are the reference, columns the candidate.

    L[i][j] = L[i−1][j−1] + 1              if the two words are equal
            = max(L[i−1][j], L[i][j−1])    otherwise

Going down a column, L either stays flat or rises by 1. So a column is stored as one bit a row, and the rule
above fills 62 rows with one addition (Allison and Dix, 1986; Hyyrö, 2004). Adding up the rises gives L back.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from metrics_core.support.arrays import Flags, Ints
from metrics_core.support.kernels import LOW_62_BITS, Kernel, inlined
from metrics_core.support.messages import InputError
from metrics_core.text.numbering import Numbered, Tokens
from metrics_core.text.segments import Batch

MAX_CELLS = 400_000_000
"""For a score: two texts of 20,000 tokens."""
MAX_STORED_CELLS = 25_000_000
"""For a matrix to look at: two texts of 5,000 tokens."""
ROWS = 62

Cell = tuple[int, int]


@inlined
def _fill(ids: Ints, top: int, bottom: int, left: int, right: int, rows_with: Ints, rises: Ints, gain: Ints) -> int:
    """The reference is ids[top:bottom] and the candidate ids[left:right]. Returns the LCS length."""
    length = 0
    for block in range(top, bottom, ROWS):
        for i in range(block, min(block + ROWS, bottom)):
            rows_with[ids[i]] |= 1 << (i - block)
        flat, length, stored = LOW_62_BITS, 0, (block - top) // ROWS * (right - left)
        for j in range(right - left):
            # In each flat stretch the first match becomes a rise, and the carry flattens the next rise below it.
            matches = flat & rows_with[ids[left + j]]
            total = flat + matches + (gain[j] if block > top else 0)
            flat = (total | (flat - matches)) & LOW_62_BITS
            rises[stored + j] = ~flat
            gain[j] = total >> ROWS  # With no rise left to flatten, the bottom row gains 1 in this column.
            length += total >> ROWS
        for i in range(block, min(block + ROWS, bottom)):
            rows_with[ids[i]] = 0
    return length


@inlined
def _step_back(equal: bool, rises: Ints, width: int, i: int, j: int) -> Cell:
    """Diagonally on a match, otherwise to the larger neighbour. A tie goes up, as in ROUGE's own scripts."""
    above_is_smaller = rises[(i - 1) // ROWS * width + j - 1] >> ((i - 1) % ROWS) & 1
    return i - (equal | (1 - above_is_smaller)), j - (equal | above_is_smaller)


@Kernel
def _lengths(
    ids: Ints, by_word: Ints, starts: Ints, references: Ints, candidates: Ints, rises: Ints, gain: Ints, out: Ints
) -> None:
    for pair in range(len(references)):
        r, c = references[pair], candidates[pair]
        out[pair] = _fill(ids, starts[r], starts[r + 1], starts[c], starts[c + 1], by_word, rises, gain)


@Kernel
def _unions(
    ids: Ints,
    by_word: Ints,
    starts: Ints,
    first: Ints,
    references: Ints,
    candidates: Ints,
    rises: Ints,
    gain: Ints,
    united: Flags,
    hit: Flags,
) -> None:
    """Text t is sentences first[t]:first[t + 1]. Marks each reference word that some LCS uses."""
    rows_with = unused = by_word  # Each use leaves it all zeros again.
    for pair in range(len(references)):
        ours, theirs = references[pair], candidates[pair]
        for r in range(first[ours], first[ours + 1]):
            for c in range(first[theirs], first[theirs + 1]):
                top, bottom, left, right = starts[r], starts[r + 1], starts[c], starts[c + 1]
                to_find = _fill(ids, top, bottom, left, right, rows_with, rises, gain)
                i, j = bottom - top, right - left
                while to_find:
                    equal = ids[top + i - 1] == ids[left + j - 1]
                    united[top + i - 1] |= equal
                    to_find -= equal
                    i, j = _step_back(equal, rises, right - left, i, j)

        # A candidate word may be in the LCS of several reference sentences, but it scores only once.
        candidate = ids[starts[first[theirs]] : starts[first[theirs + 1]]]
        for word in candidate:
            unused[word] += 1
        for at in range(starts[first[ours]], starts[first[ours + 1]]):
            hit[at] = united[at] & (unused[ids[at]] > 0)
            unused[ids[at]] -= hit[at]
        for word in candidate:
            unused[word] = 0


def refuse_beyond(limit: int, rows: Ints, columns: Ints) -> None:
    worst = int((rows * columns).argmax())
    if rows[worst] * columns[worst] > limit:
        raise InputError("matrix_too_large", rows=int(rows[worst]), columns=int(columns[worst]), limit=limit)


def _room(texts: Numbered, references: Ints, candidates: Ints, limit: int = MAX_CELLS) -> tuple[int, Ints, Ints, Ints]:
    """A kernel's steps, and its working space: by word, for the largest matrix, and by column."""
    rows, columns = texts.lengths[references], texts.lengths[candidates]
    refuse_beyond(limit, rows, columns)
    stored = (rows // ROWS + 1) * columns
    by_word, rises, gain = (np.zeros(n, np.int64) for n in (texts.ids.max(initial=0) + 1, stored.max(), columns.max()))
    return 5 * int(stored.sum()), by_word, rises, gain


def lcs_lengths(batch: Batch) -> Ints:
    """By reference, the length of its LCS with its candidate."""
    texts, pairs = batch.texts, (batch.references, batch.candidate_of)
    steps, by_word, rises, gain = _room(texts, *pairs)
    lengths = np.empty(len(batch.references), np.int64)
    _lengths(steps, texts.ids, by_word, texts.starts, *pairs, rises, gain, lengths)
    return lengths


def union_lcs(batch: Batch, sentences: Numbered, first_sentence: Ints) -> tuple[Flags, Flags]:
    """By position: whether a reference word is in a union LCS, and whether it also scores."""
    pairs = (batch.references, batch.candidate_of)
    steps, by_word, rises, gain = _room(batch.texts, *pairs)
    counts = np.diff(first_sentence)
    refuse_beyond(MAX_CELLS, counts[batch.references], counts[batch.candidate_of])
    steps += 50 * int(counts[batch.references] @ counts[batch.candidate_of])
    united, hit = np.zeros((2, len(sentences.ids)), np.bool_)
    _unions(steps, sentences.ids, by_word, sentences.starts, first_sentence, *pairs, rises, gain, united, hit)
    return united, hit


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
    def _rises(self) -> Ints:
        pair = (np.array([self.row_text]), np.array([self.column_text]))
        steps, by_word, rises, gain = _room(self.texts, *pair, MAX_STORED_CELLS)
        _lengths(steps, self.texts.ids, by_word, self.texts.starts, *pair, rises, gain, np.empty(1, np.int64))
        return rises

    @cached_property
    def matrix(self) -> Ints:
        blocks, bits = np.divmod(np.arange(len(self.reference)), ROWS)
        columns = self._rises.reshape(len(self.reference) // ROWS + 1, len(self.candidate))
        return np.pad(np.cumsum(columns[blocks] >> bits[:, None] & 1, axis=0), (1, 0))

    @property
    def length(self) -> int:
        return int(self.matrix[-1, -1])

    @cached_property
    def path(self) -> list[Cell]:
        """The backtrace, from the last cell to the edge."""
        reference, candidate, rises = self.reference, self.candidate, self._rises.tolist()
        path = [(len(reference), len(candidate))]
        while all(path[-1]):
            i, j = path[-1]
            path.append(_step_back(reference[i - 1] == candidate[j - 1], rises, len(candidate), i, j))
        return path

    @cached_property
    def matches(self) -> list[Cell]:
        """The cells in which the backtrace met equal words, in reading order."""
        reference, candidate = self.reference, self.candidate
        return [(i, j) for i, j in reversed(self.path) if i and j and reference[i - 1] == candidate[j - 1]]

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
