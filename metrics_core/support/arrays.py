"""Names for the kinds of array that the core passes around."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
Numbers = float | Floats | Ints
"""One number, or an array of them."""
Words = Sequence[Any] | Ints
"""A sentence, as its words or as their numbers."""
Table = Any
"""Anything that is read and written as table[i, j]."""


def starts_of(lengths: ArrayLike) -> Ints:
    """Where each run starts when runs of these lengths are laid end to end, and where the last one ends.

    >>> starts_of([2, 0, 3]).tolist()
    [0, 2, 2, 5]
    """
    starts = np.concatenate(([0], lengths), dtype=np.int64, casting="unsafe")
    return starts.cumsum(out=starts)
