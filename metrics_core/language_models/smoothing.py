"""From counts to probabilities: P(word | context).

A count is one number, or an array with a number for each of many n-grams. V is the size of the vocabulary.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from metrics_core.support.arrays import Floats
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


def kneser_ney(orders: Sequence["Evidence"], d: float, p: Floats) -> Floats:
    """Each seen n-gram gives up the discount d, and what that frees is shared out as the order below says.

    `p` is the estimate below the first of `orders`. All but the last of them hold continuation counts.
    """
    for seen in orders:
        kept = np.maximum(seen.count - d, 0)
        freed = d * seen.followers
        mixed = share(kept + freed * p, seen.context_count)
        context_seen = seen.context_count > 0
        p = np.where(context_seen, mixed, p)
    return p


@dataclass(frozen=True, eq=False)
class Evidence:
    """What one order has seen of each n-gram."""

    count: Floats
    context_count: Floats
    followers: Floats
    """How many different words have followed the context."""


SMOOTHINGS = ("none", "add-k", "interpolation", "kneser-ney")
UNIFORM_SHARE = 0.01


def usual_lambdas(order: int) -> tuple[float, ...]:
    """A little for a uniform guess, so that no word is impossible; then each order twice the one below."""
    return (UNIFORM_SHARE, *((1 - UNIFORM_SHARE) * 2**n / (2**order - 1) for n in range(order)))
