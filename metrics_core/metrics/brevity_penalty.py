"""The brevity penalty: what a candidate of c words loses for being shorter than its reference, of r words.

BP = 1              if c > r
   = exp(1 − r/c)   otherwise
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from metrics_core.support.arrays import Floats, Ints
from metrics_core.support.ratio import share


def brevity_penalty(c: ArrayLike, r: ArrayLike) -> Floats:
    """
    >>> brevity_penalty(c=[0, 5, 6, 7], r=6).round(4).tolist()
    [0.0, 0.8187, 1.0, 1.0]
    """
    long_enough = np.greater(c, r)
    penalty = np.exp(1 - share(r, c))
    BP = np.where(long_enough, 1.0, penalty)
    empty = np.equal(c, 0)
    return np.where(empty, 0.0, BP)


def closest_length(c: Ints, lengths: Floats) -> Floats:
    """r: of the references' lengths (a row for each), the closest to c. A tie goes to the shorter."""
    distance = np.abs(lengths - c)
    closest = distance == distance.min(axis=0)
    r = np.where(closest, lengths, np.inf).min(axis=0)
    return r


def reference_length(c: Ints, lengths: Ints, rule: str = "closest") -> Ints:
    """r under any convention. A reference with no words is a missing one, and with none at all r is 0."""
    present = np.where(lengths > 0, lengths, np.inf)
    if rule == "shortest":
        r = present.min(axis=0)
    elif rule == "closest-longer":
        r = -closest_length(-c, -present)  # In a mirror, the longer is the shorter.
    else:
        r = closest_length(c, present)
    return np.where(np.isfinite(r), r, 0).astype(np.int64)


def linear_penalty(c: ArrayLike, r: ArrayLike) -> Floats:
    """min(1, c/r), as in Koehn's textbook."""
    return np.where(np.greater(c, r), 1.0, share(c, r))


def no_penalty(c: ArrayLike, r: ArrayLike) -> Floats:
    return np.ones(np.broadcast(c, r).shape)


Penalty = Callable[[ArrayLike, ArrayLike], Floats]

PENALTIES: dict[str, Penalty] = {"exponential": brevity_penalty, "linear": linear_penalty, "none": no_penalty}

_LARGEST_EXPONENT = 700  # Beyond it a float overflows.
MISPRINTS: dict[str, Penalty] = {
    "exp(r/c)": lambda c, r: np.exp(np.minimum(share(r, c), _LARGEST_EXPONENT)),
    "exp(1 − c/r)": lambda c, r: np.exp(np.minimum(1 - share(c, r), _LARGEST_EXPONENT)),
}
"""Found in course notes in place of the brevity penalty. Both reward a short candidate."""
