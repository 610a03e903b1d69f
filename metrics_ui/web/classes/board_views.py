"""The board: who has handed in, how each question went, and the commonest mistakes."""

import streamlit as st

from metrics_classes.board import Board
from metrics_classes.markbook import Markbook
from metrics_ui.classes import bars
from metrics_ui.classes.words import who
from metrics_ui.homework import wording
from metrics_ui.homework.presentation import place_of
from metrics_ui.i18n import t
from metrics_ui.scenes.kit.html import el
from metrics_ui.web.classes import moving
from metrics_ui.web.shell import navigation
from metrics_ui.web.widgets import panels, show

MOST_NAMES = 60


def draw(_: Markbook, board: Board) -> None:
    done = board.handed_in
    mean = f"{sum(result.total for result in done) / len(done):.1f} / {board.homework.points:g}" if done else "–"
    show.figures(
        [
            (t("classes.handed_in"), f"{len(done)} / {len(board.results)}"),
            (t("classes.late"), str(sum(result.is_late for result in done))),
            (t("classes.mean"), mean),
            (t("classes.tab_settle"), str(len(board.held))),
        ]
    )
    if board.held:
        moving.button(t("classes.settle_them", count=len(board.held)), "rule", kind="primary", tab="settle")
    left, right = st.columns([3, 2], gap="large")
    with left:
        st.header(t("classes.by_question"), anchor=False)
        panels.html(bars.questions(board) if done else el("small", t("classes.nothing_yet")))
    with right:
        if board.mistakes:
            st.header(t("assignments.commonest"), anchor=False)
            panels.html(bars.mistakes(board))
        lesson_link(board)
        if waiting := [who(result.student) for result in board.results if not result.receipts]:
            st.header(t("classes.not_yet", count=len(waiting)), anchor=False)
            panels.html(el("small", ", ".join(waiting[:MOST_NAMES]), " …" * (len(waiting) > MOST_NAMES)))
        if board.resemblances:
            _resemblances(board)


def lesson_link(board: Board) -> None:
    if not (mistake := board.to_explain):
        return
    place = place_of(board.homework.items[mistake.work.question].variants[mistake.work.variant], mistake.step)
    name = wording.cause_name(mistake.cause) if mistake.cause else f"Q{mistake.work.question + 1}"
    label = t("classes.open_lesson", mistake=name)
    navigation.link_to(place.lesson, label, place.link, icon=":material/play_circle:")


def _resemblances(board: Board) -> None:
    with st.expander(t("classes.resemblances", count=len(board.resemblances)), icon=":material/flag:"):
        st.caption(t("classes.resemblances_note"))
        columns = {
            t("classes.student"): [who(found.student) for found in board.resemblances],
            "#": [f"Q{found.question + 1}" for found in board.resemblances],
            t("classes.dealt_to"): [", ".join(map(who, found.others[:5])) for found in board.resemblances],
        }
        st.dataframe(columns, hide_index=True)
