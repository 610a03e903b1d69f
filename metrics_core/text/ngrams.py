"""Runs of n neighbouring tokens."""

from collections.abc import Iterable, Sequence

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
