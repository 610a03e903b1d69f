"""One number from precision and recall."""

from numpy import asarray
from numpy.typing import ArrayLike

from metrics_core.support.arrays import Floats
from metrics_core.support.ratio import share


def f_measure(precision: ArrayLike, recall: ArrayLike, beta: ArrayLike = 1.0) -> Floats:
    """F = (1 + β²)·P·R / (R + β²·P). A larger β gives recall more say.

    >>> round(float(f_measure(1, 0.5, beta=2)), 4)
    0.5556
    """
    p, r, squared = asarray(precision), asarray(recall), asarray(beta) ** 2
    return share((1 + squared) * p * r, r + squared * p)
