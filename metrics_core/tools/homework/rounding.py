"""How far from the true value sound work may end, for the checker, the exercises and other systems' tolerances."""

import math
from collections.abc import Iterable
from functools import lru_cache

from metrics_core.support.numerals import FEWEST_DIGITS, Rounded, read_number
from metrics_core.tools.homework.calculator import USUAL_DIGITS
from metrics_core.tools.homework.sheet import Sheet

MOST_DRIFT = 0.025
"""Rounding that nobody can see never excuses more than this share of a value, so an answer 3% out stays wrong."""


def is_within_drift(answer: Rounded, results: Iterable[float]) -> bool:
    return any(abs(answer.value - result) <= MOST_DRIFT * abs(result) for result in results)


@lru_cache(maxsize=4096)
def drift_of(sheet: Sheet, step: str, digits: int) -> float:
    """The share of the true value by which rounding on the way can move a step."""
    truth, span = sheet.truth[step], sheet.reach(step, {}, digits)
    if not truth or not math.isfinite(truth):
        return 0.0
    return min(max(truth - span.low, span.high - truth) / abs(truth), MOST_DRIFT)


def rounded_to(value: float, digits: int) -> Rounded:
    return read_number(f"{value:.{digits - 1}e}").rounded


def tolerance(sheet: Sheet, step: str) -> float:
    """The furthest from the true value that a credited answer of the usual digits, or more, can be."""
    truth = sheet.truth[step]
    if not truth:
        return 0.0
    span = sheet.reach(step, {}, USUAL_DIGITS).written
    furthest = min(max(truth - span.low, span.high - truth), MOST_DRIFT * abs(truth))
    return max(furthest, rounded_to(truth, USUAL_DIGITS).leeway)


def could_pass_for(value: float, truth: float) -> bool:
    """Whether a mistake's value, written with few digits or many, might be credited as the true one."""
    if not math.isfinite(value):
        return False
    forms = (rounded_to(value, digits) for digits in (FEWEST_DIGITS, USUAL_DIGITS))
    return any(form.stands_for(truth) or is_within_drift(form, [truth]) for form in forms)
