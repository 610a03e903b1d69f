"""The steps of the brevity penalty and of BLEU's mean, and how each goes wrong."""

import math
from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np

from metrics_core.language_models.chain_rule import ln
from metrics_core.metrics.bleu import SMOOTHINGS, weighted_sum
from metrics_core.metrics.brevity_penalty import MISPRINTS, PENALTIES
from metrics_core.scoring.bleu import Order, SentenceBleu, is_hopeless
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
from metrics_core.tools.homework.sheet import Form, Step, fixed

NO_PENALTY = Slip("no_brevity_penalty")


@lru_cache(maxsize=4096)
def _penalty(c: float, r: float, rule: str) -> float:
    if min(c, r) < 0:
        return math.nan
    return float((MISPRINTS | PENALTIES)[rule](c, r))


def penalty_steps(result: SentenceBleu) -> list[Step]:
    rule = result.settings.brevity_penalty

    def by(rule: str) -> Formula:
        return lambda value: _penalty(value("c"), value("r"), rule)

    def if_short(formula: Formula) -> Formula:
        return lambda value: 1 if value("c") > value("r") else formula(value)

    slips = {
        NO_PENALTY: fixed(1),
        Slip("inverted_brevity_penalty"): by("exp(1 − c/r)"),
        Slip("inverted_brevity_penalty", "r over c"): if_short(by("exp(r/c)")),
    }
    routes: list[Route] = []
    if rule == "exponential":
        slips[Slip("penalty_when_long_enough")] = lambda value: math.exp(1 - value("r") / value("c"))
        slips[Slip("forgot_exp", "in the penalty")] = if_short(lambda value: 1 - value("r") / value("c"))
        routes.append(lambda keys: (1 - keys.step("r") / keys.step("c")).exp())
    return [
        Step("c", fixed(result.candidate_length), form=Form.COUNT),
        Step("r", fixed(result.reference_length), form=Form.COUNT),
        Step("bp", by(rule), slips, routes=routes, varies_by_convention=True),
    ]


def _precision(result: SentenceBleu, n: int, value: Value) -> float:
    """After the preset's smoothing, which for a wrong count is applied to that count."""
    if result.settings.smoothing == "none":
        return value(f"p{n}")
    totals = np.array([order.counted.denominator for order in result.orders[:n]], float)
    matches = np.array([value(f"p{k}") for k in range(1, n + 1)]) * totals
    above, below = SMOOTHINGS[result.settings.smoothing](matches, totals, result.settings.smoothing_constant)
    return float(above[-1] / below[-1]) if below[-1] else 0.0


def _log_step(precision: Formula, n: int) -> Step:
    slips = {Slip("log_base_10"): lambda value: ln(precision(value)) / math.log(10), Slip("no_logarithm"): precision}
    return Step("log_p", lambda value: ln(precision(value)), slips, which=n)


def _log_mean_step(result: SentenceBleu, used: Sequence[Order]) -> Step:
    def weighted(value: Value, orders: Sequence[Order]) -> float:
        logs = np.array([value(f"log_p{order.n}") for order in orders])
        return float(weighted_sum(np.array([order.weight for order in orders]), logs))

    def log_mean(value: Value) -> float:
        return -math.inf if is_hopeless(value("p1"), result.settings.smoothing) else weighted(value, used)

    def above_zero(value: Value) -> list[Order]:
        return [order for order in used if value(f"p{order.n}")]

    slips: dict[Slip, Formula] = {
        Slip("no_root"): lambda value: sum(value(f"log_p{order.n}") for order in used),
        Slip("skipped_zero_precision"): lambda value: weighted(value, above_zero(value)),
    }
    if any(not order.counted.numerator for order in used):
        slips[Slip("skipped_zero_precision", "reweighted")] = lambda value: (
            weighted(value, above_zero(value)) / sum(order.weight for order in above_zero(value))
        )
    routes: list[Route] = [lambda keys: total(keys.step(f"log_p{order.n}") * order.weight for order in used)]
    if len({order.weight for order in used}) == 1:
        routes.append(lambda keys: total(keys.step(f"log_p{order.n}") for order in used) * used[0].weight)
    return Step("log_mean", log_mean, slips, routes=routes)


def mean_steps(result: SentenceBleu) -> list[Step]:
    used = [order for order in result.orders if order.weight]
    precisions = [partial(_precision, result, order.n) for order in used]
    weights = [order.weight for order in used]

    def weighted(keys: Calculator) -> list[tuple[Span, float]]:
        return list(zip(map(keys.in_one_go, precisions), weights, strict=True))

    def roots(keys: Calculator) -> list[Span]:
        return [p**w for p, w in weighted(keys)]

    def product(keys: Calculator) -> Span:
        return multiplied(map(keys.in_one_go, precisions))

    def by_logarithms(base: float, keys: Calculator) -> Span:
        return total(p.log(base) * w for p, w in weighted(keys)).exp(base)

    def ordinary_mean(value: Value) -> float:
        return sum(w * p(value) for p, w in zip(precisions, weights, strict=True))

    mean_routes: list[Route] = [lambda keys: multiplied(roots(keys)), *(partial(by_logarithms, b) for b in LOG_BASES)]
    if len(set(weights)) == 1:
        mean_routes += [
            lambda keys: product(keys) ** weights[0],
            lambda keys: (product(keys) ** 0.5) ** (2 * weights[0]),  # A fourth root is often two square roots.
            lambda keys: (product(keys).ln() * weights[0]).exp(),
        ]
    bleu_routes: list[Route] = [
        lambda keys: multiplied([keys.step("bp"), *roots(keys)]),
        lambda keys: (keys.step("bp").ln() + keys.step("log_mean")).exp(),
    ]
    averaging: dict[Slip, list[Route]] = {
        Slip("arithmetic_mean"): [lambda keys: total(map(keys.in_one_go, precisions)) / len(precisions)]
    }
    mean_slips = {Slip("arithmetic_mean"): ordinary_mean, Slip("forgot_exp"): lambda value: value("log_mean")}
    return [
        *(_log_step(precision, order.n) for precision, order in zip(precisions, used, strict=True)),
        _log_mean_step(result, used),
        Step(
            "mean",
            lambda value: math.exp(value("log_mean")),
            mean_slips,
            routes=mean_routes,
            slip_routes=averaging,
            true=float(result.working.terms.mean),
        ),
        Step(
            "bleu",
            lambda value: value("bp") * value("mean"),
            {NO_PENALTY: lambda value: value("mean")},
            Form.SCORE,
            routes=bleu_routes,
            varies_by_convention=True,
            true=result.score,
        ),
    ]
