"""Plumbing: finding the equal n-grams among very many, for a corpus at a time. NumPy's sorts do the work."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from metrics_core.support.arrays import Flags, Ints

SHORT_NUMBERS = 65_000
"""NumPy sorts numbers of 16 bits several times as fast as longer ones."""


def number_ngrams(prefixes: Ints, last_words: Ints, size: int) -> tuple[Ints, Ints]:
    """Gives equal n-grams equal numbers, from the numbers of their first n − 1 words and of their last word.

    `size` is above every word's number. Returns each distinct n-gram as prefix × size + last word, in
    ascending order, and for each n-gram given, its place in that order.

    >>> [found.tolist() for found in number_ngrams(np.array([2, 0, 2]), np.array([1, 7, 1]), 10)]
    [[7, 21], [1, 0, 1]]
    """
    return np.unique(prefixes * np.int64(size) + last_words, return_inverse=True)


@dataclass(frozen=True, eq=False)
class NgramCounts:
    """How often each distinct n-gram of one order occurs, line by line."""

    in_candidate: Ints
    """[n-gram]"""
    in_references: Ints
    """[reference, n-gram]"""
    first: Ints
    """Where each line's n-grams start. Every line has at least one."""

    def sum_by_line(self, by_ngram: Ints) -> Ints:
        return np.add.reduceat(by_ngram, self.first, axis=-1)


def count_ngrams(words: Ints, lengths: Ints, max_order: int, after_gap: Flags | None = None) -> Iterator[NgramCounts]:
    """For each order in turn. `words` holds every line's candidate, then every line's first reference, and so on.

    `lengths` has a row for each of those sides, and a column for each line. Each line's n-grams are put in
    dictionary order, where equal ones stand together at every order, so counting them is measuring runs.
    """
    nth_words = _nth_words(words, lengths, max_order, after_gap)
    lengths = lengths + 1
    sides, lines = lengths.shape
    line = np.tile(np.arange(lines, dtype=np.min_scalar_type(lines)), sides).repeat(lengths.ravel())
    places = np.lexsort([*reversed(nth_words), line])  # By line, then by first word, then by second…

    side_ends, line_starts = lengths.sum(axis=1).cumsum(), np.append(0, lengths.sum(axis=0).cumsum())
    candidates_before = np.zeros(len(places) + 1, np.int32)
    np.cumsum(places < side_ends[0], dtype=np.int32, out=candidates_before[1:])
    starts_run = np.zeros(len(places) + 1, np.bool_)
    starts_run[line_starts] = True
    for nth_word in nth_words:
        in_order = nth_word.take(places)
        starts_run[1:-1] |= in_order[1:] != in_order[:-1]
        edges = np.flatnonzero(starts_run)
        copies, count = np.diff(edges), np.diff(candidates_before.take(edges))
        first = np.searchsorted(edges, line_starts[:-1])
        if sides == 2:
            yield NgramCounts(count, (copies - count)[None], first)
        else:
            yield _by_side(np.searchsorted(side_ends, places, "right"), copies, count, first)


def _nth_words(words: Ints, lengths: Ints, max_order: int, after_gap: Flags | None) -> list[Ints]:
    """Entry n − 1 has the nth word from each place on.

    Each text ends with a mark that is no word, and the candidates' differs from the references'.
    So an n-gram that runs past the end of its text never matches. Nor does one that runs across a gap.
    """
    if words.max(initial=0) > SHORT_NUMBERS:
        _, words = np.unique(words, return_inverse=True)
    no_word = int(words.max(initial=0)) + 1
    is_word = np.ones(len(words) + lengths.size, np.bool_)
    is_word[(lengths + 1).cumsum() - 1] = False
    marks = np.full(len(is_word), no_word + 1, np.min_scalar_type(no_word + 1))
    marks[: (lengths[0] + 1).sum()] = no_word
    first = marks.copy()
    first[is_word] = words.astype(marks.dtype)
    later = np.append(first, marks[-1:].repeat(max_order))
    if after_gap is not None:
        gaps = np.flatnonzero(is_word).compress(after_gap)
        later[gaps] = marks[gaps]
    return [first, *(later[n : n + len(first)] for n in range(1, max_order))]


def _by_side(side: Ints, copies: Ints, count: Ints, first: Ints) -> NgramCounts:
    """For several references. N-grams that cannot match are left out, or the table would grow very large."""
    is_kept = (count > 0) & (copies > count)
    is_kept[first] = True
    kept = np.flatnonzero(is_kept)
    ngram = np.repeat(np.arange(len(kept)), copies[kept])
    shape = (int(side.max()) + 1, len(kept))
    cells = np.ravel_multi_index((side[np.repeat(is_kept, copies)], ngram), shape)
    counts = np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)
    return NgramCounts(counts[0], counts[1:], np.searchsorted(kept, first))
