"""A page's own script, between the title and the questions.

A whole run draws it inside the frame (layout.py). On a lesson it is a fragment, so an edit runs it again alone, and the
frame stays as it was drawn. If the frame might then be out of date, the edit calls for a whole run after all.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from metrics_ui.course import EXPLORED
from metrics_ui.i18n import language
from metrics_ui.web.shell import drafts, edits, kept, page, turns, view
from metrics_ui.web.widgets import show

SHARE_PANEL, PYTHON_PANEL, SITE_SCRIPT = "share", "python", "site"
"""The keys of the frame's widgets that an edit must look at."""


class _Outline(NamedTuple):
    """What decides the parts that the frame draws below a page."""

    is_explained: bool
    has_challenge: bool
    has_python: bool


def _outline(drawn: page.Page) -> _Outline:
    return _Outline(drawn.is_explained, bool(drawn.judge), bool(drawn.python))


def _frame_follows_every_edit() -> bool:
    """An open panel shows the page's link or code, and an attempt at the challenge may be judged by its settings."""
    state = st.session_state
    return bool(state.get(SHARE_PANEL) or state.get(PYTHON_PANEL) or view.current().peek("attempt"))


def is_typing(lesson: str) -> bool:
    """Arriving at a view ends the typing, though Back leaves the caret in its field."""
    is_reported = bool(st.session_state.get(SITE_SCRIPT, {}).get("typing"))
    return is_reported and lesson in EXPLORED and view.current().stays_on(lesson)


def keep_in_browser(unseen: DeltaGenerator, only_new: bool = False) -> None:
    view.current().save(kept.in_tab())
    with unseen:
        kept.send(only_new)


@dataclass
class Middle:
    """Each whole run makes one, and Streamlit holds on to it for the edits that follow."""

    lesson: str
    run_page: Callable[[], None]
    lang: str = field(default_factory=language.get)
    _frame_fits: _Outline | None = None
    """Only the outline: the page's scene would be held for as long as the visitor stayed."""
    _may_run_alone: bool = False

    def draw(self) -> page.Page:
        run = st.fragment(self._run) if self.lesson in EXPLORED else self._run
        self._frame_fits = _outline(drawn := run())
        return drawn

    def let_edits_run_alone(self) -> None:
        """Once the frame is complete, and holds no notice that an edit should take away."""
        self._may_run_alone = not _frame_follows_every_edit()

    def _run(self) -> page.Page:
        if page.is_being_drawn():  # By the frame, so this is a whole run.
            return self._draw_page()[0]
        with turns.in_order_of_arrival():
            return self._run_alone()

    def _draw_page(self) -> tuple[page.Page, DeltaGenerator]:
        """With its own unseen container, since the frame's is not drawn for an edit."""
        with page.drawing() as drawn:
            unseen = st.container(key="unseen-edits")
            keep_in_browser(unseen)  # The page may take long, and be reloaded meanwhile.
            with show.errors_here():
                self.run_page()
        return drawn, unseen

    def _run_alone(self) -> page.Page:
        """The steps of layout.py, less its drawing. `st.rerun` leaves them for a whole run."""
        current = view.current()
        language.set(self.lang)
        edits.take()
        edits.take_return(current.is_explained)
        is_in_another_language = current.peek("lang") not in (None, self.lang)
        if not self._may_run_alone or _frame_follows_every_edit() or is_in_another_language:
            st.rerun()
        drafts.begin(is_typing(self.lesson))
        current.open(self.lesson, usual=())
        current.get("lang")  # Keeps it in the link, as drawing the language buttons would.
        drawn, unseen = self._draw_page()
        if _outline(drawn) != self._frame_fits:
            st.rerun()
        if not current.publish():  # The frame has to say that it is too long for a link.
            st.rerun()
        drafts.end()
        keep_in_browser(unseen, only_new=True)
        return drawn
