"""Work by its cost: what is light is done at once, what is heavy waits its turn, and what is too heavy is refused.

One heavy job runs at a time and a few may wait, so that everyone else's lessons stay quick.
"""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

import streamlit as st

from metrics_core.support.messages import InputError
from metrics_core.support.progress import Progress
from metrics_ui.costs import HEAVY, Cost
from metrics_ui.i18n import t
from metrics_ui.web.shell import drafts, memory, turns

LIGHT_SECONDS, LONG_SECONDS, MOST_SECONDS = 0.3, 10, 300
"""A long job lets shorter ones pass it."""
MOST_OVERRUN = 2
"""A job that was counted too low is stopped at this many times the limit."""
MAX_WAITING = 8
SECONDS_BETWEEN_REPORTS = 0.2

T = TypeVar("T")


@dataclass(eq=False)
class _Ticket:
    is_long: bool = False


_queue: list[_Ticket] = []
_changed = threading.Condition()


def is_heavy(cost: Cost) -> bool:
    return cost.seconds > LIGHT_SECONDS


def refuse_too_long(cost: Cost) -> None:
    if cost.seconds > MOST_SECONDS:
        raise InputError(cost.refusal, times=cost.seconds / MOST_SECONDS)


@contextmanager
def turn(report_place: Callable[[int], object]) -> Iterator[Callable[[], None]]:
    """Waits until every earlier job is done, reporting how many are ahead. A long job calls what this yields."""
    ticket = _Ticket()

    def wait() -> None:
        while True:
            with _changed:
                if _changed.wait_for(lambda: _queue[0] is ticket, SECONDS_BETWEEN_REPORTS):
                    return
                ahead = _queue.index(ticket)
            report_place(ahead)  # Streamlit stops the script here if the visitor has moved on.

    def let_others_pass() -> None:
        with _changed:
            ticket.is_long = True
            _queue.sort(key=lambda waiting: waiting.is_long)
            _changed.notify_all()
        wait()

    with _changed:
        if len(_queue) > MAX_WAITING:
            raise InputError("queue_full", waiting=MAX_WAITING)
        _queue.append(ticket)
    try:
        wait()
        with turns.giving_way():
            yield let_others_pass
    finally:
        with _changed:
            _queue.remove(ticket)
            _changed.notify_all()


def run(label: str, work: Callable[[Progress], T], cost: Cost = HEAVY) -> T:
    """Heavy work is done in its turn, under a progress bar."""
    refuse_too_long(cost)
    if not is_heavy(cost):
        return work(lambda _: None)
    place, started, last_report = st.empty(), time.thread_time(), 0.0

    def report(share: float) -> None:
        nonlocal last_report
        if time.monotonic() - last_report > SECONDS_BETWEEN_REPORTS:
            if (spent := time.thread_time() - started) > MOST_OVERRUN * MOST_SECONDS:
                raise InputError(cost.refusal, times=spent / max(share, 0.01) / MOST_SECONDS)
            if max(spent, cost.seconds) > LONG_SECONDS:
                let_others_pass()
            last_report = time.monotonic()
            place.progress(min(share, 1.0), label)

    try:
        with turn(lambda ahead: place.info(t("site.queued", ahead=ahead))) as let_others_pass:
            report(0)
            return work(report)
    finally:
        place.empty()


def remembered(
    name: str, inputs: Hashable, label: str, work: Callable[[Progress], T], cost: Cost | Callable[[], Cost] = HEAVY
) -> T:
    """The result of the work, kept for this visitor alone until its inputs change. Only then is its cost counted."""
    if not (result := memory.found(name, inputs)):
        cost = cost if isinstance(cost, Cost) else cost()
        refuse_too_long(cost)
        if is_heavy(cost):
            drafts.wait_for_pause()
        result = memory.reserve(name, inputs, cost)
        try:
            result.value, result.is_done = run(label, work, cost), True
        except BaseException:  # Streamlit stops a script with one of these.
            result.size = 0
            raise
    value: T = result.value
    return value
