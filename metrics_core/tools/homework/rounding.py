"""How far from the true value sound work may end, for the checker, the exercises and other systems' tolerances."""

import math
from collections.abc import Iterable

from metrics_core.support.numerals import FEWEST_DIGITS, Rounded, read_number
from metrics_core.tools.homework.calculator import USUAL_DIGITS, Kept
from metrics_core.tools.homework.sheet import Sheet

MOST_DRIFT = 0.0299
"""Rounding that nobody can see never excuses more than this share of a value, so an answer 3% out stays wrong."""


def is_within_drift(answer: Rounded, exact: float, *from_written: float) -> bool:
    """Rounding that can be seen has already moved the results `from_written`, so they are allowed half as much."""
    # A value 3% out must not come back in by its last digit. Two digits are too coarse for that, and count as written.
    margin = answer.leeway if (answer.digits or 0) >= USUAL_DIGITS else 0
    allowed = dict.fromkeys(from_written, MOST_DRIFT / 2) | {exact: MOST_DRIFT}
    return any(abs(answer.value - result) + margin <= share * abs(result) for result, share in allowed.items())


def kept_in(numbers: Iterable[Rounded]) -> Kept:
    """What a learner's own rounded numbers show of their habit."""
    kept = Kept()
    for number in numbers:
        if number.digits and number.value and number.leeway:
            decimals = number.digits - 1 - math.floor(math.log10(abs(number.value)))
            digits = max(min(kept.digits, number.digits), FEWEST_DIGITS)
            kept = Kept(digits, min(kept.decimals, decimals) if decimals >= FEWEST_DIGITS else kept.decimals)
    return kept


def rounded_to(value: float, digits: int) -> Rounded:
    return read_number(f"{value:.{digits - 1}e}").rounded


def tolerance(sheet: Sheet, step: str) -> float:
    """The furthest from the true value that a credited answer of the usual digits, or more, can be."""
    truth = sheet.truth[step]
    if not truth:
        return 0.0
    span = sheet.reach(step, {}, Kept()).written
    leeway = rounded_to(truth, USUAL_DIGITS).leeway
    return max(min(max(truth - span.low, span.high - truth), MOST_DRIFT * abs(truth) - leeway), leeway)


def stays_within_drift(sheet: Sheet, step: str) -> bool:
    """Three decimals can leave a long product with only two digits, and take it further than is excused."""
    span = sheet.reach(step, {}, Kept())
    return all(is_within_drift(rounded_to(end, USUAL_DIGITS), sheet.truth[step]) for end in (span.low, span.high))


def could_pass_for(value: float, truth: float) -> bool:
    """Whether a mistake's value, written with few digits or many, might be credited as the true one."""
    # Rounding to two digits moves a value by 5% at most.
    if not math.isfinite(value) or not math.isclose(value, truth, rel_tol=0.1):
        return False
    forms = (rounded_to(value, digits) for digits in (FEWEST_DIGITS, USUAL_DIGITS))
    return any(form.stands_for(truth) or is_within_drift(form, truth) for form in forms)
