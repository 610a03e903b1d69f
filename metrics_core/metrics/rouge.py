"""What every ROUGE (Lin, 2004) does with its overlap: recall, precision and F. Only the overlap differs.

R = overlap / reference size      P = overlap / candidate size      F = (1 + β²)·P·R / (R + β²·P)
"""

from typing import NamedTuple

import numpy as np

from metrics_core.support.arrays import Floats, Numbers
from metrics_core.support.ratio import share


def rouge(
    overlap: Numbers,
    candidate_size: Numbers,
    reference_size: Numbers,
    beta: float = 1.0,
) -> "Measures":
    """
    >>> [float(measure) for measure in rouge(overlap=3, candidate_size=3, reference_size=5)]
    [1.0, 0.6, 0.7499999999999999]
    """
    R = share(overlap, reference_size)
    P = share(overlap, candidate_size)
    F = f_measure(P, R, beta)
    return Measures(P, R, F)


def f_measure(
    P: Numbers,
    R: Numbers,
    beta: Numbers = 1.0,
) -> Floats:
    """A harmonic mean, in which a larger β gives recall more say.

    >>> round(float(f_measure(1, 0.5, beta=2)), 4)
    0.5556
    """
    beta_squared = np.square(beta)
    above = (1 + beta_squared) * P * R
    below = R + beta_squared * P
    return share(above, below)


class Measures(NamedTuple):
    precision: Floats
    recall: Floats
    f_measure: Floats
