"""For the lecture's screen: the join code, the count and the results, with no name and no key."""

import streamlit as st

from metrics_classes.board import Board
from metrics_classes.classroom import Classroom
from metrics_classes.markbook import Markbook
from metrics_ui.classes import bars
from metrics_ui.classes.invitations import qr_code
from metrics_ui.classes.key_links import link_for
from metrics_ui.i18n import t
from metrics_ui.scenes.kit.html import el
from metrics_ui.web.classes import board_views, moving, roster
from metrics_ui.web.shell import site
from metrics_ui.web.widgets import fields, panels


def draw(room: Classroom, book: Markbook | None) -> None:
    moving.follow(room)
    code, board = room.join_code(), book and book.board()
    with st.container(horizontal=True, vertical_alignment="center"):
        moving.button(t("classes.leave_projector"), "arrow_back", kind="tertiary", screen=None)
        if st.button(t("classes.close_joining" if code else "classes.show_code"), icon=":material/qr_code_2:"):
            room.close_joining() if code else room.open_joining()
            moving.go()
        # Off at first: the bars would tell those who are still working.
        shows_results = bool(board) and fields.flag("results", t("classes.show_results"), False)
    if board and shows_results:
        _results(board)
        return
    left, right = st.columns([3, 2], vertical_alignment="center")
    students = room.students()
    count = len(board.handed_in) if board else sum(student.is_claimed for student in students)
    tally = [el("p.huge", f"{count} / {len(students)}"), el("p", t("classes.handed_in" if board else "classes.joined"))]
    address = f"{site.address()}/homework"
    way_in = [el("p", t("classes.go_to")), el("p", el("strong", address)), el("p.huge", code)] if code else None
    with left:
        panels.html(el("p.huge", board.homework.title) if board else None, way_in, tally, look="projected")
    with right:
        st.image(qr_code(link_for(site.address(), "join", code) if code else address), t("classes.scan"), width=420)
    if code:
        st.caption(t("classes.code_note"))
    roster.warn_if_unreachable()


def _results(board: Board) -> None:
    tally = t("classes.handed_in_of", count=len(board.handed_in), size=len(board.results))
    panels.html(el("p", el("strong", board.homework.title), " ", el("small", tally)), look="projected")
    left, right = st.columns(2, gap="large")
    with left:
        panels.html(bars.questions(board), look="projected")
    with right:
        if board.mistakes:
            panels.html(el("p", el("strong", t("assignments.commonest"))), bars.mistakes(board), look="projected")
        board_views.lesson_link(board)
