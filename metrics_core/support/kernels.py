"""Hot loops, written once: plain Python on small input, machine code (numba) on large input.

Starting numba takes about a second, which one sentence should never wait for. So a kernel is
interpreted until that has cost as much as compiling would, and is compiled from then on.
"""

from collections.abc import Callable
from threading import Lock
from typing import Any, Generic, ParamSpec, TypeVar

import numpy as np

from metrics_core.support.compiled import _forced

P = ParamSpec("P")
R = TypeVar("R")

STEPS_WORTH_COMPILING = 1_500_000

# Python's integers never overflow and the machine's do. Kept to their low bits, the two agree.
LOW_62_BITS = (1 << 62) - 1
GOLDEN_RATIO = 0x278DDE6E5FD29F05
"""2^62 / φ: multiplying by it scatters keys over a hash table."""
INDEX = (1 << 40) - 1
"""`at & INDEX` is `at`, but shows the compiler that it is not negative, so no lookup need check for that."""


_unregistered: list[Callable[..., Any]] = []
_registering = Lock()
_expected = 0


class Kernel(Generic[P, R]):
    """Decorates a loop over arrays. Call it with a rough count of its steps, then its own arguments."""

    def __init__(self, function: Callable[P, R], fastmath: bool = False) -> None:
        """`fastmath` lets sums be reordered, so that a dot product can use the processor's vector lanes."""
        self._function, self._fastmath = function, fastmath
        self._machine_code: Callable[..., R] | None = None
        self._steps = 0

    def __call__(self, steps: int, /, *args: P.args, **kwargs: P.kwargs) -> R:
        self._steps += steps
        forced = _forced.get()
        worth_it = self._machine_code is not None or self._steps + _expected > STEPS_WORTH_COMPILING
        if not (worth_it if forced is None else forced):
            views: Any = map(_with_python_numbers, args)
            return self._function(*views, **kwargs)
        machine_code = self._machine_code or _compile(self._function, self._fastmath)
        result = machine_code(*args, **kwargs)
        self._machine_code = machine_code  # Only now, so that no visitor waits while the server warms up.
        return result


def _with_python_numbers(argument: object) -> object:
    """Python's numbers are several times faster than NumPy's scalars. A memoryview can be written to as well."""
    if not isinstance(argument, np.ndarray):
        return argument
    return argument.data if argument.flags.aligned else argument.tolist()


def expect(steps: int) -> None:
    """Announces a job of several kernels, so that none is interpreted if the whole will repay compiling."""
    global _expected
    _expected = max(_expected, steps)


def inlined(function: Callable[P, R]) -> Callable[P, R]:
    """Lets kernels call this function. Keep it in their file: numba's cache watches only that one."""
    _unregistered.append(function)
    return function


@inlined
def scattered(key: int) -> int:
    """A hash of 62 bits, of which the highest are the best mixed."""
    return key * GOLDEN_RATIO & LOW_62_BITS


def _scattered_unsigned(key: Any) -> Callable[[Any], Any]:
    """The same for the compiler, which may assume that a signed product never overflows."""
    return lambda key: np.int64(np.uint64(key) * np.uint64(GOLDEN_RATIO)) & LOW_62_BITS


def _compile(function: Callable[..., R], fastmath: bool) -> Callable[..., R]:
    import numba.extending

    # Kernels are handed their arrays and allocate none, so numba need not count references (_nrt) in the loops.
    with _registering:
        if scattered in _unregistered:
            _unregistered.remove(scattered)
            numba.extending.overload(scattered, strict=False, jit_options={"forceinline": True})(_scattered_unsigned)
        while _unregistered:
            numba.extending.register_jitable(forceinline=True, _nrt=False)(_unregistered.pop())
    options = {"fastmath": {"reassoc", "contract", "nsz", "arcp"}, "error_model": "numpy"} if fastmath else {}
    machine_code: Callable[..., R] = numba.njit(cache=True, nogil=True, _nrt=False, **options)(function)
    return machine_code
