"""Drawing tokens from a distribution at random, and three ways to reshape it first."""

import numpy as np

from metrics_core.language_models.next_token import Distribution, LanguageModel, likeliest_first
from metrics_core.support.arrays import Floats, Ints
from metrics_core.support.rules import Between, Whole
from metrics_core.text.numbering import Tokens


def draw(p: Floats, generator: np.random.Generator) -> int:
    """One token's index. A partial table's row adds up to less than 1, so it is rescaled."""
    chances = p / p.sum()
    return int(generator.choice(len(p), p=chances))


def with_temperature(p: Floats, T: float) -> Floats:
    """p^(1/T), rescaled: below 1 it sharpens, and above 1 it flattens."""
    relative = p / p.max()  # So that no power underflows.
    weights = relative ** (1 / T)
    return weights / weights.sum()


def top_k(p: Floats, k: int) -> Floats:
    ranked = likeliest_first(p)
    kept = ranked[:k]
    return keeping(p, kept)


def top_p(p: Floats, threshold: float) -> Floats:
    """The fewest likeliest tokens whose probabilities reach the threshold."""
    ranked = likeliest_first(p)
    running_total = np.cumsum(p[ranked])
    falls_short = running_total < threshold - ROUNDING
    kept = ranked[: falls_short.sum() + 1]
    return keeping(p, kept)


def keeping(p: Floats, kept: Ints) -> Floats:
    weights = np.zeros(len(p))
    weights[kept] = p[kept]
    return weights / weights.sum()


ROUNDING = 1e-12
TEMPERATURE, TOP_K, TOP_P = Between(0.01, 100), Whole(1, 1_000_000), Between(0.01, 1)


def reshaped(own: Distribution, temperature: float, k: int, threshold: float) -> dict[str, Distribution]:
    """The model's own distribution, and that after each of the three in turn."""
    heated = with_temperature(own.probabilities, TEMPERATURE.check("temperature", temperature))
    k_likeliest = top_k(heated, TOP_K.check("top_k", k))
    nucleus = top_p(k_likeliest, TOP_P.check("top_p", threshold))
    stages = {"own": own.probabilities, "temperature": heated, "top_k": k_likeliest, "top_p": nucleus}
    return {name: Distribution(own.tokens, p) for name, p in stages.items()}


def sample(model: LanguageModel, seed: int, prefix: Tokens = (), max_length: int = 30) -> Tokens:
    """The prefix, continued to the end symbol. A seed always gives the same sentence."""
    generator, tokens = np.random.default_rng(Whole(0, 2**63).check("seed", seed)), prefix
    while len(tokens) < len(prefix) + max_length and not (tokens and model.is_finished(tokens)):
        [distribution] = model.next_tokens([tokens])
        if not distribution.probabilities.any():
            break
        tokens += (distribution.tokens[draw(distribution.probabilities, generator)],)
    return tokens
