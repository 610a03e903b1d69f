"""Tells what the learner changed from what a browser that is behind merely repeats.

Every request carries every widget's value. Streamlit drops a widget's callback if the next request interrupts it, so
each run compares those values with the ones that the widgets were given.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from metrics_ui.web.shell.session import Slot

_NOTHING = object()


@dataclass
class _Widget:
    given: object
    replaced: object
    """What it held before the page gave it another value. The browser may not have heard of that yet."""
    enter: Callable[[Any], None]


_WIDGETS: Slot[dict[str, _Widget]] = Slot("widgets", dict)


def give(name: str, value: object, enter: Callable[[Any], None]) -> None:
    """Sets the value of the widget with this key, and says what to do with an edit of it."""
    held = st.session_state.get(name, _NOTHING)
    if held != value:
        st.session_state[name] = value
    _WIDGETS.get()[name] = _Widget(value, _NOTHING if held == value else held, enter)


def take() -> None:
    held = {name: st.session_state.get(name, widget.given) for name, widget in _WIDGETS.get().items()}
    changed = {name: widget for name, widget in _WIDGETS.get().items() if held[name] != widget.given}
    # A request brings one edit. Beside it, a widget that is back at its replaced value was not touched.
    edited = {name: widget for name, widget in changed.items() if held[name] != widget.replaced} or changed
    for name in changed.keys() - edited.keys():
        changed[name].given = held[name]
    for name, widget in edited.items():
        if widget.given != held[name]:  # Entering one edit may have taken the others.
            widget.given = held[name]
            widget.enter(held[name])


def forget() -> None:
    """On arriving at a view, which owes nothing to the widgets of the one before."""
    _WIDGETS.get().clear()
