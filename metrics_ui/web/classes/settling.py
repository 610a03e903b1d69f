"""The answers that wait for the teacher, one after another."""

from collections import defaultdict

import streamlit as st

from metrics_classes.board import Board, Held
from metrics_classes.markbook import Markbook
from metrics_classes.records import MAX_ANSWER
from metrics_core.tools.homework.columns import Box
from metrics_core.tools.homework.kinds.written import WRITTEN
from metrics_ui.classes.words import who
from metrics_ui.homework import papers, wording
from metrics_ui.i18n import t, t_markdown
from metrics_ui.scenes.kit.html import el
from metrics_ui.web.classes import moving
from metrics_ui.web.shell import jobs
from metrics_ui.web.widgets import panels, show

AT_A_TIME = 8


def draw(book: Markbook, board: Board) -> None:
    if not board.held:
        st.success(t("classes.nothing_held"))
        return
    answers = [held for held in board.held if held.step in held.attempt.work.written]
    if missing := [held for held in board.held if held.step not in held.attempt.work.written]:
        with show.errors_here():
            _not_uploaded(book, missing)
    if answers:
        st.caption(t("classes.held_note", count=len(answers)))
    for held in answers[:AT_A_TIME]:
        name = (
            f"classes/held/{book.id}/{held.student.id}/{held.attempt.work.question}/{held.attempt.number}/{held.step}"
        )
        with st.form(name, enter_to_submit=held.step == WRITTEN), show.errors_here():
            _card(book, board, held, name)


def _not_uploaded(book: Markbook, missing: list[Held]) -> None:
    """Steps for which an upload had no column. They are the same for the whole class, so one button settles them."""
    blanks = defaultdict[str, dict[Box, str]](dict)
    for held in missing:
        blanks[held.student.id][held.attempt.work.question, held.step] = ""
    columns = dict.fromkeys(f"Q{held.attempt.work.question + 1} {held.step}" for held in missing)
    st.info(t_markdown("classes.no_column", columns=", ".join(columns)))
    if st.button(t("classes.count_as_blank")):
        jobs.run(t("assignments.marking"), lambda _: book.enter(blanks))
        moving.go(t("classes.saved"))


def _card(book: Markbook, board: Board, held: Held, name: str) -> None:
    work, step = held.attempt.work, held.step
    item = board.homework.items[work.question]
    question = item.variants[work.variant]
    asked, answered = st.columns(2)
    with asked:
        panels.html(
            el("p", el("strong", f"Q{work.question + 1} · {who(held.student)}")), papers.statement(item, question)
        )
    with answered:
        expected = t("classes.expected_is", value=wording.expected(question.sheet.expected(step)))
        panels.html(
            el("small", wording.step_name(question.sheet.steps[step])) if step != WRITTEN else None,
            el("blockquote", work.written[step], dir="auto"),
            el("small", expected) if step != WRITTEN else None,
        )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        comment = comment_box(name)
        if step == WRITTEN:
            share = share_box(name, item.points, None)
            is_pressed = st.form_submit_button(t("classes.save"), type="primary")
        else:
            share = float(st.form_submit_button(t("classes.accept"), icon=":material/check:", type="primary"))
            is_pressed = st.form_submit_button(t("classes.reject"), icon=":material/close:") or bool(share)
    if is_pressed and share is None:
        st.error(t("classes.give_points"))
    elif is_pressed:
        book.settle(held.student.id, held.attempt, step, share, comment)
        moving.go()


def comment_box(name: str, comment: str = "") -> str:
    """What is typed outlasts a database that has stopped, and with it the page."""
    label = t("classes.comment")
    return st.text_input(label, comment, MAX_ANSWER, f"{name}/comment", autocomplete="off", persist_state="session")


def share_box(name: str, points: float, share: float | None) -> float | None:
    """The teacher types points, and a share is stored, which outlasts a change to the question's points."""
    st.session_state.setdefault(key := f"{name}/points/{points}", share and share * points)
    label = t("classes.points_of", points=f"{points:g}")
    typed = st.number_input(label, 0.0, float(points), None, 0.5, "%g", key, width=150, persist_state="session")
    return typed and typed / points
