"""Runs take turns. Python runs one thread at a time, so thirty that share it would all finish last."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

PATIENCE = 0.05
"""Seconds. A run that takes longer no longer holds up the next."""
SECONDS_OF_A_LULL = 2
USUAL_SLICE, SHORT_SLICE = 0.005, 0.0005
"""Seconds for which a thread keeps Python while another waits. A lesson waits once for each element that it sends."""


@dataclass(frozen=True)
class _Turn:
    started: threading.Event = field(default_factory=threading.Event)
    finished: threading.Event = field(default_factory=threading.Event)


_latest: _Turn | None = None
_joining = threading.Lock()
_long_tasks = 0


@contextmanager
def in_order_of_arrival() -> Iterator[None]:
    global _latest
    with _joining:
        before, _latest = _latest, (own := _Turn())
    if before:
        before.started.wait()
        before.finished.wait(PATIENCE)
    own.started.set()
    try:
        yield
    finally:
        own.finished.set()


def _count_long_tasks(change: int) -> None:
    global _long_tasks
    with _joining:
        _long_tasks += change
        sys.setswitchinterval(SHORT_SLICE if _long_tasks else USUAL_SLICE)


@contextmanager
def giving_way() -> Iterator[None]:
    """For long work, beside which lessons must stay quick. At other times short slices would only slow them."""
    _count_long_tasks(+1)
    try:
        yield
    finally:
        _count_long_tasks(-1)


def wait_for_lull() -> None:
    """Returns once nobody has been running a page for a while."""
    while True:
        seen = _latest
        time.sleep(SECONDS_OF_A_LULL)
        if _latest is seen and (not seen or seen.finished.is_set()):
            return
