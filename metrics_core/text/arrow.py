"""Cutting out the words of a long text with Apache Arrow, which makes no Python string for each.

Arrays pass in and out as buffers, because `pyarrow.array` and `to_numpy` would load pandas.
"""

from typing import Any

import numpy as np
import pyarrow as pa

from metrics_core.support.arrays import Ints


def cut_before_spaces(text: bytes) -> tuple[Any, Ints]:
    """The pieces, each a space and the word after it, and where each line's start. The first piece has no word."""
    spaced = (b"  " + text).replace(b"\n", b" ")
    cuts = _places(spaced, " ")
    pieces = pa.Array.from_buffers(pa.large_binary(), len(cuts) - 1, [None, pa.py_buffer(cuts), pa.py_buffer(spaced)])
    return pieces, np.searchsorted(cuts, np.append(0, _places(text, "\n") + 2))


def _places(text: bytes, character: str) -> Ints:
    return np.flatnonzero(np.frombuffer(text, np.uint8) == ord(character))


def take_runs(values: Ints, starts: Ints, chosen: Ints) -> tuple[Any, Any]:
    """Run r is values[starts[r]:starts[r + 1]]. Gives the chosen runs end to end, and where each starts."""
    runs = pa.LargeListArray.from_arrays(_arrow(starts), _arrow(values)).take(_arrow(chosen))
    # A copy, since to numba a read-only array is another type, for which it would compile every loop again.
    return np.from_dlpack(runs.values).copy(), np.from_dlpack(runs.offsets)


def _arrow(numbers: Ints) -> Any:
    return pa.Array.from_buffers(pa.from_numpy_dtype(numbers.dtype), len(numbers), [None, pa.py_buffer(numbers)])


def spell(pieces: Any) -> str:
    """Their words, one to a line."""
    *_, spaced = pieces.buffers()
    return (spaced.to_pybytes()[: pieces.total_values_length] + b" ")[2:].replace(b" ", b"\n").decode()
