"""Drawing tokens from a distribution at random, and three ways to reshape it first."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from metrics_core.language_models.next_token import LanguageModel, likeliest_first
from metrics_core.support.activations import softmax
from metrics_core.support.arrays import Floats, Ints
from metrics_core.support.messages import InputError
from metrics_core.support.rules import Between, Whole, listed
from metrics_core.text.numbering import Tokens


def reshape(z: Floats, T: float, k: int, threshold: float) -> tuple[Floats, Floats, Floats]:
    heated = with_temperature(z, T)
    k_likeliest = top_k(heated, k)
    nucleus = top_p(k_likeliest, threshold)
    return heated, k_likeliest, nucleus


def with_temperature(z: Floats, T: float) -> Floats:
    """Below 1 it widens the gaps between the logits, and above 1 it narrows them."""
    scaled = z / T
    return softmax(scaled)


def top_k(p: Floats, k: int) -> Floats:
    kth_largest = np.sort(p)[-k:][0]
    kept = p >= kth_largest  # Ties stay.
    return keeping(p, np.flatnonzero(kept))


def top_p(p: Floats, threshold: float) -> Floats:
    """The fewest likeliest tokens whose probabilities reach the threshold."""
    if threshold == 1:
        return p
    ranked = likeliest_first(p)
    running = np.cumsum(p[ranked])
    falls_short = running < threshold - ROUNDING
    kept = ranked[: falls_short.sum() + 1]
    return keeping(p, kept)


def keeping(p: Floats, kept: Ints) -> Floats:
    mass = p[kept].sum()
    q = np.zeros(len(p))
    q[kept] = p[kept] / mass
    return q


def draw(q: Floats, u: Floats) -> Ints:
    """The tokens lie end to end from 0 to 1, and each random number u picks the one that it falls on."""
    running = np.cumsum(q)
    ends = running / running[-1]
    return np.searchsorted(ends, u, side="right")


ROUNDING = 1e-12
TEMPERATURE, TOP_K, TOP_P, SEED = Between(1e-6, 1e6), Whole(1, 1_000_000), Between(0, 1), Whole(0, 2**63)
DRAWS, LOGIT = Whole(1, 10_000_000), Between(-1e39, 1e39)


@dataclass(frozen=True, eq=False)
class Sampling:
    """Every array is in the order of the logits."""

    logits: Floats
    temperature: float
    top_k: int | None
    top_p: float | None
    after_temperature: Floats
    after_top_k: Floats
    probabilities: Floats

    @property
    def own(self) -> Floats:
        """The model's distribution, left alone."""
        return softmax(self.logits)

    def draws(self, count: int, seed: int) -> tuple[Floats, Ints]:
        """The random numbers, and the index of the token that each picks. The likeliest lies nearest to 0."""
        u = np.random.default_rng(SEED.check("seed", seed)).random(DRAWS.check("count", count))
        ranked = likeliest_first(self.probabilities)
        return u, ranked[draw(self.probabilities[ranked], u)]


def sampling_distribution(
    logits: Iterable[float], temperature: float = 1, top_k: int | None = None, top_p: float | None = None
) -> Sampling:
    """Temperature, then top-k, then top-p. A logit of −∞ rules its token out.

    >>> sampling_distribution([2, 1, 0], top_k=2).probabilities.round(3).tolist()
    [0.731, 0.269, 0.0]
    """
    z, T = _checked(logits), TEMPERATURE.check("temperature", temperature)
    k = None if top_k is None else TOP_K.check("top_k", top_k)
    threshold = None if top_p is None else TOP_P.check("top_p", top_p)
    return Sampling(z, T, k, threshold, *reshape(z, T, k or len(z), 1 if threshold is None else threshold))


def _checked(logits: Iterable[float]) -> Floats:
    items = listed("logits", logits.tolist() if hasattr(logits, "tolist") else logits)
    if set(map(type, items)) != {float}:  # A real model has 50,000, too many to check one by one.
        items = [z if isinstance(z, float) else LOGIT.check("logit", z) for z in items]
    z = np.array(items, dtype=float)
    for odd in z[~(np.abs(z) <= LOGIT.high) & (z != -math.inf)]:
        LOGIT.check("logit", odd)
    if not np.isfinite(z).any():
        raise InputError("no_possible_token")
    return z


def logits_of(p: Floats) -> Floats:
    """Logits whose softmax is p."""
    with np.errstate(divide="ignore"):
        return np.log(p)


def sample(model: LanguageModel, seed: int, prefix: Tokens = (), max_length: int = 30) -> Tokens:
    """The prefix, continued to the end symbol. A seed always gives the same sentence."""
    generator, tokens = np.random.default_rng(SEED.check("seed", seed)), prefix
    while len(tokens) < len(prefix) + max_length and not (tokens and model.is_finished(tokens)):
        [distribution] = model.next_tokens([tokens])
        if not distribution.probabilities.any():
            break
        [drawn] = draw(distribution.probabilities, generator.random(1))
        tokens += (distribution.tokens[drawn],)
    return tokens
