"""A class's homework at a glance, and its gradebook."""

from collections.abc import Callable

import streamlit as st

from metrics_classes.board import Board
from metrics_classes.classroom import Classroom
from metrics_classes.markbook import Markbook
from metrics_ui import costs
from metrics_ui.classes import gradebooks
from metrics_ui.classes.words import status
from metrics_ui.i18n import t
from metrics_ui.scenes.kit.html import el
from metrics_ui.web.classes import moving
from metrics_ui.web.widgets import panels, show


def draw(room: Classroom) -> None:
    moving.follow(room)
    pieces, size = room.homework(), len(room.students())
    moving.button(t("classes.new_homework"), "add", kind="primary", screen="plan", work=None)
    if not pieces:
        st.caption(t("classes.no_homework"))
    for piece in pieces:
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            panels.html(el("p.title", piece.title), el("small", status(piece)))
            st.markdown(t("classes.handed_in_of", count=piece.handed_in, size=size), width="content")
            moving.button(t("classes.open"), "arrow_forward", key=f"classes/open/{piece.id}", work=piece.id, tab=None)

    def boards() -> list[Board]:
        return [Markbook(room, piece.id).board() for piece in reversed(pieces) if piece.opened_at or piece.handed_in]

    if any(piece.opened_at or piece.handed_in for piece in pieces):
        st.header(t("classes.gradebook"), anchor=False)
        gradebook_downloads(boards, costs.of_class(size, len(pieces)))


def gradebook_downloads(boards: Callable[[], list[Board]], cost: costs.Cost) -> None:
    with st.container(horizontal=True):
        show.download(
            t("assignments.gradebook", kind="XLSX"), lambda: gradebooks.xlsx(boards()), "gradebook.xlsx", cost
        )
        show.download(t("classes.csv_for", system="Moodle"), lambda: gradebooks.moodle(boards()), "moodle.csv", cost)
        show.download(t("classes.csv_for", system="Canvas"), lambda: gradebooks.canvas(boards()), "canvas.csv", cost)
