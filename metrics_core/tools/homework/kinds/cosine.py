"""A question on the cosine of two vectors."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from metrics_core.embeddings.embeddings import cosine, length
from metrics_core.support.caching import cached_property
from metrics_core.support.messages import InputError
from metrics_core.support.numerals import read_number, split_numbers
from metrics_core.support.rules import Between
from metrics_core.tools.homework.calculator import Calculator, Formula, Route, Span, total
from metrics_core.tools.homework.mistakes import Slip
from metrics_core.tools.homework.questions import Question, Record
from metrics_core.tools.homework.sheet import Sheet, Step, fixed

Vector = tuple[float, ...]


@dataclass(frozen=True, eq=False)
class CosineQuestion(Question):
    a: Vector
    b: Vector

    @classmethod
    def read(cls, record: Record) -> Self:
        record.refuse_settings()
        a, b = _vector(record.candidate), _vector(" ".join(record.references))
        if len(a) != len(b) or not any(a) or not any(b):
            raise InputError("unequal_vectors", first=len(a), second=len(b))
        return cls(record, a, b)

    @property
    def main_steps(self) -> list[str]:
        return ["dot", "length_a", "length_b", "cosine"]

    @cached_property
    def sheet(self) -> Sheet:
        a, b = self.a, self.b
        dot = Step("dot", fixed(float(np.dot(a, b))), routes=[lambda keys: _dot(keys, a, b)])
        return Sheet([dot, _length_step("length_a", a), _length_step("length_b", b), _cosine_step(a, b)])


def _vector(text: str) -> Vector:
    return tuple(Between(-1e6, 1e6).check("vector", read_number(number).value) for number in split_numbers(text))


def _dot(keys: Calculator, a: Vector, b: Vector) -> Span:
    return total(keys.number(x) * y for x, y in zip(a, b, strict=True))


def _length_step(name: str, vector: Vector) -> Step:
    slips = {
        Slip("length_not_rooted"): fixed(sum(x * x for x in vector)),
        Slip("length_summed"): fixed(sum(map(abs, vector))),
    }
    return Step(name, fixed(float(length(vector))), slips, routes=[lambda keys: _dot(keys, vector, vector) ** 0.5])


def _cosine_step(a: Vector, b: Vector) -> Step:
    # These read a step as a plain number or as a span, so each is both a formula and a route.
    def over_product(step: Callable[[str], Any]) -> Any:
        return step("dot") / (step("length_a") * step("length_b"))

    def over_sum(step: Callable[[str], Any]) -> Any:
        return step("dot") / (step("length_a") + step("length_b"))

    def at_unit_length(keys: Calculator) -> Span:
        return total(x / keys.step("length_a") * (y / keys.step("length_b")) for x, y in zip(a, b, strict=True))

    routes: list[Route] = [
        lambda keys: over_product(keys.step),
        lambda keys: keys.step("dot") / keys.step("length_a") / keys.step("length_b"),
        at_unit_length,
    ]
    added = Slip("lengths_added")
    slips: dict[Slip, Formula] = {Slip("not_normalised"): lambda value: value("dot"), added: over_sum}
    return Step(
        "cosine",
        over_product,
        slips,
        routes=routes,
        slip_routes={added: [lambda keys: over_sum(keys.step)]},
        true=float(cosine(a, b)),
    )
