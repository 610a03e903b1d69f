"""Everyone's marks, and one student's work with the means to override it."""

import streamlit as st

from metrics_classes.board import Board
from metrics_classes.markbook import Markbook
from metrics_classes.records import on_the_clock
from metrics_classes.results import Attempt, Result
from metrics_core.tools.homework.assignments import Item
from metrics_ui import costs
from metrics_ui.classes import gradebooks
from metrics_ui.classes.words import moment
from metrics_ui.homework import papers, wording
from metrics_ui.i18n import t
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.web.classes import due_fields, homework_list, moving, picking, settling
from metrics_ui.web.widgets import panels, show


def draw(book: Markbook, board: Board) -> None:
    results = {result.student: result for result in board.results}
    table, downloads, below = st.container(), st.container(), st.container()
    with table:
        chosen = picking.student(f"marks/{book.id}", list(results), gradebooks.columns(board), below)
    with downloads:
        homework_list.gradebook_downloads(lambda: [book.board()], costs.of_class(len(results)))
    if not chosen:
        return
    with show.errors_here():
        _standing(book, board, results[chosen])
    for number in range(len(board.homework.items)):
        _question(book, board, results[chosen], number)


def _standing(book: Markbook, board: Board, result: Result) -> None:
    homework, student = board.homework, result.student
    if result.receipts:
        last = result.receipts[-1]
        st.caption(t("classes.receipt", code=last.code or t("classes.on_paper"), time=moment(last.at, homework.zone)))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if homework.due:
            own, name = result.extension and homework.local(result.extension), f"classes/due/{book.id}/{student.id}"
            due = due_fields.boxes(
                t("classes.extension"), name, own and own.date(), (own or homework.local(homework.due)).time()
            )
            if st.button(t("classes.extend")):
                book.extend(student.id, due and on_the_clock(due, homework.zone))
                moving.go(t("classes.saved"))
        show.download(
            t("classes.their_paper"), lambda: papers.worksheet(board.assignment, student.number), "paper.html"
        )


def _question(book: Markbook, board: Board, result: Result, number: int) -> None:
    item, mark = board.homework.items[number], result.marks[number]
    variant = mark.best.work.variant if mark.best else board.homework.variant(result.student.place, number)
    name = f"classes/override/{book.id}/{result.student.id}/{number}"
    with st.form(name), show.errors_here():
        asked, answered = st.columns(2)
        with asked:
            tries = el("small", " ", t("classes.attempts", count=len(mark.attempts))) if mark.attempts[1:] else None
            heading = el("p", el("strong", f"Q{number + 1} · {round(mark.points, 2):g} / {item.points:g}"), tries)
            panels.html(heading, papers.statement(item, item.variants[variant]))
        with answered:
            panels.html(_answers(item, mark.best) if mark.best else el("small", t("classes.no_answer")))
        with st.container(horizontal=True, vertical_alignment="bottom"):
            comment = settling.comment_box(name, mark.override.comment if mark.override else "")
            share = settling.share_box(name, item.points, mark.override and mark.override.share)
            is_asked = st.form_submit_button(t("classes.override"), help=t("classes.override_help"))
        if is_asked:
            book.override(result.student.id, number, share, comment)
            moving.go(t("classes.saved"))


def _answers(item: Item, attempt: Attempt) -> Node:
    work = attempt.work
    sheet = item.variants[work.variant].sheet
    rows = []
    for step, verdict in attempt.verdicts.items():
        notes = [wording.cause_name(work.causes[step])] if step in work.causes else []
        if verdict != "right" and (expected := wording.expected(sheet.expected(step))):
            notes.append(t("classes.expected_is", value=expected))
        said = t(f"classes.verdict_{verdict}")
        if decision := attempt.settled.get(step):
            said = t("classes.you_gave", percent=round(100 * decision.share)) if decision.share is not None else said
            notes.append(decision.comment)
        cells = el("th", wording.step_name(sheet.steps[step])), el("td", work.written.get(step, ""), dir="auto")
        rows.append(el("tr", cells, el(f"td.{verdict}", said, el("small", [f"\n{note}" for note in notes if note]))))
    return el("table", rows)
