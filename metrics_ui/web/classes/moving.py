"""Moving between the screens. The address says which is open, by IDs that open nothing without a key."""

from contextlib import suppress
from typing import NoReturn

import streamlit as st

from metrics_classes.classroom import Classroom
from metrics_core.support.messages import InputError
from metrics_ui.web.shell import view
from metrics_ui.web.shell.session import Slot

SECONDS_BETWEEN_LOOKS = 3
_NEWS = Slot("classes/news", str)


def go(news: str = "", /, **where: str | None) -> NoReturn:
    """Draws the page anew, after something has been done. The news is Markdown."""
    view.current().enter(**where)
    _NEWS.set(news)
    st.rerun()


def button(label: str, icon: str, /, kind: str = "secondary", key: str | None = None, **where: str | None) -> None:
    st.button(label, key, icon=f":material/{icon}:", type=kind, on_click=view.current().enter, kwargs=where)  # type: ignore[arg-type]


def tell_the_news() -> None:
    if news := _NEWS.get():
        _NEWS.set("")
        st.toast(news)


def follow(room: Classroom) -> None:
    """Draws the page again whenever a student joins or hands in. Call it before reading what it is to show."""
    seen = room.pulse()

    @st.fragment(run_every=SECONDS_BETWEEN_LOOKS)
    def look() -> None:
        with suppress(InputError):  # What is on show stays until the database is back.
            if room.pulse() != seen:
                st.rerun()

    with st.container(key="following"):
        look()
