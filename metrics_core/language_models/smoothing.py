"""From counts to probabilities: P(word | context).

A count is one number, or an array with a number for each of many n-grams. V is the size of the vocabulary.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from metrics_core.support.arrays import Floats, Ints
from metrics_core.support.ratio import share

Count = float | Floats


def maximum_likelihood(count: Count, context_count: Count) -> Floats:
    """Of the times that the context occurred, the share in which the word came next."""
    return share(count, context_count)


def add_k(count: Count, context_count: Count, k: float, V: float) -> Floats:
    """As if every word had followed the context k more times.

    >>> float(add_k(count=2, context_count=3, k=1, V=9))
    0.25
    """
    numerator = count + k
    denominator = context_count + k * V
    return share(numerator, denominator)


def interpolation(orders: Sequence["Evidence"], lambdas: Sequence[float], V: int) -> Floats:
    """Σ λ_n · P_n(word | context), where λ_0 weighs a uniform guess and `orders` starts with the unigram.

    An order that has never seen the context gives its weight to the others.
    """
    uniform = 1 / V
    mixed: Count = lambdas[0] * uniform
    weight: Count = lambdas[0]
    for n, seen in enumerate(orders, start=1):
        p_n = share(seen.count, seen.context_count)
        context_seen = seen.context_count > 0
        mixed = mixed + lambdas[n] * p_n
        weight = weight + lambdas[n] * context_seen
    return np.where(weight > 0, share(mixed, weight), uniform)


def stupid_backoff(orders: Sequence["Evidence"], alpha: float) -> Floats:
    """The share at the longest context that the word has followed, times alpha for each token of context dropped.

    Nothing is taken from the seen words, so these are scores, which add up to more than 1.
    """
    unigram, *longer = orders
    score = share(unigram.count, unigram.context_count)
    for seen in longer:
        counted = share(seen.count, seen.context_count)
        backed_off = alpha * score
        score = np.where(seen.count > 0, counted, backed_off)
    return score


def absolute_discounting(orders: Sequence["Evidence"], d: float, p: Floats) -> Floats:
    """Each seen n-gram gives up the discount d, and what that frees is shared out as the order below says.

    `p` is the estimate below the first of `orders`.
    Kneser-Ney is this very rule, with continuation counts in all the orders but the highest.
    """
    for seen in orders:
        kept = np.maximum(seen.count - d, 0)
        freed = d * seen.followers
        mixed = share(kept + freed * p, seen.context_count)
        context_seen = seen.context_count > 0
        p = np.where(context_seen, mixed, p)
    return p


def continuation_counts(counts: Floats, endings: Ints, size: int) -> Floats:
    """After how many different tokens each of `size` n-grams has occurred.

    `counts` are those of the n-grams one token longer, and `endings` says in which of ours each of them ends.

    >>> continuation_counts(np.array([9, 1, 1]), np.array([0, 1, 1]), 2)  # new york, sell bread, bake bread
    array([1., 2.])
    """
    is_seen = counts > 0  # Once or often, it counts as 1.
    continuations = np.bincount(endings, is_seen, size)
    return continuations.astype(float)


@dataclass(frozen=True, eq=False)
class Evidence:
    """What one order has seen of each n-gram."""

    count: Floats
    context_count: Floats
    followers: Floats
    """How many different words have followed the context."""


SMOOTHINGS = ("none", "add-k", "interpolation", "stupid-backoff", "absolute-discounting", "kneser-ney")
DISCOUNTED = ("absolute-discounting", "kneser-ney")
UNIFORM_SHARE = 0.01


def usual_lambdas(order: int) -> tuple[float, ...]:
    """A little for a uniform guess, so that no word is impossible; then each order twice the one below."""
    return (UNIFORM_SHARE, *((1 - UNIFORM_SHARE) * 2**n / (2**order - 1) for n in range(order)))
