"""A table of students, one of whom is picked by a click on their row or by name."""

from collections.abc import Mapping, Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from metrics_classes.records import Member
from metrics_ui.classes.words import who
from metrics_ui.i18n import language, t

MOST_ROWS_IN_VIEW = 10


def student(
    key: str, students: Sequence[Member], columns: Mapping[str, Sequence[object]], place: DeltaGenerator
) -> Member | None:
    """The table is drawn here, and the box for a name in that place."""
    by_id, table, box = {student.id: student for student in students}, f"{key}/table", f"{key}/{language.get()}"

    def follow_the_click() -> None:
        for row, _ in st.session_state[table].selection.cells:
            st.session_state[box] = students[row].id

    people = {t("papers.student"): [s.number for s in students], t("papers.name"): [s.name for s in students]}
    height = min(len(students), MOST_ROWS_IN_VIEW) * 35 + 38
    options = {"hide_index": True, "height": height, "placeholder": "", "key": table}
    st.dataframe(people | dict(columns), on_select=follow_the_click, selection_mode="single-cell", **options)  # type: ignore[call-overload]
    names = {student.id: who(student) for student in students}
    picked = place.selectbox(
        t("classes.student"), names, None, names.__getitem__, box, placeholder=t("classes.pick_student"), width=480
    )
    return by_id.get(picked or "")
