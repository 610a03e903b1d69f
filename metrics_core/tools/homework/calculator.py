"""Arithmetic as it is done with a calculator and paper, where any number may be rounded before it is used again."""

import math
import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from metrics_core.support.caching import cached_property
from metrics_core.support.numerals import FEWEST_DIGITS, FLOAT_ERROR, Rounded

USUAL_DIGITS = 3
"""What the worksheet asks for, and what a learner is taken to carry unless their own numbers show fewer."""


class Kept(NamedTuple):
    """How coarsely someone may round. Some count significant digits and some count decimal places."""

    digits: int = USUAL_DIGITS
    decimals: int = USUAL_DIGITS


Value = Callable[[str], float]
Formula = Callable[[Value], float]
"""Works a step out from the values of earlier ones."""


@dataclass(frozen=True)
class Span:
    """All that a line of working can come to, for someone who keeps at least so many digits.

    >>> root = Span(0.15, 0.15, Kept(digits=3)) ** 0.5
    >>> round((root * 0.549).low, 6)  # From 0.387, though the root is 0.38730.
    0.212463
    """

    low: float
    high: float
    kept: Kept

    @classmethod
    def around(cls, values: Iterable[float], kept: Kept) -> "Span":
        values = list(values)
        return cls(min(values), max(values), kept)

    @cached_property
    def written(self) -> "Span":
        """Copied down, or left in the calculator. Rounding keeps order, so only the two ends need rounding."""
        ends = {self.low, self.high}
        return Span.around((copy for end in ends for copy in _copies(end, self.kept)), self.kept)

    def meets(self, answer: Rounded) -> bool:
        return answer.stands_for(min(max(answer.value, self.low), self.high))

    def ln(self) -> "Span":
        return self.log(math.e)

    def log(self, base: float) -> "Span":
        return self.map(lambda x: math.log(x, base))

    def exp(self, base: float = math.e) -> "Span":
        return self.map(lambda x: math.pow(base, x))

    def map(self, monotone: Callable[[float], float]) -> "Span":
        return Span.around(map(monotone, (self.written.low, self.written.high)), self.kept)

    def _with(self, other: "Span | float", operation: Callable[[float, float], float]) -> "Span":
        a, b = self.written, (other if isinstance(other, Span) else Span(other, other, self.kept)).written
        return Span.around((operation(x, y) for x, y in product((a.low, a.high), (b.low, b.high))), self.kept)

    def __add__(self, other: "Span | float") -> "Span":
        return self._with(other, operator.add)

    def __rsub__(self, other: float) -> "Span":
        return self._with(other, lambda x, y: y - x)

    def __mul__(self, other: "Span | float") -> "Span":
        return self._with(other, operator.mul)

    def __truediv__(self, other: "Span | float") -> "Span":
        return self._with(other, operator.truediv)

    def __rtruediv__(self, other: float) -> "Span":
        return self._with(other, lambda x, y: y / x)

    def __pow__(self, other: "Span | float") -> "Span":
        return self._with(other, math.pow)

    __radd__, __rmul__ = __add__, __mul__


def _copies(value: float, kept: Kept) -> list[float]:
    """As it is, and rounded to the digits or the decimals kept, or to more. A half goes both ways."""
    if not math.isfinite(value) or value == round(value):
        return [value]
    first_place = -math.floor(math.log10(abs(value)))
    places = list(range(first_place + kept.digits - 1, first_place + kept.digits + 2))
    places += [place for place in (kept.decimals, kept.decimals + 1) if place >= first_place + FEWEST_DIGITS - 1]
    nudged = (value * (1 - FLOAT_ERROR), value * (1 + FLOAT_ERROR))
    return [value, *(round(near, place) for near in nudged for place in places)]


def total(terms: Iterable[Span]) -> Span:
    first, *rest = terms
    return sum(rest, first)


def multiplied(factors: Iterable[Span]) -> Span:
    """From left to right."""
    result, *rest = factors
    for factor in rest:
        result *= factor
    return result


@dataclass(frozen=True)
class Calculator:
    """What a route works with: the earlier steps, and the question's own numbers."""

    step: Callable[[str], Span]
    kept: Kept

    def number(self, value: float) -> Span:
        return Span(value, value, self.kept)

    def in_one_go(self, formula: Formula) -> Span:
        """Keyed in whole. A formula rises or falls steadily with each step that it reads, so two corners bound it."""
        inputs: dict[str, Span] = {}

        def with_high(raised: Iterable[str]) -> float:
            def value(name: str) -> float:
                span = inputs.setdefault(name, self.step(name).written)
                return span.high if name in raised else span.low

            return formula(value)

        all_low = with_high([])
        uncertain = {name for name, span in inputs.items() if span.low < span.high}
        rising = {name for name in uncertain if with_high([name]) > all_low}
        return Span.around([with_high(rising), with_high(uncertain - rising)] if uncertain else [all_low], self.kept)


Route = Callable[[Calculator], Span]
"""One sound way to a step's value, key by key."""

LOG_BASES = (math.e, 2, 10)
