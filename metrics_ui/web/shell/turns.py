"""Runs take turns. Python runs one thread at a time, so thirty that share it would all finish last."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

PATIENCE = 0.05
"""Seconds. A run that takes longer no longer holds up the next."""
SECONDS_OF_A_LULL = 2


@dataclass(frozen=True)
class _Turn:
    started: threading.Event = field(default_factory=threading.Event)
    finished: threading.Event = field(default_factory=threading.Event)


_latest: _Turn | None = None
_joining = threading.Lock()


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


def wait_for_lull() -> None:
    """Returns once nobody has been running a page for a while."""
    while True:
        seen = _latest
        time.sleep(SECONDS_OF_A_LULL)
        if _latest is seen and (not seen or seen.finished.is_set()):
            return
