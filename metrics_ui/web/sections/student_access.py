"""How a student comes in, stays signed in, moves to another device and leaves. No key or ID enters the view."""

import secrets
from collections.abc import Mapping
from functools import partial

import streamlit as st

from metrics_classes.desk import Seat
from metrics_core.support.messages import InputError
from metrics_ui.classes import store
from metrics_ui.classes.key_links import link_for
from metrics_ui.i18n import t, t_markdown, worded
from metrics_ui.web.shell import keys, site, view
from metrics_ui.web.shell.session import Slot

_VISITOR = Slot("homework/visitor", secrets.token_hex)
_NO_CODE_YET = " "


def join_form() -> None:
    held = keys.held("student")
    if held and keys.held("join"):  # The code is scanned again at each lecture.
        st.markdown(t("desk.already_joined"))
        _classes({held: ""} | keys.remembered("student"))
    with st.form("join", width=480):
        st.markdown(t("desk.join_how"))
        code = st.text_input(t("desk.code"), keys.held("join").strip(), key="join-code", autocomplete="off")
        student = st.text_input(t("desk.student_id"), key="join-student", autocomplete="off")
        if not st.form_submit_button(t("desk.join"), type="primary", key="join-button"):
            return
        who = {"visitor": _VISITOR.get(), "address": st.context.ip_address or ""}
        try:
            keys.join(partial(store.door().claim, code, student, **who))
        except InputError as error:
            if keys.held("student") == held:  # Or else the first of two taps has just got in.
                st.error(worded(error, markdown=True))
                return
    st.rerun()


def _classes(names: Mapping[str, str]) -> None:
    """By the student's key."""

    def enter(key: str) -> None:
        keys.hold("student", key)
        keys.forget("join")

    for at, (key, name) in enumerate(names.items()):
        label = t_markdown("desk.open_class", name=name) if name else t("desk.open_homework")
        st.button(label, key=f"homework-class-{at}", icon=":material/arrow_forward:", on_click=enter, args=(key,))


def this_device(key: str, seat: Seat) -> None:
    is_remembered = key in keys.remembered("student")
    if is_remembered:
        keys.remember("student", key, seat.class_name)
    panel = st.expander(t("desk.device"), key="homework-device", on_change=view.explain)
    if not panel.open:  # The link is sent only to someone who asks for it.
        return
    with panel:
        change = partial(keys.unremember, "student", key) if is_remembered else partial(keys.remember, "student", key)
        st.toggle(t("desk.remember"), is_remembered, key=f"homework-remember-{seat.student.id}", on_change=change)
        st.caption(t("desk.own_link"))
        st.code(link_for(site.address(), "student", key), language=None, wrap_lines=True)
        _classes({other: name for other, name in keys.remembered("student").items() if other != key})
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button(t("desk.join_another"), on_click=keys.hold, args=("join", _NO_CODE_YET))
            sign_out()
            st.caption(t("desk.sign_out_note"))


def sign_out() -> None:
    st.button(t("desk.sign_out"), on_click=keys.forget, args=("student",))
