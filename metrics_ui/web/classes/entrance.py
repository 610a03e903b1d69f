"""Who may come in, and what they may do with their key."""

import streamlit as st

from metrics_classes.keys import Refused
from metrics_classes.school import School
from metrics_ui.classes import store
from metrics_ui.classes.key_links import Role, link_for
from metrics_ui.i18n import t, worded
from metrics_ui.web.classes import moving
from metrics_ui.web.shell import keys, navigation, site, view


def school() -> School | None:
    if key := keys.held("teacher"):
        try:
            (found := School(store.database(), key)).classes()
        except Refused as refusal:
            st.error(worded(refusal))
            keys.unremember("teacher", key)
        else:
            return found
    st.info(t("classes.needs_the_link"), icon=":material/key:")
    navigation.link_to("assignments", t("classes.without_a_class"), icon=":material/arrow_forward:")
    return None


def hidden_link(label: str, role: Role, key: str, note: str) -> None:
    """It is not sent to the browser until it is asked for, since this screen may be projected."""
    panel = st.popover(label, icon=":material/link:", key=f"classes/link/{label}", on_change=view.explain)
    if panel.open:
        panel.code(link_for(site.address(), role, key), language=None, wrap_lines=True)
        panel.caption(note)


def confirmed(label: str, icon: str, warning: str, key: str) -> bool:
    """A button that asks first. The warning is Markdown."""
    name = f"classes/sure/{key}"
    with st.popover(label, icon=f":material/{icon}:", key=name, on_change=view.explain):
        st.markdown(warning)
        return st.button(label, f"{name}/yes", type="primary", on_click=st.session_state.update, args=({name: False},))


def own_key(school: School) -> None:
    st.header(t("classes.your_link"), anchor=False)
    is_remembered = school.key in keys.remembered("teacher")
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.toggle(t("classes.remember"), is_remembered):
            keys.remember("teacher", school.key)
        else:
            keys.hold("teacher", school.key)
            keys.unremember("teacher", school.key)
        hidden_link(t("classes.show_own_link"), "teacher", school.key, t("classes.own_link_note"))
        if school.is_teacher() and confirmed(t("classes.reissue_own"), "key", t("classes.reissue_warning"), "own"):
            fresh = school.reissue()
            keys.forget("teacher")
            keys.hold("teacher", fresh)
            moving.go(t("classes.reissued"))
        if st.button(t("classes.sign_out"), icon=":material/logout:"):
            keys.forget("teacher")
            moving.go()
