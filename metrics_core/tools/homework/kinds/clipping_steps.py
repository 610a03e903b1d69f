"""The steps of a modified precision, and how each goes wrong."""

import math
from functools import lru_cache

from metrics_core.metrics.clipping import clip
from metrics_core.scoring.bleu import Order, SentenceBleu
from metrics_core.tools.homework.calculator import (
    Formula,
    Value,
)
from metrics_core.tools.homework.mistakes import Slip
from metrics_core.tools.homework.sheet import Form, Step, fixed

DISTINCT = Slip("distinct_ngrams_only")


def precision_step(result: SentenceBleu, n: int) -> Step:
    def over(denominator: Formula) -> Formula:
        return lambda value: value(f"matches{n}") / (denominator(value) or math.inf)

    slips = {Slip("divided_by_reference_length"): over(fixed(max(result.reference_length - n + 1, 0)))}
    return Step("p", over(lambda value: value(f"total{n}")), slips, Form.SHARE, n)


def total_steps(order: Order) -> list[Step]:
    """The two sums, without their table."""
    return [
        Step("matches", fixed(order.counted.numerator), {}, Form.COUNT, order.n),
        Step("total", fixed(order.counted.denominator), {}, Form.COUNT, order.n),
    ]


def table_steps(result: SentenceBleu, order: Order) -> list[Step]:
    n, rows = order.n, {" ".join(row.ngram): row for row in result.table(order.n).rows}
    cells = [step for gram, row in rows.items() for step in _cells(gram, row.count, tuple(row.reference_counts))]

    def matches(value: Value) -> float:
        return sum(value(f"clip:{gram}") for gram in rows)

    def distinct_matches(value: Value) -> float:
        return sum(value(f"clip:{gram}") > 0 for gram in rows)

    def ngrams(value: Value) -> float:
        return sum(value(f"count:{gram}") for gram in rows) or order.counted.denominator

    above = dict.fromkeys([DISTINCT, Slip(DISTINCT.code, "above the line")], distinct_matches)
    below = dict.fromkeys([DISTINCT, Slip(DISTINCT.code, "below the line")], fixed(len(rows)))
    return [*cells, Step("matches", matches, above, Form.COUNT, n), Step("total", ngrams, below, Form.COUNT, n)]


@lru_cache(maxsize=8192)
def _cells(gram: str, count: int, reference_counts: tuple[int, ...]) -> list[Step]:
    """One row of the Count_clip table."""

    def clipped(value: Value) -> float:
        return _clipped(value(f"count:{gram}"), value(f"max_ref:{gram}"))

    def unclipped(value: Value) -> float:
        return value(f"count:{gram}") if value(f"max_ref:{gram}") else 0

    summed = {Slip("summed_references"): fixed(sum(reference_counts))}
    return [
        Step("count", fixed(count), {}, Form.CELL, gram),
        Step("max_ref", fixed(max(reference_counts)), summed, Form.CELL, gram),
        Step("clip", clipped, {Slip("no_clipping"): unclipped}, Form.CELL, gram),
    ]


@lru_cache(maxsize=4096)
def _clipped(count: float, max_ref_count: float) -> float:
    return float(clip(count, [max_ref_count]))
