"""Cutting and numbering the words of a long text with Apache Arrow, which makes no Python string for each.

Arrays pass in and out as buffers, because `pyarrow.array` and `to_numpy` would load pandas.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from metrics_core.support.arrays import Ints, starts_of


def number_words(text: bytes) -> tuple[Ints, Ints, Callable[[], str]]:
    """The number of each word, where each line's words start, and a way to spell the distinct words."""
    line_starts = np.append(0, np.flatnonzero(np.frombuffer(text, np.uint8) == ord("\n")) + 1)
    lines = pa.LargeStringArray.from_buffers(len(line_starts) - 1, pa.py_buffer(line_starts), pa.py_buffer(text))
    lines = pc.ascii_trim_whitespace(lines)
    # A line with nothing in it would be cut into one empty word.
    has_words = np.flatnonzero(np.from_dlpack(pc.binary_length(lines)))
    words = pc.ascii_split_whitespace(lines if len(has_words) == len(lines) else lines.take(_array(has_words)))
    lengths = np.zeros(len(lines), np.int64)
    lengths[has_words] = np.from_dlpack(words.value_lengths())
    numbered = words.flatten().dictionary_encode()
    return _writable(numbered.indices), starts_of(lengths), partial(_one_to_a_line, numbered.dictionary)


def take_runs(values: Ints, starts: Ints, chosen: Ints) -> tuple[Ints, Ints]:
    """Run r is values[starts[r]:starts[r + 1]]. Gives the chosen runs end to end, and where each starts."""
    runs = pa.LargeListArray.from_arrays(_array(starts), _array(values)).take(_array(chosen))
    return _writable(runs.flatten()), np.from_dlpack(runs.offsets)


def _one_to_a_line(words: Any) -> str:
    return "\n".join([*words.to_pylist(), ""])


def _array(numbers: Ints) -> Any:
    return pa.Array.from_buffers(pa.from_numpy_dtype(numbers.dtype), len(numbers), [None, pa.py_buffer(numbers)])


def _writable(numbers: Any) -> Ints:
    """To numba a read-only array is another type, for which it would compile every loop again."""
    return np.from_dlpack(numbers).copy()
