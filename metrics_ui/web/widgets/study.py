"""The parts of a lesson that are read and answered: the explanation, the questions and the challenge."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import streamlit as st

from metrics_ui.course import TAUGHT
from metrics_ui.i18n import language, t
from metrics_ui.study import prose, quiz
from metrics_ui.study.progress import Progress
from metrics_ui.web.shell import components, kept, page, view
from metrics_ui.web.widgets import fields, show

MAX_ATTEMPT_CHARACTERS = 500


def progress() -> Progress:
    return Progress(kept.lasting())


def _read(name: str, html: str) -> None:
    if html and page.current().recorded is None:
        components.mount("prose", {"html": html, "lang": language.get()}, key=f"{view.current().lesson}-{name}")


@contextmanager
def explanation() -> Iterator[None]:
    """Draws the explanation here. What the block draws, such as a chart, stands beside it."""
    page.current().is_explained = True
    with st.container(key="explanation"):
        _read("explanation", prose.explanation(view.current().lesson, language.get()))
        with st.container(key="beside"):
            yield


def challenge(judge: page.Judge) -> None:
    """Name it before anything that may refuse the input. The frame draws it at the lesson's end."""
    page.current().judge = judge


def ending(drawn: page.Page) -> None:
    lesson = view.current().lesson
    if lesson in TAUGHT:
        progress().visit(lesson)
    if not drawn.is_explained:
        _read("explanation", prose.explanation(lesson, language.get()))
    _read("questions", quiz.questions_html(lesson, language.get()))
    if drawn.judge:
        with st.container(key="challenge", width=704), show.errors_here():
            _challenge(drawn.judge, quiz.challenge(lesson, language.get()))


def _challenge(judge: page.Judge, givens: Mapping[str, str]) -> None:
    st.header(t("study.challenge"), anchor=False)
    st.markdown(givens["task"].format_map(givens))
    attempt = fields.text("attempt", t("study.attempt"), "", placeholder=givens["start"])
    if not attempt.strip():
        return
    fields.refuse_long(attempt, limit=MAX_ATTEMPT_CHARACTERS)
    is_met, said = judge(attempt, givens)
    if is_met:
        progress().meet_challenge(view.current().lesson)
        st.success(f"**{t('study.met')}** {said} {givens['moral']}")
    else:
        st.info(f"**{t('study.not_yet')}** {said}")
