"""Numbers as people write them: 0.25, .25, 0,25, 1/4, 25%, 2.5e-1, 2.5×10⁻¹."""

import math
import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

from metrics_core.support.messages import InputError, excerpt
from metrics_core.support.ratio import Ratio

MAX_LENGTH = 200
FEWEST_DIGITS = 2
FLOAT_ERROR = 1e-10
"""The share of a value by which two ways of computing it may differ."""
DECIMAL = r"(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:e[-+]?[0-9]{1,3})?"
_NUMERAL = re.compile(rf"([-+]?{DECIMAL})\s*(?:(%)|/\s*({DECIMAL}))?")
_SAME_SIGN = str.maketrans("−–⁄∕÷", "--///")


@dataclass(frozen=True)
class Rounded:
    """What a written number says about the value behind it."""

    value: float
    leeway: float = 0.0
    """How far rounding to the digits given can have moved it."""
    digits: int | None = None
    """The significant digits given. A fraction has none."""

    def stands_for(self, value: float) -> bool:
        """Whether this is the value, exactly or rounded to the digits given.

        >>> [read_number(text).rounded.stands_for(0.3269) for text in ["0.327", "33%", "0.328", "0.3"]]
        [True, True, False, False]
        """
        if not math.isfinite(value):
            return self.value == value
        return abs(self.value - value) <= self.leeway + FLOAT_ERROR * abs(value)

    def scaled(self, factor: float) -> "Rounded":
        return Rounded(self.value * factor, self.leeway * factor, self.digits)


@dataclass(frozen=True)
class Numeral:
    value: Fraction
    rounded: Rounded
    ratio: Ratio | None = None
    """The fraction as written, if it was written as one."""


def plain(text: str) -> str:
    """The text with full-width digits, ¼, −, ÷ and raised powers in their ASCII forms."""
    with_powers = re.sub("[⁻⁰¹²³⁴-⁹]+(?![⁄/][₀-₉])", lambda power: f"^({power[0]})", text)
    return unicodedata.normalize("NFKC", with_powers).translate(_SAME_SIGN).strip().lower()


def read_number(text: str) -> Numeral:
    """
    >>> [float(read_number(text).value) for text in ["0.25", "1/4", "25%", "0,25", "2.5×10⁻¹", "4분의 1"]]
    [0.25, 0.25, 0.25, 0.25, 0.25, 0.25]
    """
    found = _NUMERAL.fullmatch(_usual_form(text)) if len(text) <= MAX_LENGTH else None
    if not found:
        raise InputError("unreadable_number", text=excerpt(text))
    number, percent, divisor = found.groups()
    if not divisor:
        return _decimal(number, shift=-2 if percent else 0)
    if not Fraction(divisor):
        raise InputError("division_by_zero", text=excerpt(text))
    ratio = Ratio(int(number), int(divisor)) if number.isdigit() and divisor.isdigit() else None
    return Numeral(Fraction(number) / Fraction(divisor), Rounded(float(Decimal(number) / Decimal(divisor))), ratio)


def read_float(text: str) -> Any:
    """As a float, 0.1 meets a limit of 0.1. One too large for a float stays text, for a rule to refuse by name."""
    exact = read_number(text).value
    return float(exact) if abs(exact) < 1e300 else text


def _usual_form(text: str) -> str:
    text = re.sub(r"\s*[x×*·⋅]\s*10\s*(?:\^|\*\*)\s*[({]?([-+]?[0-9]+)[)}]?$", r"e\1", plain(text))
    text = re.sub(r"^([0-9]+)\s*분의\s*([0-9]+)$", r"\2/\1", text)  # Korean says the denominator first.
    return text.replace(",", ".")


def _decimal(number: str, shift: int) -> Numeral:
    sign, digits, exponent = Decimal(number).as_tuple()
    last_place = int(exponent) + shift
    value = Decimal((sign, digits, last_place))
    # One digit is too coarse to be a rounding, except before an exponent, as in 6e-78.
    is_rounded = len(digits) >= FEWEST_DIGITS or "e" in number
    leeway = float(f"0.5e{last_place}") if is_rounded else 0.0
    return Numeral(Fraction(value), Rounded(float(value), leeway, len(digits)))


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
