"""A question on one query's attention: scores, weights and the context vector."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from metrics_core.attending.attention import Attention
from metrics_core.attending.checked import attention
from metrics_core.support.caching import cached_property
from metrics_core.support.matrices import read_matrices, read_matrix
from metrics_core.support.messages import InputError
from metrics_core.support.rules import OneOf, Whole
from metrics_core.tools.homework.calculator import Calculator, Formula, Route, Span, total
from metrics_core.tools.homework.mistakes import Slip
from metrics_core.tools.homework.questions import Question, Record
from metrics_core.tools.homework.sheet import Form, Sheet, Step, fixed

MOST_KEYS, MOST_NUMBERS, LARGEST_SCORE = 6, 8, 200
SCORES = OneOf(("dot", "scaled-dot"))
_SPELLINGS = {"k": "K", "v": "V", "keys": "K", "values": "V"}

Read = Callable[[str], Any]
"""Reads a step as a plain number or as a span, so that one function is both a formula and a route."""


@dataclass(frozen=True, eq=False)
class AttentionQuestion(Question):
    score: str
    position: int | None
    """Where the query stands, if there is a causal mask."""
    result: Attention
    """With the query repeated up to its position, so the last row is the one asked for."""

    @classmethod
    def read(cls, record: Record) -> Self:
        record.refuse_settings("score", "position")
        score, position = SCORES.spelled("score", record.settings.get("score", "scaled-dot")), None
        query = read_matrix("q", record.candidate, 1, MOST_NUMBERS)[1]
        given = read_matrices("\n".join(record.references), _SPELLINGS, MOST_KEYS, MOST_NUMBERS)
        if "K" not in given:
            raise InputError("weight_missing", name="K")
        if record.settings.get("position") is not None:
            position = Whole(1, len(given["K"])).check("position", record.settings["position"])
        queries = query.repeat(position or 1, axis=0)
        result = attention(queries, given["K"], given.get("V", given["K"]), score, causal=bool(position))
        if np.abs(result.scores).max() > LARGEST_SCORE:
            raise InputError("scores_too_large", limit=LARGEST_SCORE)
        return cls(record, score, position, result)

    @property
    def keys(self) -> range:
        return range(1, len(self.result.keys) + 1)

    @property
    def _seen(self) -> range:
        return self.keys[: self.position]

    @property
    def main_steps(self) -> list[str]:
        return ["score1", *(f"weight{i}" for i in self._seen), *(step.name for step in self._context_steps())]

    @cached_property
    def sheet(self) -> Sheet:
        scores, exps = map(self._score_step, self.keys), map(self._exp_step, self.keys)
        return Sheet([*scores, *exps, self._total_step(), *map(_weight_step, self.keys), *self._context_steps()])

    def _score_step(self, i: int) -> Step:
        q, k, count = self.result.queries[-1].tolist(), self.result.keys[i - 1].tolist(), len(self.keys)
        score, dot = fixed(float(self.result.scores[-1, i - 1])), float(np.dot(q, k))

        def over_root(size: int) -> list[Route]:
            return [
                lambda keys: total(keys.number(x) * y for x, y in zip(q, k, strict=True)) / keys.number(size) ** 0.5,
                lambda keys: dot * (1 / keys.number(size) ** 0.5),
            ]

        # Each score, right or wrong, is the dot product over the root of some number.
        d = len(q)
        right, wrong = 1, {"scaled_unasked": d}
        if self.score == "scaled-dot":
            right, wrong = d, {"not_scaled": 1, "divided_by_d": d * d, "scaled_by_key_count": count}
        slips = {Slip(code): fixed(dot / math.sqrt(size)) for code, size in wrong.items()}
        slip_routes = {Slip(code): over_root(size) for code, size in wrong.items()}
        return Step("score", score, slips, which=i, routes=over_root(right), slip_routes=slip_routes)

    def _exp_step(self, i: int) -> Step:
        def raised(value: Read) -> float:
            return math.exp(value(f"score{i}"))

        if i in self._seen:
            return Step("exp", raised, {Slip("no_exp"): lambda value: value(f"score{i}")}, which=i)
        slips: dict[Slip, Formula] = {Slip("no_mask"): raised, Slip("masked_with_zero"): fixed(1)}
        return Step("exp", fixed(0), slips, which=i)

    def _total_step(self) -> Step:
        def of_exps(step: Read) -> Any:
            return total(step(f"exp{i}") for i in self.keys)

        def with_hidden(value: Read) -> Any:
            return of_exps(value) + sum(math.exp(value(f"score{i}")) for i in self.keys if i not in self._seen)

        def of_every_score(keys: Calculator) -> Span:
            return total(keys.step(f"score{i}").exp() for i in self.keys)

        late = Slip("masked_after_softmax")
        slips = {late: with_hidden} if self._seen != self.keys else {}
        return Step(
            "exp_total", of_exps, slips, routes=[lambda keys: of_exps(keys.step)], slip_routes={late: [of_every_score]}
        )

    def _context_steps(self) -> list[Step]:
        return [self._context_step(j) for j in range(self.result.values.shape[1])]

    def _context_step(self, j: int) -> Step:
        V, K = self.result.values, self.result.keys
        blend, routes = _blending(V[:, j].tolist())
        slips: dict[Slip, Formula] = {
            Slip("plain_average"): fixed(float(V[: self.position, j].mean())),
            Slip("best_value_only"): fixed(float(V[self.result.weights[-1].argmax(), j])),
        }
        slip_routes: dict[Slip, list[Route]] = {}
        if K.shape == V.shape:
            slips[Slip("keys_blended")], slip_routes[Slip("keys_blended")] = _blending(K[:, j].tolist())
        return Step("context", blend, slips, which=j + 1, routes=routes, slip_routes=slip_routes)


def _blending(numbers: list[float]) -> tuple[Formula, list[Route]]:
    """By their weights or, on a calculator, also by their exps with the division left to the end."""

    def by(family: str, step: Read) -> Any:
        return total(step(f"{family}{i}") * number for i, number in enumerate(numbers, 1))

    routes: list[Route] = [
        lambda keys: by("weight", keys.step),
        lambda keys: by("exp", keys.step) / keys.step("exp_total"),
    ]
    return lambda value: by("weight", value), routes


def _weight_step(i: int) -> Step:
    return Step("weight", lambda value: value(f"exp{i}") / value("exp_total"), form=Form.SHARE, which=i)
