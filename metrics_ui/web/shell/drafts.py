"""A draft is a text that is still being typed. While a lesson cannot use it, the lesson keeps its last result.

A run that a draft would make fail, or make start heavy work, starts over with the values of the last good run, and
assets/site/typing.js says why beside the field. When the browser reports that the typing is over, the text counts.
"""

from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st

from metrics_core.support.messages import InputError
from metrics_ui.i18n import t, worded
from metrics_ui.web.shell.session import Slot

T = TypeVar("T")


@dataclass
class _Drafts:
    is_typing: bool = False
    """As the browser last said."""
    is_fresh: bool = False
    """Whether a field that follows typing has been edited since the last whole run."""
    hold: dict[str, object] | None = None
    """What the browser is told while the last result stands: a note, and whether a pause in the typing ends that."""
    good: dict[str, Any] | None = None
    """The fields' values in the last whole run, unless it refused something."""
    used: dict[str, Any] | None = field(default_factory=dict)
    """The same, of this run so far."""


_DRAFTS = Slot("drafts", _Drafts)


def begin(is_typing: bool) -> dict[str, object] | None:
    """Starts a run. Returns the hold, if there is one."""
    drafts = _DRAFTS.get()
    drafts.is_typing, drafts.used = is_typing, {}
    if not is_typing:
        drafts.hold = None
    return drafts.hold


def end() -> None:
    drafts = _DRAFTS.get()
    drafts.good, drafts.is_fresh = drafts.used, False


def edited(is_live: bool) -> None:
    drafts = _DRAFTS.get()
    drafts.hold, drafts.is_fresh = None, is_live


def forget() -> None:
    """There is no result to keep, as on arriving at a view."""
    drafts = _DRAFTS.get()
    drafts.hold = drafts.good = None


def usable(key: str, value: T) -> T:
    """The value that the page is to work with, of a field that shows this one."""
    drafts = _DRAFTS.get()
    if drafts.hold and drafts.good:
        value = drafts.good.get(key, value)
    if drafts.used is not None:
        drafts.used[key] = value
    return value


def excuse(error: InputError) -> None:
    """Returns only if the error is to be shown."""
    _hold(t("site.draft_refused", problem=worded(error)), until_pause=False)
    _DRAFTS.get().used = None


def wait_for_pause() -> None:
    """Returns only if heavy work may start."""
    _hold(t("site.draft_waits"), until_pause=True)
    if not _DRAFTS.get().hold:
        forget()  # The last result makes way for the new one.


def _hold(note: str, until_pause: bool) -> None:
    drafts = _DRAFTS.get()
    if drafts.is_typing and drafts.is_fresh and drafts.good and not drafts.hold:
        drafts.hold = {"note": note, "untilPause": until_pause}
        st.rerun()
