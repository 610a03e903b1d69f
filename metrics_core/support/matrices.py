"""A small matrix as people type it: `1 0; 0 1`, `[[1, 0], [0, 1]]`, or a row to a line."""

import re
from collections.abc import Mapping

import numpy as np

from metrics_core.support.arrays import Floats
from metrics_core.support.messages import InputError, excerpt
from metrics_core.support.numerals import plain, read_number, split_numbers

LARGEST = 1000


def read_matrix(name: str, text: str, most_rows: int, most_columns: int) -> tuple[list[str], Floats]:
    """Each row's label, which is whatever stands before a colon or an equals sign, and the numbers.

    >>> labels, matrix = read_matrix("K", "cat: 1 0; (1/2, −2)", 8, 8)
    >>> labels, matrix.tolist()
    (['cat', ''], [[1.0, 0.0], [0.5, -2.0]])
    """
    if re.search(r"[\[(]", text):  # In brackets, [0,1] is two numbers and not a decimal comma.
        text = text.replace(",", ", ")
    lines = (re.split("[:=]", line, maxsplit=1) for line in re.split(r"[;\])\n]", text))
    rows = [("".join(label).strip(" ,"), split_numbers(re.sub(r"[\[(]", " ", numbers))) for *label, numbers in lines]
    rows = [(label, numbers) for label, numbers in rows if numbers]
    if not rows:
        raise InputError("matrix_empty", name=name)
    sizes = [len(numbers) for _, numbers in rows]
    if len(rows) > most_rows or max(sizes) > most_columns:
        raise InputError("typed_matrix_too_large", name=name, rows=most_rows, columns=most_columns)
    if min(sizes) != max(sizes):
        raise InputError("matrix_ragged", name=name, shortest=min(sizes), longest=max(sizes))
    values = [[read_number(number).value for number in numbers] for _, numbers in rows]
    if any(abs(value) > LARGEST for row in values for value in row):
        raise InputError("not_ordinary_numbers", name=name, limit=LARGEST)
    return [label for label, _ in rows], np.array(values, float)


def read_matrices(text: str, spellings: Mapping[str, str], most_rows: int, most_columns: int) -> dict[str, Floats]:
    """Several, as in `K = 1 0; 0 1  V = 2; 4`. `spellings` gives the name that each, in lower case, stands for."""
    stray, *pieces = re.split(r"\b([^\W\d]\w*)\s*[=:]", re.sub(r"[_{}]", "", text))
    if stray.strip():
        raise InputError("weight_unnamed", text=excerpt(stray.strip()))
    given: dict[str, Floats] = {}
    for spelt, numbers in zip(pieces[::2], pieces[1::2], strict=True):
        if not (name := spellings.get(plain(spelt))):
            raise InputError("weight_unknown", name=excerpt(spelt), names=", ".join(dict.fromkeys(spellings.values())))
        if name in given:
            raise InputError("weight_twice", name=name)
        given[name] = read_matrix(name, numbers, most_rows, most_columns)[1]
    return given


def written(matrix: Floats) -> str:
    """As `read_matrix` reads it.

    >>> written(np.array([[1, -0.5], [0, 2]])), written(np.array([[3], [4]]))
    ('(1, -0.5); (0, 2)', '3; 4')
    """
    rows = (", ".join(f"{value:z.12g}" for value in row) for row in matrix.tolist())
    return "; ".join(f"({row})" if matrix.shape[1] > 1 else row for row in rows)
