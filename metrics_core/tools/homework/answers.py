"""An answer as people write it: a number or some arithmetic, perhaps labelled, perhaps said twice."""

import math
import re
from dataclasses import replace
from itertools import pairwise

from metrics_core.support.messages import InputError
from metrics_core.support.numerals import DECIMAL, MAX_LENGTH, Rounded, plain, read_number
from metrics_core.tools.homework.arithmetic import calculate

_BRACKETS = str.maketrans("{[}]", "(())")
_RESTATING = re.compile(r"(?<!\()[=≈≒]|→|->| or | 또는 ")


def read_answer(written: object) -> Rounded | None:
    """None if it cannot be read, or if it says two different things.

    >>> [round(read_answer(text).value, 3) for text in ["4/6", "p = 0,67", "e^(-1/5)", "√0.3", "7/12 (0.583)"]]
    [0.667, 0.67, 0.819, 0.548, 0.583]
    >>> read_answer("7/12 (0.75)")
    """
    said = statements(written)
    if not said or not all(_agree(*pair) for pair in pairwise(said)):
        return None
    # Of 0.548 (54.8), the one on 0–1. Otherwise the most exact.
    on_unit_scale = [statement for statement in said if statement.value <= 1] or said
    return min(reversed(on_unit_scale), key=lambda statement: statement.leeway)


def statements(written: object) -> list[Rounded]:
    """Each value that the answer states: "p = 3/5 = 0.6" and "3/5 (0.6)" state two."""
    text = str(written)
    if len(text) > MAX_LENGTH:
        return []
    *earlier, last = (_side(_tidied(side)) for side in _RESTATING.split(text))
    # An earlier side that cannot be read is a label, or a formula in symbols.
    return [statement for side in (*earlier, last) for statement in side] if last else []


def _agree(a: Rounded, b: Rounded) -> bool:
    """By less than a unit of the coarser one's last digit, which may have been cut off. One may be on 0–100."""
    return any(
        replace(one, leeway=1.99 * max(one.leeway, other.leeway)).stands_for(other.value)
        for one, other in ((a, b), (a.scaled(100), b), (a, b.scaled(100)))
    )


def _tidied(text: str) -> str:
    text = text.replace("∛", "³√").replace("∜", "⁴√")
    text = re.sub(r"(?<=[\^/÷]) ?([¼-¾⅐-⅞])", r"(\1)", text)  # Or 0.15^½ would become 0.15^1/2.
    root = rf"(?<![\d)])([²³⁴-⁹])√\s*({DECIMAL}|\([^()]*\))"
    text = re.sub(root, lambda found: f"({found[2]})^(1/{plain(found[1]).strip('^()')})", text)
    return plain(text).lstrip("'~약 ").rstrip(".개번").translate(_BRACKETS)


def _side(text: str) -> list[Rounded]:
    """A bracket at the end restates what stands before it, unless it is plainly a factor: (3/5)(1/4), 2(1 + 3)."""
    before, bracketed = _split_last_bracket(text)
    first, second = _value(before), _value(bracketed)
    is_factor = not before.endswith(" ") and (before.endswith(")") or not _number(bracketed))
    if first and second and (not is_factor or (_number(before) and _agree(first, second))):
        return [first, second]
    whole = _value(text)
    return [whole] if whole else []


def _split_last_bracket(text: str) -> tuple[str, str]:
    depth = 0
    for at in reversed(range(len(text) if text.endswith(")") else 0)):
        depth += {")": 1, "(": -1}.get(text[at], 0)
        if depth == 0:
            return text[:at], text[at + 1 : -1].lstrip("=≈≒~약 ")
    return text, ""


def _value(text: str) -> Rounded | None:
    if infinite := re.fullmatch(r"([-+]?)\s*(?:∞|inf(?:inity|inite)?|무한대?)", text):
        return Rounded(-math.inf if infinite[1] == "-" else math.inf)
    if re.fullmatch(r"0\s*/\s*0", text):  # The precision of an order that has no n-grams, as the lessons write it.
        return Rounded(0)
    return _number(text) or calculate(text)


def _number(text: str) -> Rounded | None:
    try:
        number = read_number(text).rounded
    except InputError:
        return None
    return number if math.isfinite(number.value + number.leeway) else None
