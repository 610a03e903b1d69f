"""Heavy work. One job runs at a time and a few may wait, so that everyone else's lessons stay quick."""

import threading
import time
from collections import deque
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import streamlit as st

from metrics_core.support.messages import InputError
from metrics_core.support.progress import Progress
from metrics_ui.i18n import t
from metrics_ui.web.shell import drafts
from metrics_ui.web.shell.session import Slot

MAX_WAITING = 8
SECONDS_BETWEEN_REPORTS = 0.2

T = TypeVar("T")

_queue: deque[object] = deque()
_changed = threading.Condition()


@contextmanager
def turn(report_place: Callable[[int], object]) -> Iterator[None]:
    """Waits until every earlier job is done, reporting how many are ahead."""
    ticket = object()
    with _changed:
        if len(_queue) > MAX_WAITING:
            raise InputError("queue_full", waiting=MAX_WAITING)
        _queue.append(ticket)
    try:
        while True:
            with _changed:
                if _changed.wait_for(lambda: _queue[0] is ticket, SECONDS_BETWEEN_REPORTS):
                    break
                ahead = _queue.index(ticket)
            report_place(ahead)  # Streamlit stops the script here if the visitor has moved on.
        yield
    finally:
        with _changed:
            _queue.remove(ticket)
            _changed.notify_all()


def run(label: str, work: Callable[[Progress], T]) -> T:
    """Does the work in its turn, under a progress bar."""
    place, last_report = st.empty(), 0.0

    def report(share: float) -> None:
        nonlocal last_report
        if time.monotonic() - last_report > SECONDS_BETWEEN_REPORTS:
            last_report = time.monotonic()
            place.progress(min(share, 1.0), label)

    try:
        with turn(lambda ahead: place.info(t("site.queued", ahead=ahead))):
            report(0)
            return work(report)
    finally:
        place.empty()


def remembered(name: str, inputs: Hashable, label: str, work: Callable[[Progress], T], heavy: bool = True) -> T:
    """The result of the work, kept for this visitor alone until its inputs change."""
    slot: Slot[tuple[Hashable, T] | None] = Slot(f"job/{name}", lambda: None)
    if (done := slot.get()) is None or done[0] != inputs:
        if heavy:
            drafts.wait_for_pause()
        slot.set(done := None)  # The old result may be large, and goes before the new one is made.
        slot.set(done := (inputs, run(label, work) if heavy else work(lambda _: None)))
    return done[1]
