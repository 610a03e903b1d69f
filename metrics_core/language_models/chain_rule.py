"""The chain rule: P(w1 … wn) = P(w1) · P(w2 | w1) ⋯ P(wn | w1 … wn−1)."""

import math
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext
from fractions import Fraction
from itertools import accumulate
from numbers import Rational, Real
from typing import Any

from metrics_core.support.caching import cached_property
from metrics_core.support.display import Displayable
from metrics_core.support.messages import InputError, Notice, excerpt, notice
from metrics_core.support.numerals import read_number
from metrics_core.support.ratio import Ratio
from metrics_core.support.rules import listed
from metrics_core.text.numbering import Tokens

Number = Any
"""A float, a Fraction or a Decimal."""


def sentence_probability(factors: Iterable[Number]) -> Number:
    """Each factor is P(word | the words before it).

    >>> sentence_probability([0.5, 0.25])
    0.125
    """
    probability = 1
    for factor in factors:
        probability = probability * factor
    return probability


def log_probability(factors: Iterable[Number]) -> float:
    """ln P. A sum of logarithms stays in range where the product would be too small for a float."""
    log_sum = 0.0
    for factor in factors:
        log_sum = log_sum + ln(factor)
    return log_sum


def perplexity(log_probability: float, n: int) -> float:
    """P^(−1/N): the number of equally likely choices that would be as hard to guess among."""
    surprise_per_token = -log_probability / n
    return exp(surprise_per_token)


def ln(p: Number) -> float:
    """ln 0 is −∞, and a fraction too small for a float still has its logarithm."""
    if p >= sys.float_info.min:
        return math.log(p)
    if p > 0:
        numerator, denominator = p.as_integer_ratio()
        return math.log(numerator) - math.log(denominator)
    return -math.inf


def exp(x: float) -> float:
    """∞ where a float would overflow."""
    return math.exp(x) if x < math.log(sys.float_info.max) else math.inf


# A float reaches 0 after some 150 factors of 0.01. A decimal with a free exponent never does.
_UNBOUNDED = Context(prec=30, Emin=MIN_EMIN, Emax=MAX_EMAX)


@dataclass(frozen=True)
class Factor:
    """P(token | context)."""

    token: str
    probability: Fraction
    context: Tokens | None = None
    """None stands for all the tokens before this one."""
    ratio: Ratio | None = None
    """The fraction as typed or counted."""

    @property
    def log(self) -> float:
        return ln(self.probability)

    @property
    def decimal(self) -> Decimal:
        return _UNBOUNDED.divide(self.probability.numerator, self.probability.denominator)


@dataclass(frozen=True, repr=False)
class Chain(Displayable):
    factors: tuple[Factor, ...]
    remarks: tuple[Notice, ...] = ()
    """From the model that gave the factors."""

    @cached_property
    def tokens(self) -> Tokens:
        return tuple(factor.token for factor in self.factors)

    @cached_property
    def products(self) -> list[Decimal]:
        """The running product after each factor."""
        with localcontext(_UNBOUNDED):
            decimals = (factor.decimal for factor in self.factors)
            return list(accumulate(decimals, lambda so_far, factor: sentence_probability([so_far, factor])))

    @cached_property
    def log_sums(self) -> list[float]:
        return list(accumulate(factor.log for factor in self.factors))

    @property
    def probability(self) -> float | Decimal:
        """A float, unless it is too small for one: then a Decimal, and never a false 0."""
        product = self.products[-1]
        return product if 0 < product < sys.float_info.min else float(product)

    @cached_property
    def log_probability(self) -> float:
        """The natural logarithm."""
        return log_probability(factor.probability for factor in self.factors)

    @property
    def perplexity(self) -> float:
        return perplexity(self.log_probability, len(self.factors))

    def context(self, position: int) -> Tokens:
        given = self.factors[position].context
        return self.tokens[:position] if given is None else given

    @property
    def notices(self) -> tuple[Notice, ...]:
        for position, factor in enumerate(self.factors, 1):
            if not factor.probability:
                return (*self.remarks, notice("zero_factor", position=position, token=excerpt(factor.token)))
        return (*self.remarks, notice("below_float_range")) if isinstance(self.probability, Decimal) else self.remarks

    def __repr__(self) -> str:
        return f"<chain of {len(self.factors)} factors, P = {self.probability:.4g}>"


def chain_rule(probabilities: Iterable[float | str | Fraction], tokens: Iterable[str] | None = None) -> Chain:
    """
    >>> chain_rule([0.5, "2/5", "70%"]).probability
    0.14
    """
    given = listed("probabilities", probabilities)
    words = [f"w{i}" for i in range(1, len(given) + 1)] if tokens is None else listed("tokens", tokens)
    if len(words) != len(given):
        raise InputError("probability_count", probabilities=len(given), tokens=len(words))
    if not given:
        raise InputError("no_probabilities")
    return Chain(tuple(_factor(position, *pair) for position, pair in enumerate(zip(words, given, strict=True), 1)))


def _factor(position: int, token: str, given: object) -> Factor:
    value, ratio = None, None
    if isinstance(given, str):
        numeral = read_number(given)
        value, ratio = numeral.value, numeral.ratio
    elif isinstance(given, Real | Decimal) and not isinstance(given, bool) and _is_finite(given):
        value = Fraction(str(given))  # By way of its digits, so that 0.1 is one tenth.
    if value is None or not 0 <= value <= 1:
        raise InputError("not_a_probability", position=position, value=excerpt(given))
    return Factor(str(token), value, ratio=ratio)


def _is_finite(number: Real | Decimal) -> bool:
    return isinstance(number, Rational) or math.isfinite(number)
