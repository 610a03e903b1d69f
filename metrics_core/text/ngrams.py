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
