import streamlit as st

from metrics_classes.desk import Desk
from metrics_classes.keys import Refused
from metrics_ui.classes import store
from metrics_ui.i18n import worded
from metrics_ui.web.sections import student_access, student_desk
from metrics_ui.web.shell import keys

key = keys.held("student")
if keys.held("join") or not key:
    student_access.join_form()
else:
    keys.hold("student", key)  # This tab stays with its class, whatever the device goes on to remember.
    try:
        sitting = student_desk.sit_at(Desk(store.database(), key))
        student = sitting.seat.student
        st.text(" · ".join(filter(None, [sitting.seat.class_name, student.name, student.number])))
        student_desk.homework(sitting)
        student_access.this_device(key, sitting.seat)
    except Refused as refusal:
        st.error(worded(refusal, markdown=True))
        student_access.join_form()
        student_access.sign_out()
