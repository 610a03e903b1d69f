"""Division that keeps its working."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from metrics_core.support.arrays import Floats


class Ratio(NamedTuple):
    """A fraction left unreduced, because a learner wrote 4/6 and not 2/3.

    >>> print(Ratio(4, 6))
    4/6
    """

    numerator: float
    denominator: float

    def __float__(self) -> float:
        return self.numerator / self.denominator if self.denominator else 0.0

    def __str__(self) -> str:
        return f"{self.numerator:.10g}/{self.denominator:.10g}"


def share(part: ArrayLike, whole: ArrayLike) -> Floats:
    """part / whole, element by element, where a share of nothing is 0."""
    whole = np.asarray(whole)
    return np.asarray(np.divide(part, np.where(whole == 0, np.inf, whole)))
