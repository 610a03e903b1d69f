"""The LCS and the edit distance fill a table, whose size is checked before it is made."""

import numpy as np
from numpy.typing import ArrayLike

from metrics_core.support.messages import InputError


def cells_within(limit: int, rows: ArrayLike, columns: ArrayLike, refusal: str = "matrix_too_large") -> int:
    """The cells in all the tables of these sizes, none of which may have more than the limit.

    >>> cells_within(100, rows=[2, 3], columns=10)
    50
    """
    rows, columns = np.broadcast_arrays(rows, columns)
    cells = rows * columns
    if cells.flat[worst := cells.argmax()] > limit:
        raise InputError(refusal, rows=int(rows.flat[worst]), columns=int(columns.flat[worst]), limit=limit)
    return int(cells.sum())
