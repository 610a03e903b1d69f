"""Runs of n neighbouring tokens."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from metrics_core.support.arrays import Ints
from metrics_core.support.messages import InputError
from metrics_core.support.rules import Whole

Ngram = tuple[str, ...]


def ngrams(tokens: Sequence[str], n: int) -> list[Ngram]:
    """
    >>> ngrams(["a", "b", "c"], 2)
    [('a', 'b'), ('b', 'c')]
    """
    _check(tokens, n)
    L = len(tokens)
    found = []
    for i in range(L - n + 1):
        window = tokens[i : i + n]
        found.append(tuple(window))
    return found


def _check(tokens: Sequence[str], n: int) -> None:
    if isinstance(tokens, str):
        raise InputError("string_for_list", name="tokens")
    Whole(1, 1_000).check("n", n)


def occurrences(grams: Iterable[Ngram]) -> dict[Ngram, list[int]]:
    """Where each distinct n-gram stands in a list, in order of first appearance."""
    found: dict[Ngram, list[int]] = {}
    for position, gram in enumerate(grams):
        found.setdefault(gram, []).append(position)
    return found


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


def count_ngrams(words: Ints, lengths: Ints, max_order: int) -> Iterator[NgramCounts]:
    """For each order in turn. `words` holds every line's candidate, then every line's first reference, and so on.

    `lengths` has a row for each of those sides, and a column for each line. Each line's n-grams are put in
    dictionary order, where equal ones stand together at every order, so counting them is measuring runs.
    """
    nth_words = _with_end_marks(words, lengths, max_order)
    lengths = lengths + 1
    places = _dictionary_order(nth_words, lengths)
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
        if len(lengths) == 2:
            yield NgramCounts(count, (copies - count)[None], first)
        else:
            yield _by_side(np.searchsorted(side_ends, places, "right"), copies, count, first)


def _with_end_marks(words: Ints, lengths: Ints, max_order: int) -> Ints:
    """Row n − 1 has the nth word from each place on.

    Each text ends with a mark that is no word, and the candidates' differs from the references'.
    So an n-gram that runs past the end of its text never matches.
    """
    marks = np.full(lengths.shape, words.max(initial=0) + 2)
    marks[0] -= 1
    marked = np.insert(words, lengths.cumsum(), marks.ravel())
    return sliding_window_view(np.append(marked, marked[-1:].repeat(max_order - 1)), len(marked))


def _dictionary_order(nth_words: Ints, lengths: Ints) -> Ints:
    """Sorts by line, then by first word, and so on, by reading those as the digits of one number."""
    size = int(nth_words[0].max()) + 1
    numbers: Ints = np.repeat(np.indices(lengths.shape, np.int64)[1], lengths.ravel())
    for nth_word in nth_words[:-1]:
        if (int(numbers.max()) + 1) * size**2 > np.iinfo(np.int64).max:  # Another digit would not fit after this.
            _, numbers = number_ngrams(numbers, nth_word, size)
        else:
            numbers *= size
            numbers += nth_word
    return np.argsort(numbers * size + nth_words[-1])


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
