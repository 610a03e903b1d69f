"""A small matrix as people type it: `1 0; 0 1`, `[[1, 0], [0, 1]]`, or a row to a line."""

import re

import numpy as np

from metrics_core.support.arrays import Floats
from metrics_core.support.messages import InputError
from metrics_core.support.numerals import read_number, split_numbers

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
