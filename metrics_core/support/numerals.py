"""Numbers as people write them: 0.25, .25, 0,25, 1/4, 25%, 2.5e-1."""

import math
import re
import unicodedata
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from fractions import Fraction
from typing import Any

from metrics_core.support.messages import InputError, excerpt
from metrics_core.support.ratio import Ratio

MAX_LENGTH = 200
FEWEST_DIGITS = 2
DECIMAL = r"(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:e[-+]?[0-9]{1,3})?"
_NUMERAL = re.compile(rf"([-+]?{DECIMAL})\s*(?:(%)|/\s*({DECIMAL}))?")
_SAME_SIGN = str.maketrans("−–⁄∕÷", "--///")


@dataclass(frozen=True)
class Numeral:
    value: Fraction
    ratio: Ratio | None = None
    """The fraction as written, if it was written as one."""
    last_place: Fraction = Fraction(0)
    """What a unit of the last digit is worth, if enough digits were given for the number to be a rounded one."""

    def stands_for(self, value: float) -> bool:
        """Whether this is the value, exactly or rounded to the digits given.

        >>> [read_number(text).stands_for(0.3269) for text in ["0.327", "33%", "0.328", "0.3"]]
        [True, True, False, False]
        """
        if not math.isfinite(value):
            return False
        exact = Fraction(value)
        return abs(self.value - exact) <= self.last_place / 2 + abs(exact) / 10**12


def roundings(value: float, most_digits: int = 8) -> list[float]:
    """Every number that stands for the value, for a reader that can only look a number up. A half goes either way.

    >>> roundings(5 / 7, most_digits=4), roundings(0.125)
    ([0.71, 0.714, 0.7143, 0.7142857142857143], [0.12, 0.13, 0.125])
    """
    if not value or not math.isfinite(value):
        return [value]
    exact = Decimal(value)
    neighbours = (
        f"{Context(digits, rounding).plus(exact):.{digits - 1}e}"
        for digits in range(FEWEST_DIGITS, most_digits + 1)
        for rounding in (ROUND_FLOOR, ROUND_CEILING)
    )
    return list(dict.fromkeys([*(float(text) for text in neighbours if read_number(text).stands_for(value)), value]))


def plain(text: str) -> str:
    """The text with full-width digits, ¼, − and ÷ in their ASCII forms."""
    return unicodedata.normalize("NFKC", text).translate(_SAME_SIGN).strip().lower()


def read_number(text: str) -> Numeral:
    """
    >>> [float(read_number(text).value) for text in ["0.25", "1/4", "25%", "0,25"]]
    [0.25, 0.25, 0.25, 0.25]
    """
    found = _NUMERAL.fullmatch(plain(text)) if len(text) <= MAX_LENGTH else None
    if not found:
        raise InputError("unreadable_number", text=excerpt(text))
    number, percent, divisor = found.groups()
    value = Fraction(number.replace(",", "."))
    if not divisor:
        _, digits, exponent = Decimal(number.replace(",", ".")).as_tuple()
        # One digit is too coarse to be a rounding, except before an exponent, as in 6e-78.
        last_place = Fraction(10) ** int(exponent) if len(digits) >= FEWEST_DIGITS or "e" in number else Fraction(0)
        scale = 100 if percent else 1
        return Numeral(value / scale, last_place=last_place / scale)
    below = Fraction(divisor.replace(",", "."))
    if not below:
        raise InputError("division_by_zero", text=excerpt(text))
    whole = number.isdigit() and divisor.isdigit()
    return Numeral(value / below, Ratio(int(number), int(divisor)) if whole else None)


def split_numbers(text: str) -> list[str]:
    """The numbers in a typed list. A comma separates, unless it is a decimal comma, as in "0,5 0,25".

    >>> split_numbers("0.5,0.25"), split_numbers("0,5 0,25"), split_numbers("1,0,0"), split_numbers("1 / 4; 25 %")
    (['0.5', '0.25'], ['0,5', '0,25'], ['1', '0', '0'], ['1/4', '25%'])
    """
    tight = re.sub(r" ?/ ?", "/", " ".join(plain(text).split())).replace(" %", "%").strip("()[]")
    pieces = [piece.strip(",") for piece in re.split(r"[ ;×*]+", tight)]
    return [
        number
        for piece in pieces
        for number in ([piece] if re.fullmatch(r"0,[0-9]+|[0-9]+,[0-9]+%", piece) else piece.split(","))
        if number
    ]


def whole_if_digits(text: str) -> Any:
    """Anything else stays text, for the rule that checks it to refuse by name."""
    return int(text) if text.strip().isdecimal() else text
