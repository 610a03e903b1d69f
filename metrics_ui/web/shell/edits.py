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
    """Enters each new value. A widget that is back at its replaced value waits for `take_return`."""
    for widget, held in _changed():
        if held != widget.replaced and held != widget.given:  # Entering one edit may have taken the others.
            widget.given = held
            widget.enter(held)


def take_return(is_explained: bool) -> None:
    """A request has one cause. So a return to a replaced value is an edit only if nothing else explains the request."""
    returned = _changed()
    for widget, held in returned:
        widget.given = held
        if len(returned) == 1 and not is_explained:
            widget.enter(held)


def _changed() -> list[tuple[_Widget, object]]:
    holding = [(widget, st.session_state.get(name, widget.given)) for name, widget in _WIDGETS.get().items()]
    return [(widget, held) for widget, held in holding if held != widget.given]


def forget() -> None:
    """On arriving at a view, which owes nothing to the widgets of the one before."""
    _WIDGETS.get().clear()
