"""An answer as people write it: 4/6, .67, 0,67, 66.7%, exp(-0.2), e^(-1/5), sqrt(0.3). Nothing is ever run."""

import ast
import math
import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from metrics_core.support.messages import InputError
from metrics_core.support.numerals import DECIMAL, MAX_LENGTH, plain, read_number

MAX_DEPTH = 24
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,  # On floats, so that 9^9^9 overflows at once.
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_FUNCTIONS: dict[str, Callable[[float], float]] = {"exp": math.exp, "sqrt": math.sqrt, "ln": math.log, "log": math.log}
_SIGNS = str.maketrans({"^": "**", "×": "*", "·": "*", "⋅": "*", "{": "(", "}": ")", "[": "(", "]": ")"})


@dataclass(frozen=True)
class Answer:
    value: float
    leeway: float = 0.0
    """How far rounding to the digits given can have moved it."""

    def stands_for(self, value: float) -> bool:
        return self.value == value or (
            math.isfinite(value) and abs(self.value - value) <= self.leeway + 1e-10 * abs(value)
        )

    def scaled(self, factor: float) -> "Answer":
        return Answer(self.value * factor, self.leeway * factor)


def read_answer(written: object) -> Answer | None:
    """None if it cannot be read. Of "3/5 = 0.6", the last side counts.

    >>> [round(read_answer(text).value, 3) for text in ["4/6", "0,67", "66.7%", "e^(-1/5)", "√0.3"]]
    [0.667, 0.67, 0.667, 0.819, 0.548]
    """
    text = str(written)
    if len(text) > MAX_LENGTH:
        return None
    text = re.split("[=≈]", text)[-1].replace("∛", "³√").replace("∜", "⁴√")
    text = re.sub(rf"(?<![\d)])([²³⁴-⁹])√\s*({DECIMAL}|\([^()]*\))", r"(\2)^(1/\1)", text)
    text = re.sub("(?<!1/)[⁻⁰¹²³⁴-⁹]+", lambda power: f"^({power[0]})", text)
    text = re.sub(r"^\s*(\d+)\s*분의\s*(\d+)", r"\2/\1", text)  # Korean says the denominator first.
    text = plain(text).lstrip("'~약 ").rstrip(".개번").translate(_SIGNS)
    if infinite := re.fullmatch(r"([-+]?)\s*(?:∞|inf(?:inity|inite)?|무한대?)", text):
        return Answer(-math.inf if infinite[1] == "-" else math.inf)
    text = re.sub(rf"({DECIMAL})\s*[x*]\s*10\*\*\(?(-?\d+)\)?$", r"\1e\2", text)
    try:
        numeral = read_number(text)
        return Answer(float(numeral.value), float(numeral.last_place) / 2)
    except InputError:
        return _expression(text)
    except OverflowError:
        return None


def _expression(text: str) -> Answer | None:
    literals: list[str] = []

    def name(found: re.Match[str]) -> str:
        literals.append(found[0])
        return f" n{len(literals) - 1} "

    source = re.sub(rf"{DECIMAL}%?", name, text.replace(" x ", "*"))
    source = re.sub(r"√\s*(n\d+)?", lambda root: f"sqrt({root[1]})" if root[1] else "sqrt", source)
    source = re.sub(r"\b(ln|log) +(n\d+)", r"\1(\2)", source)
    source = re.sub(r"(n\d+ |\))\s*(?=\(|exp|sqrt|ln|log|e\b)", r"\1*", source)  # 2(3) and 0.5 ln 0.6 are products.
    if source.count("(") > MAX_DEPTH:
        return None
    try:
        tree = ast.parse(source.strip(), mode="eval").body
        numerals = list(map(read_number, literals))
        numbers = [float(numeral.value) for numeral in numerals]
        value, leeway = _value(tree, numbers), 0.0
        # A rounded number inside, as in exp(-0.167), passes its leeway on to the result.
        for at, numeral in enumerate(numerals):
            if numeral.last_place and not numbers[at].is_integer():
                nudged = [*numbers[:at], numbers[at] + float(numeral.last_place) / 2, *numbers[at + 1 :]]
                leeway += abs(_value(tree, nudged) - value)
    except (SyntaxError, ValueError, ArithmeticError, LookupError):
        return None
    return Answer(value, min(leeway, abs(value) / 50)) if math.isfinite(value + leeway) else None


def _value(node: Any, numbers: Sequence[float], depth: int = 0) -> float:
    if depth > MAX_DEPTH:
        raise ValueError("too deep")
    match node:
        case ast.Name(id="e"):
            return math.e
        case ast.Name(id=name) if name.startswith("n"):
            return numbers[int(name[1:])]
        case ast.UnaryOp(op=sign, operand=inner):
            return _OPERATORS[type(sign)](_value(inner, numbers, depth + 1))
        case ast.BinOp(left=left, op=sign, right=right):
            return _OPERATORS[type(sign)](_value(left, numbers, depth + 1), _value(right, numbers, depth + 1))
        case ast.Call(func=ast.Name(id=name), args=[inner], keywords=[]):
            return _FUNCTIONS[name](_value(inner, numbers, depth + 1))
    raise ValueError("not arithmetic")
