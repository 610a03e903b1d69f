"""An assignment as its first student will see it, drawn by the student's own page."""

from collections.abc import Sequence

import streamlit as st

from metrics_classes.papers import untouched
from metrics_classes.records import Plan
from metrics_ui.classes.student_paper import contents_of
from metrics_ui.homework import outline
from metrics_ui.i18n import t
from metrics_ui.web.sections.builder import Heading
from metrics_ui.web.widgets import fields, form


def offer(heading: Heading, entries: Sequence[outline.Entry], is_mastery: bool = False) -> None:
    if not entries or not fields.flag("preview", t("assignments.preview"), False):
        return
    items = tuple(map(outline.first_of, entries))
    paper = untouched(Plan(heading.title, heading.language, items, "mastery" if is_mastery else "quiz"))
    if sent := form.report("preview"):
        form.acknowledge(sent)
    with st.container(border=True):
        form.draw("preview", contents_of(paper), dict.fromkeys(("saved", "waiting"), t("assignments.only_a_preview")))
