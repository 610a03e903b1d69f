"""Homework that is done on paper or in a form: its sheets, and their way into the same gradebook."""

import streamlit as st

from metrics_classes.board import Board
from metrics_classes.markbook import Markbook
from metrics_ui.classes.words import who
from metrics_ui.i18n import t, t_markdown
from metrics_ui.web.classes import moving
from metrics_ui.web.sections import assignment_views, gradebook_views
from metrics_ui.web.shell import jobs


def draw(book: Markbook, board: Board) -> None:
    st.header(t("classes.print"), anchor=False)
    with st.container(horizontal=True):
        assignment_views.downloads(board.assignment)
    st.caption(t("classes.print_note"))

    st.header(t("classes.upload_answers"), anchor=False)
    results = {result.student.number: result for result in board.results}
    identity = book.id, board.homework.edition, tuple(result.student for result in board.results)
    if not (graded := gradebook_views.graded_upload(f"answers/{book.id}", board.assignment, identity)):
        return
    gradebook_views.tally_and_flags(graded)
    # The class list comes first. Whoever follows matched nobody on it, even if they typed an ID that is there.
    theirs = [(results[entry.student.id], entry.script) for entry in graded.entries[: len(results)] if entry.script]
    if online := [who(result.student) for result, _ in theirs if result.is_online]:
        st.info(t_markdown("classes.kept_online", names=", ".join(online[:20]) + " …" * (len(online) > 20)))
    answers = {result.student.id: script.submission.answers for result, script in theirs if not result.is_online}
    if answers and st.button(t("classes.enter", count=len(answers)), type="primary"):
        passed_over = jobs.run(t("assignments.marking"), lambda _: book.enter(answers))
        moving.go(t("classes.entered", count=len(answers) - len(passed_over)), tab="marks")
