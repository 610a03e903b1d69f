"""Runs of n neighbouring tokens."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from metrics_core.support.arrays import Ints
from metrics_core.support.messages import InputError
from metrics_core.support.rules import Whole

Ngram = tuple[str, ...]


def ngrams(tokens: Sequence[str], n: int) -> list[Ngram]:
    """
    >>> ngrams(["a", "b", "c"], 2)
    [('a', 'b'), ('b', 'c')]
    """
    if isinstance(tokens, str):
        raise InputError("string_for_list", name="tokens")
    Whole(1, 1_000).check("n", n)
    return [tuple(tokens[start : start + n]) for start in range(len(tokens) - n + 1)]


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
    """How often each n-gram of one order occurs, line by line. One that cannot match may be left out."""

    in_candidate: Ints
    """[n-gram]"""
    in_references: Ints
    """[reference, n-gram]"""
    first: Ints
    """A line's n-grams are those from first[line] up to first[line + 1]."""

    def sum_by_line(self, by_ngram: Ints) -> Ints:
        running = np.zeros((*by_ngram.shape[:-1], by_ngram.shape[-1] + 1), np.int64)
        np.cumsum(by_ngram, axis=-1, out=running[..., 1:])
        return running[..., self.first[1:]] - running[..., self.first[:-1]]


def count_ngrams(words: Ints, lengths: Ints, max_order: int) -> Iterator[NgramCounts]:
    """For each order in turn. `words` holds every line's candidate, then every line's first reference, and so on.

    `lengths` has a row for each of those sides, and a column for each line.
    """
    sides, lines = lengths.shape
    size = int(words.max(initial=0)) + 1
    side_ends = lengths.sum(axis=1).cumsum()
    goes_on = np.ones(len(words), np.bool_)
    goes_on[lengths.cumsum()[lengths.ravel() > 0] - 1] = False

    # An n-gram grows a word at a time from its line's number, so no two lines share one.
    numbers, first = np.repeat(np.tile(np.arange(lines), sides), lengths.ravel()), np.arange(lines + 1)
    last_word = np.arange(len(words))
    for order in range(1, max_order + 1):
        distinct, numbers = number_ngrams(numbers, words[last_word], size)
        first = np.searchsorted(distinct, first * size)
        candidate, *references = np.split(numbers, np.searchsorted(last_word, side_ends[:-1]))
        count = np.bincount(candidate, minlength=len(distinct))
        ours = np.flatnonzero(count > 0)
        ref_counts = np.array([np.bincount(reference, minlength=len(distinct))[ours] for reference in references])
        yield NgramCounts(count[ours], ref_counts, np.searchsorted(ours, first))

        if order < max_order:  # Only an n-gram that both sides have can grow into a longer one that they do.
            shared = np.zeros(len(distinct), np.bool_)
            shared[ours] = ref_counts.any(axis=0)
            growing = np.flatnonzero(shared[numbers] & goes_on[last_word])
            numbers, last_word = numbers[growing], last_word[growing] + 1
