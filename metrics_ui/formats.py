"""Numbers and tokens, written for reading."""

import math
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache

from metrics_core.support.ratio import Ratio

_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SUBSCRIPT = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Figure(str):
    """A number as it is shown. It remembers its value, so that a guess is judged by that and not by the digits."""

    __slots__ = ("value",)
    value: float

    def __new__(cls, text: str, value: float = 0.0) -> "Figure":
        figure = str.__new__(cls, text)
        figure.value = value
        return figure


def _parts(value: float | Decimal, digits: int) -> tuple[str, int | None]:
    """The digits to show and, for a very small or large value, its power of ten."""
    if isinstance(value, float) and math.isinf(value):
        return ("∞" if value > 0 else "-∞"), None
    if not value:
        return "0", None
    if 0 < (gap := abs(1 - float(value))) < 10**-digits * 5 and gap > 1e-10:  # Nearly 1 must not pass for 1.
        return f"{float(value):.{max(digits, 1 - math.floor(math.log10(gap)))}g}", None
    if 0.01 <= (size := abs(float(value))) < 1e7:
        return f"{float(value):.{max(digits, len(str(round(size))))}g}", None
    mantissa, exponent = f"{value:.2e}".split("e")
    if -4 <= int(exponent) < 0:
        return f"{float(value):.3g}", None
    return mantissa.rstrip("0").rstrip("."), int(exponent)


def number(value: float | Decimal, digits: int = 5) -> Figure:
    """
    >>> [number(value) for value in (0.504566684, 0.000911882, 6.04e-78, -1.5, 3.0)]
    ['0.50457', '0.000912', '6.04×10⁻⁷⁸', '−1.5', '3']
    """
    return _figure(value if isinstance(value, (int, float, Decimal)) else float(value), digits)


@lru_cache(maxsize=4096, typed=True)
def _figure(value: float | Decimal, digits: int) -> Figure:
    """A scene shows most of its numbers several times: in the picture, the formula, the caption and the question."""
    shown, exponent = _parts(value, digits)
    power = "" if exponent is None else "×10" + str(exponent).translate(_SUPERSCRIPT)
    return Figure(shown.replace("-", "−") + power, float(value) or 0.0)  # To the cache, −0 is 0.


def ratio(value: Ratio) -> Figure:
    return Figure(f"{number(value.numerator)}/{number(value.denominator)}", float(value))


@lru_cache(maxsize=256)
def subscript(symbol: str, index: int) -> str:
    return symbol + str(index).translate(_SUBSCRIPT)


def phrase(tokens: Sequence[str], most: int = 12) -> str:
    """Tokens as running text. A long run shows its two ends."""
    return " ".join(tokens if len(tokens) <= most else [*tokens[: most // 2], "…", *tokens[-(most // 2) :]])


def setting(value: object) -> str:
    """A setting's value, as a link or a signature has it."""
    if isinstance(value, list | tuple):
        return " ".join(map(setting, value))
    return f"{value:.12g}" if isinstance(value, float) else str(value).lower()


def operand(written: str) -> str:
    """A number as it stands after +, − or ×, where a negative one needs brackets."""
    return f"({written})" if written.startswith("−") else written


def decimal(value: float, places: int) -> Figure:
    """To a fixed number of places, so that a column lines up."""
    return Figure(f"{value:z.{places}f}".replace("-", "−"), float(value))
