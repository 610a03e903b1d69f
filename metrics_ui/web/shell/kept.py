"""What stays in the visitor's browser, and so outlives a reload or a restart of the server.

`in_tab()` and `lasting()` are plain dictionaries of strings. The browser is sent only the keys that changed, so give
each fact a key of its own, and two tabs will not undo each other. What comes back is input: check it like any other.
"""

import contextlib
import json
import time
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import streamlit as st
from pydantic import TypeAdapter, ValidationError

from metrics_ui.web.shell import components
from metrics_ui.web.shell.session import Slot

Store = Literal["sessionStorage", "localStorage"]
Stores = dict[Store, dict[str, str]]

SECONDS_OF_REPEATING = 10
"""A browser may skip a run that the next one overtakes, so each change is sent more than once."""


class Change(NamedTuple):
    made_at: float
    store: Store
    key: str
    value: str | None


@dataclass
class Browser:
    stores: Stores = field(default_factory=dict)
    as_sent: Stores = field(default_factory=dict)
    recent: dict[tuple[Store, str], Change] = field(default_factory=dict)
    clock: float = 0
    """It always moves on, even where the system's ticks slowly, since the browser keeps only the later change."""

    def receive(self, stores: Stores) -> None:
        for store, values in stores.items():
            self.stores[store], self.as_sent[store] = dict(values), dict(values)

    def changes(self) -> list[Change]:
        self.clock = now = max(time.time(), self.clock + 1e-3)
        self.recent = {at: old for at, old in self.recent.items() if now - old.made_at < SECONDS_OF_REPEATING}
        for store, values in self.stores.items():
            for key, _ in values.items() ^ self.as_sent[store].items():
                self.recent[store, key] = Change(now, store, key, values.get(key))
            self.as_sent[store] = dict(values)
        return list(self.recent.values())


BROWSER = Slot("browser", Browser)
_REPORT = TypeAdapter(Stores)


def in_tab() -> dict[str, str]:
    """This tab's own, until it is closed."""
    return BROWSER.get().stores["sessionStorage"]


def lasting() -> dict[str, str]:
    """Shared by the visitor's tabs, until they clear their browser's data."""
    return BROWSER.get().stores["localStorage"]


def _receive() -> None:
    with contextlib.suppress(ValidationError):
        BROWSER.get().receive(_REPORT.validate_python(st.session_state["kept"]["stores"]))


def is_known() -> bool:
    """False on a session's first run."""
    return "sessionStorage" in BROWSER.get().stores


def fetch() -> None:
    """Asks the browser, if it has not yet answered. Its answer starts the next run."""
    components.mount("keeper", {"question": None if is_known() else time.time()}, key="kept", on_stores_change=_receive)


def send(only_new: bool = False) -> None:
    """As text, which keeper.js reads the moment that it is drawn. A component would run only after the page is seen."""
    browser = BROWSER.get()
    if changes := [change for change in browser.changes() if not only_new or change.made_at == browser.clock]:
        st.text(json.dumps(changes))
