"""What all visitors together may make the server hold: their uploads, and the results that are kept for them."""

import asyncio
import ctypes
import gc
import platform
import threading
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakSet

from metrics_core.support.messages import InputError
from metrics_ui.costs import MB, Cost
from metrics_ui.web.shell import tally, view
from metrics_ui.web.shell.session import Slot
from metrics_ui.web.shell.undocumented import sessions

MOST_HELD = 2_000 * MB
ALWAYS_ALLOWED = 20 * MB
"""For each visitor, so that a class list still goes in when others have filled the server."""
UPLOAD_COPIES = 2
"""Streamlit holds a file once as it came, and once in its uploader."""
SECONDS_BETWEEN_SWEEPS = 5
HAS_GLIBC = platform.libc_ver()[0] == "glibc"


@dataclass
class Result:
    inputs: Hashable
    size: float
    lesson: str
    value: Any = None
    is_done: bool = False


@dataclass(eq=False)
class _Visitor:
    session: str = field(default_factory=sessions.session_id)
    results: dict[str, Result] = field(default_factory=dict)

    def __post_init__(self) -> None:
        with _lock:
            _visitors.add(self)


_visitors: WeakSet[_Visitor] = WeakSet()
_lock = threading.RLock()
_OWN = Slot("results", _Visitor)


def found(name: str, inputs: Hashable) -> Result | None:
    result = _OWN.get().results.get(name)
    return result if result and result.is_done and result.inputs == inputs else None


def reserve(name: str, inputs: Hashable, cost: Cost) -> Result:
    """The place for a result, instead of this visitor's last of that name."""
    own, lesson = _OWN.get(), view.current().lesson
    with _lock:
        own.results.pop(name, None)
        if cost.memory and not has_room(own.session, cost.memory):
            _make_room(own, lesson, cost)
        own.results[name] = result = Result(inputs, cost.memory, lesson)
    return result


def _make_room(own: _Visitor, lesson: str, cost: Cost) -> None:
    """The results of the visitor's other pages go, since they can be worked out again."""
    own.results = {name: result for name, result in own.results.items() if result.lesson == lesson}
    if (needed := _held()[own.session] + cost.memory) > MOST_HELD:
        raise InputError(cost.refusal, times=needed / MOST_HELD)
    if not has_room(own.session, cost.memory):
        raise InputError("no_room")


def forget_results_of(source: Hashable) -> None:
    """Those that have it anywhere among their inputs."""

    def holds(inputs: Hashable) -> bool:
        return inputs == source or (isinstance(inputs, tuple) and any(map(holds, inputs)))

    own = _OWN.get()
    with _lock:
        own.results = {name: result for name, result in own.results.items() if not holds(result.inputs)}


def has_room(session: str, size: float) -> bool:
    """Those who have left do not count, since the next sweep drops what they hold if it is in the way."""
    held = _held()
    wanted = _of_those_present(held) + size
    if is_granted := held[session] + size <= ALWAYS_ALLOWED or wanted + tally.held_by_others() <= MOST_HELD:
        tally.say_held(wanted)
    return is_granted


def _of_those_present(held: Counter[str]) -> int:
    return sum(size for session, size in held.items() if sessions.is_connected(session))


def _held() -> Counter[str]:
    """Bytes, by session."""
    held = Counter({session: UPLOAD_COPIES * size for session, size in sessions.uploaded_bytes().items()})
    with _lock:
        for visitor in _visitors:
            held[visitor.session] += int(sum(result.size for result in visitor.results.values()))
    return held


async def watch() -> None:
    """For as long as the server runs, turns away uploads that have no room, and gives back what is no longer held."""
    sessions.admit_uploads(lambda session, size: has_room(session, UPLOAD_COPIES * size))
    most = 0
    while True:
        await asyncio.sleep(SECONDS_BETWEEN_SWEEPS)
        held = _held()
        tally.say_held(_of_those_present(held))
        if (total := held.total()) + tally.held_by_others() > MOST_HELD:
            for session, size in held.items():
                if size > ALWAYS_ALLOWED and not sessions.is_connected(session):
                    sessions.close_session(session)
        living, most = sessions.living_sessions(), max(most, total)
        if (left := sum(size for session, size in held.items() if session in living)) < most - ALWAYS_ALLOWED:
            most = left
            gc.collect()  # A session is full of cycles, and an idle server would never collect them.
        await asyncio.to_thread(_return_free_memory)


def _return_free_memory() -> None:
    """Allocators keep what has been freed. Arrow's and glibc's can be made to hand it to the system."""
    import pyarrow

    pyarrow.default_memory_pool().release_unused()
    if HAS_GLIBC:
        ctypes.CDLL(None).malloc_trim(0)
