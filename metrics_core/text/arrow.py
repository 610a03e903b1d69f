"""Cutting and numbering the words of a long text with Apache Arrow, which makes no Python string for each.

Arrays pass in and out as buffers, because `pyarrow.array` and `to_numpy` would load pandas.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa

from metrics_core.support.arrays import Ints


def number_words(text: bytes) -> tuple[Ints, Ints, Callable[[], str]]:
    """The number of each word, where each line's words start, and a way to spell the distinct words."""
    # The text is cut before every space. A piece with no word after its space comes first, so it is number 0.
    spaced = (b"  " + text).replace(b"\n", b" ")
    cuts = _places(spaced, " ")
    pieces = pa.Array.from_buffers(pa.large_binary(), len(cuts) - 1, [None, pa.py_buffer(cuts), pa.py_buffer(spaced)])
    numbered = pieces.dictionary_encode()
    first_pieces = np.searchsorted(cuts, np.append(0, _places(text, "\n") + 2))
    del spaced, cuts, pieces  # Memory that can be used again is quicker to get than new.
    numbers: Any = np.from_dlpack(numbered.indices)
    words = np.flatnonzero(numbers > 0)
    return numbers.take(words) - 1, np.searchsorted(words, first_pieces), partial(_one_to_a_line, numbered.dictionary)


def _places(text: bytes, character: str) -> Ints:
    return np.flatnonzero(np.frombuffer(text, np.uint8) == ord(character))


def take_runs(values: Ints, starts: Ints, chosen: Ints) -> tuple[Any, Any]:
    """Run r is values[starts[r]:starts[r + 1]]. Gives the chosen runs end to end, and where each starts."""
    runs = pa.LargeListArray.from_arrays(_arrow(starts), _arrow(values)).take(_arrow(chosen))
    # A copy, since to numba a read-only array is another type, for which it would compile every loop again.
    return np.from_dlpack(runs.values).copy(), np.from_dlpack(runs.offsets)


def _arrow(numbers: Ints) -> Any:
    return pa.Array.from_buffers(pa.from_numpy_dtype(numbers.dtype), len(numbers), [None, pa.py_buffer(numbers)])


def _one_to_a_line(pieces: Any) -> str:
    *_, spaced = pieces.buffers()
    return (spaced.to_pybytes()[: pieces.total_values_length] + b" ")[2:].replace(b" ", b"\n").decode()
