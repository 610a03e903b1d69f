"""The steps of modified precision, the brevity penalty and BLEU, and how each goes wrong."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from metrics_core.metrics.bleu import smoothed
from metrics_core.metrics.brevity_penalty import MISPRINTS, PENALTIES
from metrics_core.scoring.bleu import Order, SentenceBleu
from metrics_core.tools.homework.sheet import Sheet, Step, Value, fixed, ln


def bleu_sheet(result: SentenceBleu) -> Sheet:
    steps: dict[str, Step] = {}
    for order in result.orders:
        steps |= _precision_steps(result, order)
    return Sheet(steps | _penalty_steps(result) | _mean_steps(result))


def _precision_steps(result: SentenceBleu, order: Order) -> dict[str, Step]:
    n, rows = order.n, result.table(order.n).rows
    grams = [" ".join(row.ngram) for row in rows]
    steps: dict[str, Step] = {}
    for gram, row in zip(grams, rows, strict=True):
        counts = row.reference_counts
        steps |= _row_steps(gram, row.count, max(counts), sum(counts))

    def distinct_matches(value: Value) -> float:
        return sum(value(f"clip:{gram}") > 0 for gram in grams)

    distinct = "distinct_ngrams_only"
    steps[f"matches{n}"] = Step(
        lambda value: sum(value(f"clip:{gram}") for gram in grams),
        {distinct: distinct_matches, f"{distinct}/above the line": distinct_matches},
        "count",
    )
    steps[f"total{n}"] = Step(
        lambda value: sum(value(f"count:{gram}") for gram in grams) or order.counted.denominator,
        {distinct: fixed(len(grams)), f"{distinct}/below the line": fixed(len(grams))},
        "count",
    )
    steps[f"p{n}"] = Step(lambda value: value(f"matches{n}") / (value(f"total{n}") or math.inf), kind="share")
    return steps


@lru_cache(maxsize=8192)
def _row_steps(gram: str, count: int, most: int, summed: int) -> dict[str, Step]:
    ours, theirs = f"count:{gram}", f"max_ref:{gram}"
    return {
        ours: Step(fixed(count), kind="cell"),
        theirs: Step(fixed(most), {"summed_references": fixed(summed)}, "cell"),
        f"clip:{gram}": Step(
            lambda value: min(value(ours), value(theirs)),
            {"no_clipping": lambda value: value(ours) * (value(theirs) > 0)},
            "cell",
        ),
    }


@lru_cache(maxsize=4096)
def _penalty(c: float, r: float, rule: str) -> float:
    if min(c, r) < 0:
        return math.nan
    return float((MISPRINTS | PENALTIES)[rule](c, r))


def _penalty_steps(result: SentenceBleu) -> dict[str, Step]:
    def by(rule: str, only_if_short: bool = False) -> Callable[[Value], float]:
        return lambda value: 1 if only_if_short and value("c") > value("r") else _penalty(value("c"), value("r"), rule)

    slips = {
        "no_brevity_penalty": fixed(1),
        "inverted_brevity_penalty": by("exp(1 − c/r)"),
        "inverted_brevity_penalty/r over c": by("exp(r/c)", only_if_short=True),
        "penalty_when_long_enough": lambda value: math.exp(1 - value("r") / value("c")),
    }
    if result.settings.brevity_penalty != "exponential":
        del slips["penalty_when_long_enough"]
    return {
        "c": Step(fixed(result.candidate_length), kind="count"),
        "r": Step(fixed(result.reference_length), kind="count"),
        "bp": Step(by(result.settings.brevity_penalty), slips),
    }


def _mean_steps(result: SentenceBleu) -> dict[str, Step]:
    settings, used = result.settings, [order for order in result.orders if order.weight]
    totals = np.array([order.counted.denominator for order in result.orders], float)

    def precision(value: Value, n: int) -> float:
        """After the preset's smoothing, which for a wrong count is applied to that count."""
        if settings.smoothing == "none":
            return value(f"p{n}")
        above, below = smoothed(
            np.array([value(f"p{k}") for k in range(1, n + 1)]) * totals[:n],
            totals[:n],
            settings.smoothing,
            settings.smoothing_constant,
        )
        return float(above[-1] / below[-1]) if below[-1] else 0.0

    def log_step(n: int) -> Step:
        slips = {
            "log_base_10": lambda value: ln(precision(value, n)) / math.log(10),
            "no_logarithm": lambda value: precision(value, n),
        }
        return Step(lambda value: ln(precision(value, n)), slips)

    def weighted(value: Value, orders: Sequence[Order] = used) -> float:
        return sum(order.weight * value(f"log_p{order.n}") for order in orders)

    def above_zero(value: Value) -> list[Order]:
        return [order for order in used if value(f"p{order.n}")]

    def log_mean(value: Value) -> float:
        return weighted(value) if used and (value("p1") or settings.smoothing == "add-k-all") else -math.inf

    sum_slips = {
        "no_root": lambda value: sum(value(f"log_p{order.n}") for order in used),
        "skipped_zero_precision": lambda value: weighted(value, above_zero(value)),
    }
    if any(not order.counted.numerator for order in used):
        sum_slips["skipped_zero_precision/reweighted"] = lambda value: (
            weighted(value, above_zero(value)) / sum(order.weight for order in above_zero(value))
        )
    average = {"arithmetic_mean": lambda value: sum(order.weight * precision(value, order.n) for order in used)}
    return {
        **{f"log_p{order.n}": log_step(order.n) for order in used},
        "log_mean": Step(log_mean, sum_slips),
        "mean": Step(lambda value: math.exp(value("log_mean")), average),
        "bleu": Step(
            lambda value: value("bp") * value("mean"), {"no_brevity_penalty": lambda value: value("mean")}, "score"
        ),
    }
