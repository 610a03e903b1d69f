"""One piece of homework: where it stands, what to do next, and its four tabs."""

import streamlit as st

from metrics_classes.board import Board
from metrics_classes.markbook import Markbook
from metrics_ui.classes.words import handed_out, status
from metrics_ui.i18n import t, t_markdown
from metrics_ui.scenes.kit.html import el
from metrics_ui.web.classes import board_views, entrance, marks, moving, on_paper, settling
from metrics_ui.web.shell import jobs, view
from metrics_ui.web.widgets import fields, panels, show

TABS = {"board": board_views.draw, "settle": settling.draw, "marks": marks.draw, "paper": on_paper.draw}


def draw(book: Markbook, class_name: str) -> None:
    top = st.container()
    if view.current().peek("tab") in (None, "board"):  # On the others, the teacher may be typing.
        moving.follow(book.classroom)
    board = book.board()
    with top:
        with st.container(horizontal=True, vertical_alignment="center"):
            moving.button(t("classes.back"), "arrow_back", kind="tertiary", work=None, section=None)
            panels.html(el("p.title", board.homework.title), el("small", f"{class_name} · {status(board.homework)}"))
            with st.container(horizontal=True, width="content"), show.errors_here():
                _actions(book, board)
        tab = fields.choice(
            "tab",
            t("classes.section"),
            list(TABS),
            "board",
            lambda name: t(f"classes.tab_{name}"),
            buttons=True,
            label_visibility="collapsed",
        )
    with st.container(key=f"tab-{tab}"):
        TABS[tab](book, board)


def _actions(book: Markbook, board: Board) -> None:
    homework = board.homework
    if not homework.opened_at:
        if st.button(t("classes.hand_out"), icon=":material/send:", type="primary"):
            book.hand_out()
            moving.go(handed_out(homework))
    elif not homework.gives_feedback:
        missing = len(board.results) - len(board.handed_in)
        warning = t("classes.release_warning", missing=missing, held=len(board.held))
        if entrance.confirmed(t("classes.release"), "assignment_return", warning, "release"):
            book.release()
            moving.go(t("classes.released"))
    elif not homework.released_at:
        warning = t("classes.release_answers_warning")
        if entrance.confirmed(t("classes.release_answers"), "assignment_return", warning, "release"):
            book.release()
            moving.go(t("classes.released"))
    moving.button(t("classes.projector"), "present_to_all", screen="projector", results=None)
    moving.button(t("assignments.edit"), "edit", screen="plan")
    with st.container(width="content"):
        more = ["mark_again", *["take_back"] * bool(homework.released_at), *["withdraw"] * bool(homework.opened_at)]
        match st.menu_button(
            t("classes.more"), more, format_func={name: t(f"classes.{name}") for name in more}.__getitem__
        ):
            case "mark_again":
                changed = jobs.run(t("assignments.marking"), lambda _: book.mark_again())
                moving.go(t("classes.marked_again", count=changed))
            case "take_back":
                book.release(False)
                moving.go(t("classes.saved"))
            case "withdraw":
                book.hand_out(False)
                moving.go(t("classes.saved"))
    warning = t_markdown("classes.delete_homework_warning", name=homework.title, count=len(board.handed_in))
    if not homework.opened_at and entrance.confirmed(t("classes.delete"), "delete_forever", warning, book.id):
        book.delete()
        moving.go(t("classes.deleted"), work=None)
