"""A page's own script, between the title and the questions. An edit runs only this, unless it may change the frame."""

from collections.abc import Callable
from dataclasses import dataclass, field

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from metrics_ui.course import EXPLORED
from metrics_ui.i18n import language
from metrics_ui.web.shell import drafts, edits, kept, page, turns, view
from metrics_ui.web.widgets import show

SHARE, PYTHON, SITE = "share", "python", "site"
"""The keys of the frame's two panels, and of the site's script."""


def is_typing(lesson: str) -> bool:
    return lesson in EXPLORED and bool(st.session_state.get(SITE, {}).get("typing"))


def keep(unseen: DeltaGenerator, only_new: bool = False) -> None:
    view.current().save(kept.in_tab())
    with unseen:
        kept.send(only_new)


def _frame_follows_page() -> bool:
    """An open panel shows the page's link or code, and an attempt at the challenge may be judged by its settings."""
    return bool(st.session_state.get(SHARE) or st.session_state.get(PYTHON) or view.current().peek("attempt"))


def _outline(drawn: page.Page) -> tuple[bool, ...]:
    """What decides the parts that the frame draws below a page."""
    return drawn.is_explained, bool(drawn.judge), bool(drawn.python)


@dataclass
class Middle:
    lesson: str
    run_page: Callable[[], None]
    lang: str = field(default_factory=language.get)
    _drawn: page.Page | None = None
    _framed: tuple[bool, ...] | None = None
    """The outline that the frame was drawn for, unless any edit may change it."""

    def draw(self) -> page.Page:
        """In a whole run."""
        (st.fragment(self._run) if self.lesson in EXPLORED else self._run)()
        assert self._drawn
        return self._drawn

    def let_edits_run_alone(self) -> None:
        """Once the frame is complete."""
        if self._drawn and not _frame_follows_page():
            self._framed = _outline(self._drawn)

    def _run(self) -> None:
        if page.is_being_drawn():
            self._drawn, _ = self._draw_page()
        else:
            with turns.in_order_of_arrival():
                self._run_alone()

    def _draw_page(self) -> tuple[page.Page, DeltaGenerator]:
        with page.drawing() as drawn:
            keep(unseen := st.container(key="unseen-edits"))  # The page may take long, and be reloaded meanwhile.
            with show.errors_here():
                self.run_page()
        return drawn, unseen

    def _run_alone(self) -> None:
        current = view.current()
        language.set(self.lang)
        edits.take()
        edits.take_return(current.is_explained)
        if not self._framed or _frame_follows_page() or current.peek("lang") not in (None, self.lang):
            st.rerun()
        drafts.begin(is_typing(self.lesson))
        current.open(self.lesson, usual=())
        current.get("lang")
        drawn, unseen = self._draw_page()
        if _outline(drawn) != self._framed or not current.publish():
            st.rerun()
        drafts.end()
        keep(unseen, only_new=True)
