"""Questions on a sentence's probability and perplexity, from given factors or from a corpus."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self

from metrics_core.language_models.chain_rule import Chain, chain_rule, ln, perplexity, sentence_probability
from metrics_core.language_models.language_model import NgramModel
from metrics_core.support.caching import cached_property
from metrics_core.support.numerals import split_numbers
from metrics_core.tools.homework.calculator import (
    LOG_BASES,
    Calculator,
    Formula,
    Route,
    Span,
    Value,
    multiplied,
    total,
)
from metrics_core.tools.homework.mistakes import Slip
from metrics_core.tools.homework.questions import Question, Record
from metrics_core.tools.homework.sheet import Form, Sheet, Step, fixed

ADDED = Slip("added_probabilities")
MOST_PRODUCTS = 20
"""Nobody writes down the product so far at every factor of a longer chain."""

Factors = Callable[[Calculator], Sequence[Span]]


@dataclass(frozen=True, eq=False)
class ChainQuestion(Question):
    probabilities: tuple[str, ...]
    """As they were typed."""
    chain: Chain
    has_words: bool

    @classmethod
    def read(cls, record: Record) -> Self:
        record.refuse_settings("tokens")
        probabilities, words = split_numbers(record.candidate), record.settings.get("tokens")
        return cls(record, tuple(probabilities), chain_rule(probabilities, words), words is not None)

    @property
    def main_steps(self) -> list[str]:
        return ["probability", "perplexity"]

    @cached_property
    def sheet(self) -> Sheet:
        return _sheet(self.chain, is_counted=False)


@dataclass(frozen=True, eq=False)
class PerplexityQuestion(Question):
    sentence: str
    corpus: tuple[str, ...]
    model: NgramModel
    chain: Chain

    @classmethod
    def read(cls, record: Record) -> Self:
        record.refuse_settings()
        model = NgramModel(record.references)
        return cls(record, record.candidate, record.references, model, model.chain(record.candidate))

    @property
    def main_steps(self) -> list[str]:
        return ["probability", "n", "perplexity"]

    @cached_property
    def sheet(self) -> Sheet:
        return _sheet(self.chain, is_counted=True)


def product_routes(factors: Factors) -> list[Route]:
    """Factor by factor from either end, or by adding logarithms."""
    return [
        lambda keys: multiplied(factors(keys)),
        lambda keys: multiplied(reversed(factors(keys))),
        lambda keys: total(factor.ln() for factor in factors(keys)).exp(),
    ]


def _sheet(chain: Chain, is_counted: bool) -> Sheet:
    """Factors that are counted from a corpus end with the end symbol's."""
    form = Form.NUMBER if is_counted else Form.GIVEN
    steps = [Step("factor", fixed(float(f.probability)), {}, form, at) for at, f in enumerate(chain.factors, 1)]
    names = [step.name for step in steps]

    def factors(keys: Calculator) -> list[Span]:
        return list(map(keys.step, names))

    def product_of(used: Sequence[str]) -> Formula:
        return lambda value: sentence_probability(map(value, used))

    def sum_of(used: Sequence[str]) -> Formula:
        return lambda value: sum(map(value, used))

    def log(value: Value) -> float:
        return ln(value("probability"))

    so_far = names[:1]
    for at, name in enumerate(names[1:-1], 2):
        so_far.append(name)
        if len(names) <= MOST_PRODUCTS:
            steps.append(Step("product", product_of(so_far), {ADDED: sum_of(so_far)}, which=at))
            so_far = [steps[-1].name]
    last_line = so_far + names[1:][-1:]

    product_slips: dict[Slip, Formula] = {ADDED: sum_of(names)}
    count_slips = {}
    if is_counted:
        product_slips[Slip("no_end_symbol")] = product_of(names[:-1])
        count_slips[Slip("no_end_symbol")] = fixed(len(names) - 1)
    return Sheet(
        [
            *steps,
            Step("probability", product_of(last_line), product_slips, routes=product_routes(factors)),
            Step(
                "log_probability",
                log,
                {Slip("log_base_10"): lambda value: log(value) / math.log(10)},
                routes=[lambda keys: total(factor.ln() for factor in factors(keys))],
            ),
            Step("n", fixed(len(names)), count_slips, Form.COUNT),
            _perplexity_step(factors),
        ]
    )


def _perplexity_step(factors: Factors) -> Step:
    def formula(value: Value) -> float:
        return perplexity(value("log_probability"), round(value("n")))

    not_inverted = Slip("perplexity_not_inverted")
    slips: dict[Slip, Formula] = {
        Slip("no_root"): lambda value: perplexity(value("log_probability"), 1),
        not_inverted: lambda value: 1 / formula(value),
        Slip("forgot_exp"): lambda value: -value("log_probability") / value("n"),
    }
    sound, unsound = _root_routes(factors, sign=-1), _root_routes(factors, sign=1)
    return Step("perplexity", formula, slips, routes=sound, slip_routes={not_inverted: unsound})


def _root_routes(factors: Factors, sign: int) -> list[Route]:
    """To P^(sign/n)."""

    def from_logarithm(base: float, keys: Calculator) -> Span:
        return (keys.step("probability").log(base) / keys.step("n") * sign).exp(base)

    def from_logarithms(base: float, keys: Calculator) -> Span:
        return (total(factor.log(base) for factor in factors(keys)) / keys.step("n") * sign).exp(base)

    return [
        lambda keys: (keys.step("probability") ** sign) ** (1 / keys.step("n")),
        lambda keys: (keys.step("probability") ** (1 / keys.step("n"))) ** sign,
        lambda keys: multiplied(factor**sign for factor in factors(keys)) ** (1 / keys.step("n")),
        lambda keys: (keys.step("log_probability") / keys.step("n") * sign).exp(),
        *(partial(route, base) for route in (from_logarithm, from_logarithms) for base in LOG_BASES),
    ]
