"""The steps from a sentence's factors to its probability and perplexity."""

import math
from collections.abc import Sequence

from metrics_core.language_models.chain_rule import Chain, perplexity
from metrics_core.tools.homework.sheet import Sheet, Step, Value, fixed, ln


def product_steps(factors: Sequence[str]) -> dict[str, Step]:
    """The steps that follow those named, whose values are the factors."""

    def log(value: Value) -> float:
        return ln(value("probability"))

    def perplexity_by(sign: int = 1, root: bool = True) -> Step:
        return Step(lambda value: perplexity(sign * value("log_probability"), round(value("n")) if root else 1))

    added = {"added_probabilities": lambda value: sum(map(value, factors))}
    slips = {"no_root": perplexity_by(root=False).formula, "perplexity_not_inverted": perplexity_by(-1).formula}
    return {
        "probability": Step(lambda value: math.prod(map(value, factors)), added),
        "log_probability": Step(log, {"log_base_10": lambda value: log(value) / math.log(10)}),
        "n": Step(fixed(len(factors)), kind="count"),
        "perplexity": Step(perplexity_by().formula, slips),
    }


def chain_sheet(chain: Chain) -> Sheet:
    factors = {f"factor{at}": Step(fixed(float(factor.probability))) for at, factor in enumerate(chain.factors, 1)}
    return Sheet(factors | product_steps(list(factors)))
