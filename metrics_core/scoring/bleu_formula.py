"""From BLEU's counts to its score (Papineni, Roukos, Ward and Zhu, 2002).

    BLEU = BP · exp(Σ w_n · ln p_n)

Each function takes arrays, so one sentence, every line of a corpus and every bootstrap sample share it.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from metrics_core.scoring.settings import BleuSettings
from metrics_core.support.arrays import Floats, Ints
from metrics_core.support.ratio import share


@dataclass(frozen=True, eq=False)
class BleuTerms:
    """The formula's parts. The last axis of the first four runs over the orders."""

    numerators: Floats
    denominators: Floats
    weights: Floats
    logs: Floats
    log_mean: Floats
    brevity_penalty: Floats
    score: Floats


def split_counts(counts: Floats | Ints) -> tuple[Floats, Floats, Floats, Floats]:
    """A row of counts is: matches by order, totals by order, c, r."""
    orders, columns = counts.shape[-1] // 2 - 1, counts.astype(float)
    return columns[..., :orders], columns[..., orders:-2], columns[..., -2], columns[..., -1]


def brevity_penalty(c: ArrayLike, r: ArrayLike, rule: str = "exponential") -> Floats:
    """1 for a candidate at least as long as its reference, falling to 0 for an empty one."""
    c, r = np.asarray(c), np.asarray(r)
    if rule == "none":
        return np.ones(np.broadcast(c, r).shape)
    penalty = share(c, r) if rule == "linear" else np.exp(1 - share(r, c))
    return np.where(c == 0, 0.0, np.where(c >= r, 1.0, penalty))


def _misprinted(exponent: Floats) -> Floats:
    return np.exp(np.minimum(exponent, 700))  # Beyond that a float overflows.


MISPRINTS: dict[str, Callable[[ArrayLike, ArrayLike], Floats]] = {
    "exp(r/c)": lambda c, r: _misprinted(share(r, c)),
    "exp(1 − c/r)": lambda c, r: _misprinted(1 - share(c, r)),
}
"""Found in course notes in place of the brevity penalty. Both reward a short candidate."""


def smoothed(matches: Floats, totals: Floats, settings: BleuSettings) -> tuple[Floats, Floats]:
    """The numerator and denominator of each precision (Chen and Cherry, 2014)."""
    unmatched, constant = (matches == 0) & (totals > 0), settings.smoothing_constant
    match settings.smoothing:
        case "floor":
            return np.where(unmatched, constant, matches), totals
        case "exp":
            return np.where(unmatched, 0.5 ** np.cumsum(unmatched, axis=-1), matches), totals
        case "add-k":
            added = constant * (np.arange(matches.shape[-1]) > 0)
            return matches + added, totals + added
        case "add-k-all":
            return matches + constant, totals + constant
        case "tiny":
            return np.where(unmatched, sys.float_info.min * totals, matches), totals
    return matches, totals


def effective_weights(denominators: Floats, settings: BleuSettings) -> Floats:
    given = np.array(settings.order_weights)
    if settings.empty_order not in ("rescale", "omit"):
        return np.broadcast_to(given, denominators.shape)
    kept = given * (denominators > 0)
    return kept if settings.empty_order == "omit" else kept * share(given.sum(), kept.sum(-1, keepdims=True))


def bleu_terms(counts: Floats | Ints, settings: BleuSettings) -> BleuTerms:
    matches, totals, c, r = split_counts(counts)
    numerators, denominators = smoothed(matches, totals, settings)
    weights = effective_weights(denominators, settings)
    with np.errstate(divide="ignore"):
        logs = np.log(share(numerators, denominators))
    log_mean = (weights * np.where(weights > 0, logs, 0)).sum(-1)
    # Smoothing is for missing phrases: it does not rescue a candidate that shares no word.
    scorable = weights.any(-1) & ((matches[..., 0] > 0) | (settings.smoothing == "add-k-all"))
    log_mean = np.where(scorable, log_mean, -np.inf)
    penalty = brevity_penalty(c, r, settings.brevity_penalty)
    return BleuTerms(numerators, denominators, weights, logs, log_mean, penalty, penalty * np.exp(log_mean))
