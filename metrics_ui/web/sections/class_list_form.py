"""A class list, pasted or uploaded, and shown as it was read."""

import streamlit as st

from metrics_core.support.messages import excerpt
from metrics_core.tools.homework.class_list import ClassList, read_class_list
from metrics_core.tools.homework.class_list_file import list_text
from metrics_ui import costs
from metrics_ui.i18n import t, t_markdown
from metrics_ui.web.shell import jobs
from metrics_ui.web.widgets import fields, uploads

MAX_MEGABYTES = 10


def pasted(label: str) -> str:
    return fields.text("students", label, "", area=True, placeholder=t("assignments.students_example"))


def uploaded(key: str, label: str) -> str:
    if not (upload := uploads.files(key, label, MAX_MEGABYTES)):
        return ""

    def read(sheet: str | None) -> str:
        inputs = upload.identity, sheet
        return jobs.remembered(
            "list", inputs, t("corpus.reading"), lambda _: list_text(upload.read()[0], sheet), upload.cost
        )

    return uploads.with_sheet(upload, read)


def as_read(text: str) -> ClassList:
    cost = costs.of_class_list(len(text))
    class_list, passed_over = jobs.run(t("corpus.reading"), lambda _: read_class_list(text), cost)
    show_list(class_list)
    if passed_over:
        lines = " / ".join(map(excerpt, passed_over[:10])) + " …" * (len(passed_over) > 10)
        st.info(t_markdown("assignments.passed_over", lines=lines))
    return class_list


def show_list(class_list: ClassList) -> None:
    if students := class_list.students:
        st.caption(t("assignments.list_as_read", count=len(students)))
        columns = {t("papers.student"): [s.id for s in students], t("papers.name"): [s.name for s in students]}
        st.dataframe(columns, hide_index=True, width=480, height=min(len(students), 5) * 35 + 38)
