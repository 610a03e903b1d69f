"""Plain loops, written once: Python runs them on small input, and numba compiles them for large input.

Starting numba takes a second or two, which a short job should never wait for. Each call decides by its own size.
"""

import marshal
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from types import CodeType, FunctionType
from typing import Any, TypeVar

import numpy as np

R = TypeVar("R")

STEPS_WORTH_COMPILING = 3_000_000
"""A step is one turn of a simple inner loop. Python takes about as long over these as numba takes to start."""

_forced: ContextVar[bool | None] = ContextVar("forced", default=None)
_ready: set[Callable[..., Any]] = set()
"""The loops whose machine code is loaded, and so costs a short job no wait."""


def run(loop: Callable[..., R], steps: int, *arguments: Any) -> R:
    """loop(*arguments), in whichever way is sooner done. Always give one loop arrays of the same types."""
    if not is_compiled(loop, steps):
        # A memoryview hands Python its own numbers, which it works with several times faster than NumPy's.
        return loop(*(given.data if isinstance(given, np.ndarray) else given for given in arguments))
    result = machine_code(loop)(*arguments)
    _ready.add(loop)
    return result


def is_compiled(loop: Callable[..., Any], steps: int) -> bool:
    return worth_compiling(STEPS_WORTH_COMPILING if loop in _ready else steps)


def worth_compiling(steps: int) -> bool:
    forced = _forced.get()
    return steps >= STEPS_WORTH_COMPILING if forced is None else forced


@contextmanager
def compiling(compiled: bool = True) -> Iterator[None]:
    """Within this block, loops on this thread are compiled (or not) whatever the size of the input."""
    token = _forced.set(compiled)
    try:
        yield
    finally:
        _forced.reset(token)


def machine_code(loop: Callable[..., R], fastmath: bool = False) -> Callable[..., R]:
    """The loop as numba compiles it, with every plain function that it calls by name.

    `fastmath` lets sums be reordered, so that a dot product can use the processor's vector lanes.
    """
    return _compile(loop, fastmath)


@cache
def _compile(loop: FunctionType, fastmath: bool, inline: bool = False) -> Any:
    import numba

    helpers = {name: _compile(helper, fastmath, inline=True) for name, helper in _helpers_of(loop).items()}
    copy = FunctionType(loop.__code__, loop.__globals__ | helpers, loop.__name__, loop.__defaults__)
    # numba's cache notices only changes to the loop's own file, so its name there stands for all that it calls.
    parts = [marshal.dumps(helper.py_func.__code__, 2) + helper.__qualname__.encode() for helper in helpers.values()]
    copy.__qualname__ += f"_{zlib.crc32(b''.join(parts), fastmath):x}"
    options = {"fastmath": {"reassoc", "contract", "nsz", "arcp"}, "error_model": "numpy"} if fastmath else {}
    if inline:  # The caller's cache holds it too.
        return numba.njit(copy, forceinline=True, **options)
    try:
        return numba.njit(copy, cache=True, nogil=True, **options)
    except RuntimeError:  # There is no folder in which it may keep a cache, so each process compiles afresh.
        return numba.njit(copy, nogil=True, **options)


def _helpers_of(function: FunctionType) -> dict[str, FunctionType]:
    inner = [code for code in function.__code__.co_consts if isinstance(code, CodeType)]  # Its comprehensions.
    names = [name for code in (function.__code__, *inner) for name in code.co_names]
    return {name: found for name in names if isinstance(found := function.__globals__.get(name), FunctionType)}
