"""The few numbers that a server's processes share. Each process writes only its own."""

import mmap
import os
import tempfile

from metrics_ui import hosting

_IS_READY, _BYTES_HELD, _COLUMNS = range(3)
_SIZE = 8 * _COLUMNS * hosting.MOST_WORKERS
_numbers = memoryview(bytearray(_SIZE)).cast("q")


def create() -> int:
    """Moves the numbers to a nameless file, and returns its descriptor for the workers to inherit."""
    with tempfile.TemporaryFile() as file:
        file.truncate(_SIZE)
        join(descriptor := os.dup(file.fileno()))
    return descriptor


def join(descriptor: int) -> None:
    global _numbers
    _numbers = memoryview(mmap.mmap(descriptor, _SIZE)).cast("q")


def _column(column: int) -> memoryview:
    return _numbers[column::_COLUMNS]


def own_number() -> int:
    return int(os.environ.get(hosting.WORKER, 0))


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
