"""A word as a vector: looking it up in a table, and measuring how alike two are."""

import numpy as np
from numpy.typing import ArrayLike

from metrics_core.support.arrays import Floats
from metrics_core.support.ratio import share


def cosine(a: ArrayLike, b: ArrayLike) -> Floats:
    """1 for the same direction, −1 for the opposite, and 0 if either has none. `a` may be many rows at once.

    >>> float(cosine([3, 4], [4, 3]))
    0.96
    """
    dot_product = np.dot(a, b)
    length_a = length(a)
    length_b = length(b)
    return share(dot_product, length_a * length_b)


def length(a: ArrayLike) -> Floats:
    sum_of_squares = np.vecdot(a, a)
    return np.sqrt(sum_of_squares)


def unit(a: Floats) -> Floats:
    """The same direction, at length 1."""
    return share(a, length(a))


def embedding(index: int, E: Floats) -> Floats:
    """A one-hot vector times the table. That is row `index` of E, so programs take the row and multiply nothing."""
    x = np.zeros(len(E))
    x[index] = 1
    return x @ E
