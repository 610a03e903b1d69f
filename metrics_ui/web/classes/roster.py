"""The class's list, and how each student gets in."""

import streamlit as st

from metrics_classes.classroom import Classroom
from metrics_classes.records import MAX_NAME, Member
from metrics_core.tools.homework.class_list import Student
from metrics_ui import costs, exports
from metrics_ui.classes import invitations
from metrics_ui.classes.words import who
from metrics_ui.i18n import t, t_markdown
from metrics_ui.web.classes import entrance, moving, picking
from metrics_ui.web.sections import class_list_form
from metrics_ui.web.shell import site
from metrics_ui.web.widgets import show


def list_fields(key: str) -> list[Student]:
    left, right = st.columns(2)
    with left:
        pasted = class_list_form.pasted(t("classes.paste_list"))
        uploaded = class_list_form.uploaded(key, t("classes.upload_list"))
    with right:  # Each is read by itself, since they need not have the same columns.
        return [student for text in (pasted, uploaded) for student in class_list_form.as_read(text).students]


def warn_if_unreachable() -> None:
    if site.is_only_here():
        st.warning(t("classes.only_here"), icon=":material/wifi_off:")


def draw(room: Classroom, name: str) -> None:
    students = room.students()
    if students:
        _invitations(room, name)
        joined = sum(student.is_claimed for student in students)
        st.header(t("classes.on_the_list", count=len(students), joined=joined), anchor=False)
        left, right = st.columns(2, gap="medium")
        with left:
            columns = {t("classes.joined"): [student.is_claimed for student in students]}
            chosen = picking.student(f"list/{room.id}", students, columns, right)
        if chosen:
            with right, show.errors_here():
                _one_student(room, chosen)
    with st.expander(t("classes.add_students"), expanded=not students), show.errors_here():
        more = list_fields(f"more/{room.id}/{len(students)}")
        if st.button(t("classes.add_them"), type="primary"):
            added = room.add_students(more)
            moving.go(t("classes.added", count=added, known=len(more) - added), students=None)


def _invitations(room: Classroom, name: str) -> None:
    st.header(t("classes.invite"), anchor=False)
    warn_if_unreachable()
    address, cost = site.address(), costs.of_class(len(room.students()))
    in_the_room, on_paper, by_mail = st.columns(3, border=True)
    with in_the_room:
        st.markdown(t("classes.by_code"))
        if st.button(t("classes.show_code"), icon=":material/qr_code_2:", type="primary"):
            if not room.join_code():
                room.open_joining()
            moving.go(screen="projector")
    with on_paper:
        st.markdown(t("classes.by_slips"))
        show.download(
            t("classes.slips"), lambda: invitations.slips(name, room.student_keys(), address), "slips.html", cost
        )
    with by_mail:
        st.markdown(t("classes.by_mail"))

        def table() -> bytes:
            return exports.to_xlsx({"links": invitations.link_rows(room.student_keys(), address)})

        show.download(t("classes.mail_merge"), table, "links.xlsx", cost)


def _one_student(room: Classroom, student: Member) -> None:
    with st.form(f"classes/student/{student.id}", border=False):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            number = st.text_input(t("papers.student"), student.number, MAX_NAME)
            name = st.text_input(t("papers.name"), student.name, MAX_NAME)
            is_asked = st.form_submit_button(t("classes.save"))
        if is_asked:
            room.correct_student(student.id, Student(number, name))
            moving.go(t("classes.saved"))
    with st.container(horizontal=True):
        key = room.student_keys().get(student, "")
        entrance.hidden_link(t("classes.students_link"), "student", key, t("classes.students_link_note"))
        if entrance.confirmed(t("classes.reissue"), "key", t("classes.reissue_student_warning"), f"key/{student.id}"):
            room.reissue(student.id)
            moving.go(t("classes.reissued"))
        warning = t_markdown("classes.remove_warning", name=who(student))
        if entrance.confirmed(t("classes.remove"), "person_remove", warning, student.id):
            room.remove_student(student.id)
            moving.go(t("classes.deleted"))
