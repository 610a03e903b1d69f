"""BLEU (Papineni, Roukos, Ward and Zhu, 2002): a geometric mean of modified precisions, times the brevity penalty.

    BLEU = BP · exp(Σ w_n · ln p_n)

The last axis of an array runs over the orders n = 1 … N.
"""

import sys
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from metrics_core.support.arrays import Floats, Ints, Numbers
from metrics_core.support.ratio import share


def bleu(BP: float | Floats, w: Floats, p: Floats) -> "Terms":
    """
    >>> float(bleu(BP=1, w=np.array([0.5, 0.5]), p=np.array([1, 0.25])).score)
    0.5
    """
    log_p = ln(p)
    log_mean = weighted_sum(w, log_p)
    mean = np.exp(log_mean)
    score = BP * mean
    return Terms(log_p, log_mean, mean, score)


class Terms(NamedTuple):
    log_p: Floats
    log_mean: Floats
    mean: Floats
    score: Floats


def ln(p: Numbers) -> Floats:
    """ln 0 is −∞, so one precision of 0 makes BLEU 0."""
    with np.errstate(divide="ignore"):
        return np.log(p)


def weighted_sum(w: Floats, log_p: Floats) -> Floats:
    """Σ w_n · ln p_n over the orders that have weight. With no such order nothing is scored, which is −∞."""
    terms = w * np.where(w > 0, log_p, 0)
    return np.where(w.any(axis=-1), terms.sum(axis=-1), -np.inf)


Counted = Floats | Ints
Fraction = tuple[Counted, Counted]
"""The numerator and denominator of each p_n."""


def unsmoothed(matches: Counted, totals: Counted, k: float) -> Fraction:
    return matches, totals


def floor(matches: Counted, totals: Counted, k: float) -> Fraction:
    """An order with no match is given k of one. This and the next two are Chen and Cherry's (2014)."""
    zero = (matches == 0) & (totals > 0)
    return np.where(zero, k, matches), totals


def exponential(matches: Counted, totals: Counted, k: float) -> Fraction:
    """The first order with no match is given 1/2 of one, the next 1/4, and so on."""
    zero = (matches == 0) & (totals > 0)
    halved = 0.5 ** np.cumsum(zero, axis=-1)
    return np.where(zero, halved, matches), totals


def add_k(matches: Counted, totals: Counted, k: float) -> Fraction:
    """From bigrams on."""
    n = np.arange(1, matches.shape[-1] + 1)
    added = np.where(n > 1, k, 0)
    return matches + added, totals + added


def add_k_to_all(matches: Counted, totals: Counted, k: float) -> Fraction:
    return matches + k, totals + k


def tiny(matches: Counted, totals: Counted, k: float) -> Fraction:
    """As NLTK: a precision of 0 becomes the smallest number that there is."""
    zero = (matches == 0) & (totals > 0)
    least = sys.float_info.min * totals
    return np.where(zero, least, matches), totals


SMOOTHINGS: dict[str, Callable[[Counted, Counted, float], Fraction]] = {
    "none": unsmoothed,
    "floor": floor,
    "add-k": add_k,
    "exp": exponential,
    "add-k-all": add_k_to_all,
    "tiny": tiny,
}


def constant_of(method: str, given: float | None) -> float:
    """A smoothing's k: as given, or else the method's usual one. It is 0 for a method that has none."""
    return {"floor": 0.1, "add-k": 1.0, "add-k-all": 1.0}.get(method, 0.0) if given is None else given


def weights_of(rule: str | tuple[float, ...], N: int) -> tuple[float, ...]:
    """w_1 … w_N: `uniform` is 1/N, `halving` is 1/2^n, and numbers stand as given."""
    if rule == "uniform":
        return (1 / N,) * N
    if isinstance(rule, str):
        return tuple(1 / 2**n for n in range(1, N + 1))
    return rule


def effective_weights(w: Floats, totals: Floats | Ints, empty_order: str) -> Floats:
    """An order with no n-grams loses its weight (`omit`), or hands it to the others (`rescale`), or keeps it."""
    if empty_order not in ("omit", "rescale"):
        return np.broadcast_to(w, totals.shape)
    kept = np.where(totals > 0, w, 0.0)
    if empty_order == "omit":
        return kept
    return kept * share(w.sum(), kept.sum(axis=-1, keepdims=True))
