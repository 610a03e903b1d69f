"""A question on one step of a plain RNN."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from metrics_core.recurrent.experiments import Reading
from metrics_core.recurrent.typed_weights import read_exercise
from metrics_core.support.activations import sigmoid
from metrics_core.support.arrays import Floats
from metrics_core.support.caching import cached_property
from metrics_core.support.messages import InputError
from metrics_core.support.rules import Flag
from metrics_core.tools.homework.calculator import Calculator, Formula, Span, total
from metrics_core.tools.homework.mistakes import Slip
from metrics_core.tools.homework.questions import Question, Record
from metrics_core.tools.homework.sheet import Sheet, Step, fixed


@dataclass(frozen=True, eq=False)
class RnnQuestion(Question):
    typed: str
    columns: bool
    """W·x, not x·W."""
    reading: Reading

    @classmethod
    def read(cls, record: Record) -> Self:
        record.refuse_settings("columns")
        columns = Flag().check("columns", record.settings.get("columns", True))
        typed = "\n".join([record.candidate, *record.references])
        readings = read_exercise(typed, columns)
        if list(readings) != ["rnn"] or len(readings["rnn"].xs) != 1:
            raise InputError("not_one_rnn_step")
        return cls(record, typed, columns, readings["rnn"])

    @property
    def units(self) -> range:
        return range(1, self.reading.layer.size + 1)

    @property
    def main_steps(self) -> list[str]:
        return [f"{family}{unit}" for family in ("z", "h") for unit in self.units]

    @cached_property
    def sheet(self) -> Sheet:
        layer, x, before = self.reading.layer, self.reading.xs[0, 0], self.reading.states[0].h[0]
        steps = []
        for unit in self.units:
            bias = float(layer.b[unit - 1])
            steps.append(
                _product_step(
                    "from_word", unit, x, layer.wx, bias, {Slip("no_bias"): fixed(float(x @ layer.wx[:, unit - 1]))}
                )
            )
            steps.append(_product_step("from_past", unit, before, layer.wh, 0, {Slip("no_past"): fixed(0)}))
        return Sheet([*steps, *map(_sum_step, self.units), *map(_state_step, self.units)])


def _product_step(family: str, unit: int, vector: Floats, W: Floats, bias: float, slips: dict[Slip, Formula]) -> Step:
    def product(weights: Floats) -> Formula:
        return fixed(round(float(vector @ weights) + bias, 12))  # So that terms which cancel give exactly 0.

    def term_by_term(keys: Calculator) -> Span:
        return total(keys.number(v) * w for v, w in zip(vector.tolist(), W[:, unit - 1].tolist(), strict=True)) + bias

    if W.shape[0] == W.shape[1] > 1:
        slips = slips | {Slip("matrix_transposed"): product(W[unit - 1])}
    return Step(family, product(W[:, unit - 1]), slips, which=unit, routes=[term_by_term])


def _sum_step(unit: int) -> Step:
    return Step("z", lambda value: value(f"from_word{unit}") + value(f"from_past{unit}"), which=unit)


def _state_step(unit: int) -> Step:
    def from_exps(keys: Calculator) -> Span:
        """For a calculator with no tanh."""
        return 1 - 2 / ((2 * keys.step(f"z{unit}")).exp() + 1)

    def one_by_one(keys: Calculator) -> Span:
        return total(keys.step(part).map(math.tanh) for part in parts)

    parts, apart = (f"from_word{unit}", f"from_past{unit}"), Slip("squashed_apart")
    slips: dict[Slip, Formula] = {
        Slip("no_activation"): lambda value: value(f"z{unit}"),
        Slip("sigmoid_for_tanh"): lambda value: float(sigmoid(np.array(value(f"z{unit}")))),
        Slip("tan_for_tanh"): lambda value: math.tan(value(f"z{unit}")),
        apart: lambda value: sum(math.tanh(value(part)) for part in parts),
    }
    return Step(
        "h",
        lambda value: math.tanh(value(f"z{unit}")),
        slips,
        which=unit,
        routes=[from_exps],
        slip_routes={apart: [one_by_one]},
    )
