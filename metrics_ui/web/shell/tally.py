"""The few numbers that a server's processes share. Each process writes only its own."""

import mmap
import os
import tempfile
from functools import cache

from metrics_ui import hosting

_IS_READY, _BYTES_HELD, _COLUMNS = range(3)
_SIZE = 8 * _COLUMNS * hosting.MOST_WORKERS


def own_number() -> int:
    return int(os.environ.get(hosting.WORKER, 0))


@cache
def descriptor() -> int:
    """Of the nameless file that holds the numbers. A worker inherits it."""
    if own_number():
        return int(os.environ[hosting.TALLY])
    with tempfile.TemporaryFile() as file:
        file.truncate(_SIZE)
        return os.dup(file.fileno())


@cache
def _column(column: int) -> memoryview:
    return memoryview(mmap.mmap(descriptor(), _SIZE)).cast("q")[column::_COLUMNS]


def is_ready(number: int) -> bool:
    return bool(_column(_IS_READY)[number])


def say_ready() -> None:
    _column(_IS_READY)[own_number()] = True


def say_held(size: float) -> None:
    _column(_BYTES_HELD)[own_number()] = int(size)


def held_by_others() -> int:
    return sum(size for number, size in enumerate(_column(_BYTES_HELD)) if number != own_number())


def clear(number: int) -> None:
    """For a worker that has ended."""
    _column(_IS_READY)[number] = _column(_BYTES_HELD)[number] = 0
