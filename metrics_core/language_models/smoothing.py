"""From counts to probabilities: P(word | context) for many n-grams at once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from metrics_core.language_models.counts import Counts, Level, at_rows
from metrics_core.support.arrays import Floats, Ints
from metrics_core.support.ratio import share

SMOOTHINGS = ("none", "add-k", "interpolation", "kneser-ney")
UNIFORM_SHARE = 0.01


@dataclass(frozen=True, eq=False)
class Evidence:
    """What one order has seen of each n-gram."""

    count: Floats
    context_count: Floats
    followers: Floats


def evidence(counts: Counts, grams: Ints, n: int, level: Level | None = None) -> Evidence:
    """For the last n tokens of each n-gram."""
    level, contexts = level or counts.levels[n - 1], counts.rows_of(grams[:, -n:-1])
    rows = level.rows_of(contexts, grams[:, -1])
    return Evidence(at_rows(level.counts, rows), at_rows(level.totals, contexts), at_rows(level.followers, contexts))


def add_k(seen: Evidence, k: float, size: int) -> Floats:
    """(C(context, word) + k) / (C(context) + k·V). With k = 0 this is the maximum-likelihood estimate."""
    return share(seen.count + k, seen.context_count + k * size)


def usual_lambdas(order: int) -> tuple[float, ...]:
    """A little for a uniform guess, so that no word is impossible; then each order twice the one below."""
    return (UNIFORM_SHARE, *((1 - UNIFORM_SHARE) * 2**n / (2**order - 1) for n in range(order)))


def interpolation(orders: Sequence[Evidence], lambdas: Sequence[float], size: int) -> Floats:
    """Σ λ_n · P_n(word | context). An order that has not seen the context gives its weight to the others."""
    mixed, weight = np.full(len(orders[0].count), lambdas[0] / size), np.full(len(orders[0].count), lambdas[0])
    for seen, own in zip(orders, lambdas[1:], strict=False):
        mixed += own * share(seen.count, seen.context_count)
        weight += own * (seen.context_count > 0)
    return np.where(weight > 0, share(mixed, weight), 1 / size)


def kneser_ney(orders: Sequence[Evidence], discount: float, size: int, uniform_base: bool) -> Floats:
    """Each seen n-gram gives up `discount`, and what that frees is shared out by the order below."""
    probability = np.full(len(orders[0].count), 1 / size) if uniform_base else add_k(orders[0], 0, size)
    for seen in orders if uniform_base else orders[1:]:
        kept, freed = np.maximum(seen.count - discount, 0), discount * seen.followers
        probability = np.where(
            seen.context_count > 0, share(kept + freed * probability, seen.context_count), probability
        )
    return probability
