"""The value of typed arithmetic: exp(-0.2), e^(-1/5), 0.55 × √0.3. Nothing is ever run."""

import ast
import math
import operator
import re
from collections.abc import Callable, Sequence

from metrics_core.support.numerals import DECIMAL, Rounded, read_number

MAX_DEPTH = 24
MOST_LEEWAY = 0.02
"""As a share of the result: 0.25 inside a formula is likelier to be exact than rounded."""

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
_SIGNS = str.maketrans({"^": "**", "×": "*", "·": "*", "⋅": "*"})


def calculate(text: str) -> Rounded | None:
    """None if it is not arithmetic. A rounded number inside, as in exp(-0.167), passes its leeway on."""
    source, literals = _with_named_numbers(text)
    if source.count("(") > MAX_DEPTH:
        return None
    try:
        tree = ast.parse(source, mode="eval").body
        numbers = [read_number(literal).rounded for literal in literals]
        values = [number.value for number in numbers]
        value, leeway, digits = _value(tree, values), 0.0, []
        for at, number in enumerate(numbers):
            if number.leeway and number.digits and not number.value.is_integer():
                nudged = [*values[:at], number.value + number.leeway, *values[at + 1 :]]
                leeway += abs(_value(tree, nudged) - value)
                digits.append(number.digits)
    except (SyntaxError, ValueError, ArithmeticError, LookupError):
        return None
    if not math.isfinite(value + leeway):
        return None
    return Rounded(value, min(leeway, MOST_LEEWAY * abs(value)), min(digits, default=None))


def _with_named_numbers(text: str) -> tuple[str, list[str]]:
    """The text in Python's syntax with n0, n1, … for its numbers, and those numbers as written."""
    literals: list[str] = []

    def name(found: re.Match[str]) -> str:
        literals.append(found[0])
        return f" n{len(literals) - 1} "

    source = re.sub(rf"{DECIMAL}%?", name, text.replace(" x ", "*").translate(_SIGNS))
    source = re.sub(r"√\s*(n\d+)?", lambda root: f"sqrt({root[1]})" if root[1] else "sqrt", source)
    source = re.sub(r"\b(ln|log) +(n\d+)", r"\1(\2)", source)
    source = re.sub(r"(n\d+ |\))\s*(?=\(|exp|sqrt|ln|log|e\b)", r"\1*", source)  # 2(3) and 0.5 ln 0.6 are products.
    return source.strip(), literals


def _value(node: ast.expr, numbers: Sequence[float], depth: int = 0) -> float:
    if depth > MAX_DEPTH:
        raise ValueError("too deep")
    match node:
        case ast.Name(id="e"):
            return math.e
        case ast.Name(id=name) if name.startswith("n"):
            return numbers[int(name.removeprefix("n"))]
        case ast.UnaryOp(op=sign, operand=inner):
            return _OPERATORS[type(sign)](_value(inner, numbers, depth + 1))
        case ast.BinOp(left=left, op=sign, right=right):
            return _OPERATORS[type(sign)](_value(left, numbers, depth + 1), _value(right, numbers, depth + 1))
        case ast.Call(func=ast.Name(id=name), args=[inner], keywords=[]):
            return _FUNCTIONS[name](_value(inner, numbers, depth + 1))
    raise ValueError("not arithmetic")
