"""Marking a class: the upload, what the table leaves open, and the gradebook."""

from collections import Counter
from collections.abc import Hashable
from contextlib import suppress

import pandas as pd
import streamlit as st

from metrics_core.support.messages import InputError
from metrics_core.tools.files.tables import Table
from metrics_core.tools.homework.assignments import Assignment
from metrics_core.tools.homework.columns import read_columns, student_column
from metrics_core.tools.homework.grading import ABSENT, MARKED, UNMARKED, Gradebook, class_list_of, grade
from metrics_core.tools.homework.submissions import open_answers
from metrics_ui import costs, exports
from metrics_ui.homework import sheets, wording
from metrics_ui.i18n import t
from metrics_ui.web.charts import score_charts
from metrics_ui.web.shell import jobs
from metrics_ui.web.widgets import show, uploads

MAX_MEGABYTES = 50
DATE_LAYOUTS = {"month-first": "MM/DD/YYYY", "day-first": "DD/MM/YYYY", "year-first": "YY.MM.DD"}


def marking(assignment: Assignment, identity: Hashable) -> None:
    st.header(t("assignments.mark"), anchor=False)
    if book := graded_upload("answers", assignment, identity):
        _show(book)


def graded_upload(key: str, assignment: Assignment, identity: Hashable) -> Gradebook | None:
    upload = uploads.files(
        key, t("assignments.answers_file", example=f"Q1 {assignment.items[0].steps[0]}"), MAX_MEGABYTES
    )
    if not upload:
        return None
    table = uploads.with_sheet(
        upload,
        lambda sheet: jobs.remembered(
            "answers",
            (upload.identity, sheet),
            t("corpus.reading"),
            lambda _: open_answers(upload.read()[0], sheet),
            upload.cost,
        ),
    )
    source = (upload.identity, table.sheet)
    cost = costs.of_marking(len(table.rows) * len(table.header)) + costs.of_solutions(assignment)
    jobs.refuse_too_long(cost)
    column = _student_column(assignment, identity, table, source)

    def graded(date_order: str | None) -> Gradebook:
        return jobs.remembered(
            "gradebook",
            (identity, source, column, date_order),
            t("assignments.marking"),
            lambda progress: grade(assignment, table, progress, student_column=column, date_order=date_order),
            cost,
        )

    label = t("assignments.date_order")
    return uploads.asking("which_date_order", label, (source, column), graded, DATE_LAYOUTS.__getitem__)


def _student_column(assignment: Assignment, identity: Hashable, table: Table, source: Hashable) -> int | None:
    """The one that the table suggests, until the teacher picks another. With neither, marking will say why."""
    columns = read_columns(table, assignment)

    def suggested(_: object) -> int | None:
        with suppress(InputError):
            return student_column(table, columns, class_list_of(assignment))
        return None

    cost = costs.of_table(2 * len(table.rows))
    usual = jobs.remembered("student column", (identity, source), t("corpus.reading"), suggested, cost)
    options = [at for at, role in enumerate(columns.roles) if role != "remark"]
    names = uploads.column_names(table)
    label = t("assignments.student_column")
    return uploads.pick(label, f"student/{source}", options, usual, names.__getitem__)


def tally_and_flags(book: Gradebook) -> None:
    counts = Counter(entry.status for entry in book.entries)
    st.markdown(t("assignments.tally", marked=counts[MARKED], absent=counts[ABSENT], unmarked=counts[UNMARKED]))
    if book.flags:
        st.warning(t("assignments.flags", count=len(book.flags)))
        header, *rows = sheets.flag_rows(book)
        flags = pd.DataFrame(rows, columns=header).convert_dtypes()
        st.dataframe(flags, hide_index=True, row_height=56, column_config={header[-1]: {"width": 800}}, placeholder="")


def _show(book: Gradebook) -> None:
    tally_and_flags(book)
    header, *rows = sheets.mark_rows(book)
    st.dataframe(pd.DataFrame(rows, columns=header), hide_index=True, placeholder="")
    with st.container(horizontal=True):
        cost = costs.of_class(len(book.entries))
        xlsx, csv = (t("assignments.gradebook", kind=kind) for kind in ("XLSX", "CSV"))
        show.download(xlsx, lambda: sheets.gradebook_xlsx(book), "gradebook.xlsx", cost, type="primary")
        show.download(csv, lambda: exports.to_csv(sheets.mark_rows(book)), "gradebook.csv", cost)
    # A select box tells its options apart by their labels, and only the row tells namesakes apart.
    labels = [f"{e.student.id} {e.student.name}" + f" ({t('papers.row')} {e.row})" * bool(e.row) for e in book.entries]
    at = st.selectbox(t("assignments.feedback_for"), range(len(labels)), format_func=labels.__getitem__)
    st.text(sheets.feedback(book.entries[at]) or t("homework.all_right"))
    if book.mistakes:
        score_charts.ranking(
            t("assignments.commonest"), {wording.cause_name(code): n for code, n in book.mistakes}, t("papers.students")
        )
