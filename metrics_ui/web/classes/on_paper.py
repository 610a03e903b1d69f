"""Homework that is done on paper or in a form: its sheets, and their way into the same gradebook."""

from collections.abc import Mapping, Sequence
from datetime import datetime

import streamlit as st

from metrics_classes.board import Board
from metrics_classes.markbook import Markbook
from metrics_classes.records import Homework, Member, zone_named
from metrics_core.support.messages import InputError, excerpt
from metrics_core.tools.homework.timestamps import read_instant
from metrics_ui.classes.words import who
from metrics_ui.i18n import t, t_markdown
from metrics_ui.web.classes import moving
from metrics_ui.web.sections import assignment_views, gradebook_views
from metrics_ui.web.shell import jobs
from metrics_ui.web.widgets import uploads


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
        st.info(t_markdown("classes.kept_online", names=_some(online)))
    submissions = {result.student: script.submission for result, script in theirs if not result.is_online}
    stamps = {student: found.time for student, found in submissions.items()}
    sent = _sent(stamps, graded.date_orders, board.homework) if any(stamps.values()) else {}
    answers = {student.id: found.answers for student, found in submissions.items()}
    if answers and st.button(t("classes.enter", count=len(answers)), type="primary"):
        passed_over = jobs.run(t("assignments.marking"), lambda _: book.enter(answers, sent))
        moving.go(t("classes.entered", count=len(answers) - len(passed_over)), tab="marks")


def _sent(stamps: Mapping[Member, str], orders: Sequence[str], homework: Homework) -> dict[str, datetime]:
    """By student's ID. Where day and month could be either way round, the teacher is asked if there is a due time."""

    def read(order: str) -> dict[str, datetime]:
        times = {student.id: read_instant(stamp, order, zone_named(homework.zone)) for student, stamp in stamps.items()}
        return {student: time for student, time in times.items() if time}

    def settled(order: str | None) -> dict[str, datetime]:
        first, *others = map(read, [order] if order else orders)
        in_doubt = [stamp for s, stamp in stamps.items() if any(other.get(s.id) != first.get(s.id) for other in others)]
        if in_doubt and homework.due:
            raise InputError("which_day", time=excerpt(in_doubt[0]), choices=list(orders))
        return {} if in_doubt else first

    source = homework.id, hash(tuple(stamps.values()))
    sent = uploads.asking(
        "which_day", t("assignments.date_order"), source, settled, gradebook_views.DATE_LAYOUTS.__getitem__
    )
    if homework.due:
        st.caption(t_markdown("classes.sent_times", zone=homework.zone))
        if undated := [who(student) for student in stamps if student.id not in sent]:
            st.warning(t_markdown("classes.undated", names=_some(undated)))
    return sent


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:20]) + " …" * (len(names) > 20)
