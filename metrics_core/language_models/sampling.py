"""Drawing tokens at random, and three ways to reshape a distribution first."""

import numpy as np

from metrics_core.language_models.next_token import Distribution, LanguageModel
from metrics_core.support.arrays import Floats, Ints
from metrics_core.support.rules import Between, Whole
from metrics_core.text.numbering import Tokens

TEMPERATURE, TOP_K, TOP_P = Between(0.01, 100), Whole(1, 1_000_000), Between(0.01, 1)


def _normalised(distribution: Distribution, weights: Floats) -> Distribution:
    return Distribution(distribution.tokens, weights / weights.sum())


def with_temperature(distribution: Distribution, temperature: float) -> Distribution:
    """p^(1/T): below 1 sharpens, above 1 flattens."""
    p = distribution.probabilities.astype(float)
    return _normalised(distribution, (p / p.max()) ** (1 / TEMPERATURE.check("temperature", temperature)))


def _keeping(distribution: Distribution, kept: Ints) -> Distribution:
    weights = np.zeros(len(distribution.probabilities))
    weights[kept] = distribution.probabilities[kept]
    return _normalised(distribution, weights)


def top_k(distribution: Distribution, k: int) -> Distribution:
    return _keeping(distribution, distribution.ranked(TOP_K.check("top_k", k)))


def top_p(distribution: Distribution, p: float) -> Distribution:
    """The fewest likeliest tokens whose probabilities reach p."""
    ranked = distribution.ranked()
    reached = np.searchsorted(np.cumsum(distribution.probabilities[ranked]), TOP_P.check("top_p", p) - 1e-12)
    return _keeping(distribution, ranked[: reached + 1])


def sample(model: LanguageModel, seed: int, prefix: Tokens = (), max_length: int = 30) -> Tokens:
    """The prefix, continued to the end symbol. A seed always gives the same sentence."""
    generator, tokens = np.random.default_rng(Whole(0, 2**63).check("seed", seed)), prefix
    while len(tokens) < len(prefix) + max_length and not (tokens and model.is_finished(tokens)):
        [distribution] = model.next_tokens([tokens])
        if not distribution.probabilities.any():
            break
        chances = with_temperature(distribution, 1).probabilities
        tokens += (distribution.tokens[generator.choice(len(chances), p=chances)],)
    return tokens
