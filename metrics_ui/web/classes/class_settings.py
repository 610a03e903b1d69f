"""A class as a whole: making, sharing, saving, restoring and deleting it."""

import streamlit as st

from metrics_classes import backup
from metrics_classes.classroom import Classroom
from metrics_classes.records import MAX_NAME
from metrics_classes.school import School
from metrics_ui import costs
from metrics_ui.i18n import t, t_markdown
from metrics_ui.web.classes import entrance, moving, roster
from metrics_ui.web.shell import jobs
from metrics_ui.web.widgets import show, uploads


def new_class(school: School, can_cancel: bool) -> None:
    st.header(t("classes.new_class"), anchor=False)
    round_ = len(school.classes())  # The next class has new boxes and buttons, so a double click makes one.
    name = st.text_input(
        t("classes.class_name"),
        t("classes.usual_name"),
        MAX_NAME,
        f"classes/name/{round_}",
        width=480,
        persist_state="session",
    )
    students = None
    with show.errors_here():
        students = roster.list_fields(f"list/{round_}")
    with st.container(horizontal=True):
        is_asked = st.button(t("classes.make_class"), f"classes/make/{round_}", type="primary")
        if can_cancel:
            moving.button(t("assignments.cancel"), "close", screen=None)
    if is_asked and students is not None:
        with show.errors_here():
            _enter(school.make_class(name, students))
    st.caption(t("classes.stored_here"))
    with st.expander(t("classes.restore")), show.errors_here():
        if (upload := uploads.files(f"saved/{round_}", t("classes.class_file"))) and st.button(t("classes.restore_it")):
            _enter(
                jobs.run(t("corpus.reading"), lambda _: school.restore(upload.read()[0]), upload.cost() + costs.HEAVY)
            )


def _enter(room: Classroom) -> None:
    moving.go(t("classes.class_made"), **{"class": room.id}, screen=None, work=None, students=None, section="students")


def settings(school: School, room: Classroom, name: str, label: str) -> None:
    """The label tells it apart from any class of the same name, such as its restored copy."""
    with st.form(f"classes/rename/{room.id}", border=False), show.errors_here():
        with st.container(horizontal=True, vertical_alignment="bottom"):
            typed = st.text_input(t("classes.class_name"), name, MAX_NAME, width=360)
            is_asked = st.form_submit_button(t("classes.rename"))
        if is_asked:
            room.rename(typed)
            moving.go(t("classes.saved"))

    st.header(t("classes.keeping"), anchor=False)
    st.caption(t("classes.file_note"))
    with st.container(horizontal=True):
        cost = costs.of_class(len(room.students()), len(room.homework()))
        show.download(t("classes.save_class"), lambda: backup.class_file(room), "class.json", cost)
        warning = t_markdown("classes.delete_class_warning", name=label)
        if school.is_teacher() and entrance.confirmed(t("classes.delete_class"), "delete_forever", warning, room.id):
            school.delete_class(room.id)
            moving.go(t("classes.deleted"), **{"class": None}, section=None)

    if school.is_teacher():
        st.header(t("classes.colleague"), anchor=False)
        with st.container(horizontal=True):
            key = school.colleagues_key(room.id)
            entrance.hidden_link(t("classes.colleagues_link"), "teacher", key, t("classes.colleague_note"))
            if entrance.confirmed(t("classes.reissue_colleague"), "key", t("classes.reissue_warning"), "colleague"):
                school.colleagues_key(room.id, reissue=True)
                moving.go(t("classes.reissued"))
    entrance.own_key(school)
