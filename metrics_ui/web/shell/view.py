"""What the learner has entered, kept in step with the address bar. Every value is a string, as in a link."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from metrics_ui import links
from metrics_ui.web.shell.session import Slot
from metrics_ui.web.shell.undocumented import came_by_back_or_forward

SENTENCES = frozenset({"candidate", "references", "rival", "sentence"})
FOLLOWING = {*SENTENCES, "preset", "tokenizer", "lowercase", "stem", "lang"}
"""These go with the learner from lesson to lesson. Every other key belongs to one lesson."""
NOT_INPUT = {"lang", "step"}
PRIVATE = {"students"}
"""Other people's data, which no link may hold."""


@dataclass
class View:
    lesson: str = ""
    entered: dict[tuple[str, str], str] = field(default_factory=dict)
    shown: dict[str, str] = field(default_factory=dict)
    """What the page has used during this run, which is what its link must hold."""
    texts: list[str | None] = field(default_factory=list)
    """Those of this run's values that are the lesson's subject, and not its settings."""
    arrived_at_step: str = ""
    widgets: dict[str, tuple[object, Callable[[Any], None]]] = field(default_factory=dict)
    """By widget key: the value that it was given, and what enters another."""

    def _slot(self, key: str) -> tuple[str, str]:
        return ("" if key in FOLLOWING else self.lesson, key)

    def peek(self, key: str) -> str | None:
        return self.entered.get(self._slot(key))

    def get(self, key: str) -> str | None:
        """The entered value, which the link will then hold."""
        if (value := self.peek(key)) is not None:
            self.shown[key] = value
        return value

    def enter(self, /, **values: str | None) -> None:
        """None forgets a value."""
        if "candidate" in values:
            values.setdefault("sentence", None)  # The lessons on one sentence take up the new candidate.
        for key, value in values.items():
            if value is None:
                self.entered.pop(self._slot(key), None)
            else:
                self.entered[self._slot(key)] = value

    def clear_lesson(self, keep: frozenset[str] = frozenset()) -> None:
        kept = {"lang", *PRIVATE, *keep}
        gone = [slot for slot in self.entered if slot[0] in ("", self.lesson) and slot[1] not in kept]
        for slot in gone:
            del self.entered[slot]

    def take_edits(self) -> None:
        """Streamlit drops a widget's callback if the next request interrupts it, so each run looks again."""
        for name, (given, enter) in list(self.widgets.items()):
            if (held := st.session_state.get(name, given)) != given:
                enter(held)
                self.widgets[name] = (held, enter)

    def comes_by_address(self) -> bool:
        """On a first visit, or with Back or Forward."""
        return not self.lesson or came_by_back_or_forward()

    def open(self, lesson: str) -> None:
        """Starts a run. Only an arrival reads the address: on other runs the browser's may be an edit behind."""
        query = st.query_params.to_dict()
        step = query.pop("step", "")
        stays = lesson == self.lesson
        arriving = not stays or self.comes_by_address()
        self.lesson, self.shown, self.texts = lesson, {}, []
        self.arrived_at_step = step if arriving else ""
        if arriving:
            self.widgets = {}
            values = links.from_query(query)
            if stays or values.keys() - NOT_INPUT:
                self.clear_lesson(keep=frozenset() if values.keys() & SENTENCES else SENTENCES)
            self.enter(**values)

    def publish(self) -> bool:
        """Ends a run by writing the address. False if the view is too large for a link."""
        query = links.to_query({key: value for key, value in self.shown.items() if key not in PRIVATE})
        written = {key: self.shown[key] for key in NOT_INPUT & self.shown.keys()} if query is None else query
        in_address = st.query_params.to_dict()
        step = {"step": in_address.pop("step")} if "step" in in_address else {}
        if in_address != written:
            st.query_params.from_dict(written | step)
        return query is not None


_VIEW = Slot("view", View)


def current() -> View:
    return _VIEW.get()
