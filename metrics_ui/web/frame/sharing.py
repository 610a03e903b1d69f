"""Passing a view on: its link, a QR code, a frame for a course page, and files to take away."""

from functools import partial
from html import escape
from urllib.parse import urlencode

import segno
import streamlit as st

from metrics_core.support.messages import InputError
from metrics_ui import exports
from metrics_ui.i18n import t, worded
from metrics_ui.lecture import MAX_VIEWS, Stop, stop_at
from metrics_ui.scenes.kit.story import Scene
from metrics_ui.scenes.output.standalone import standalone
from metrics_ui.scenes.output.tables import working_and_result
from metrics_ui.web.shell import collection, navigation, site, view
from metrics_ui.web.widgets import show

MOST_IN_A_QR_CODE = 2_900


def share(title: str, scene: Scene | None, step: str) -> None:
    page = site.this_page()
    query = {
        key: value for key, value in (st.query_params.to_dict() | {"step": step}).items() if key != "step" or value
    }
    link = page._replace(query=urlencode(query)).geturl()
    if scene:
        current = view.current()
        with st.container(horizontal=True, vertical_alignment="center"):
            _collect(stop_at(current.lesson, {**current.shown, "step": step}))
    st.code(link, language=None)
    if site.is_only_here():
        st.caption(t("share.only_here"))
    with st.container(horizontal=True):
        if len(link) <= MOST_IN_A_QR_CODE:
            st.image(segno.make(link, micro=False).svg_data_uri(scale=4, light="white"), t("share.qr"), width=220)
        else:
            st.caption(t("share.too_long_for_qr"))
        if scene:
            _downloads(title, scene, step)
    st.caption(t("share.embed"))
    embedded = escape(page._replace(query=urlencode({**query, "embed": "true"})).geturl())
    st.code(f'<iframe src="{embedded}" width="100%" height="800" allow="fullscreen"></iframe>', language=None)


def _collect(stop: Stop) -> None:
    stops = collection.stops()
    if stop in stops:
        st.caption(t("lecture.added", number=stops.index(stop) + 1, count=len(stops)))
    elif len(stops) >= MAX_VIEWS:
        st.caption(worded(InputError("lecture_too_long", limit=MAX_VIEWS)))
    else:
        st.button(t("lecture.add"), icon=":material/playlist_add:", on_click=collection.keep, args=([*stops, stop],))
    if stops:
        navigation.link_to("lecture", t("lecture.open"), icon=":material/arrow_forward:")


def _downloads(title: str, scene: Scene, step: str) -> None:
    with st.container(gap="xsmall", width="content"):
        show.download(t("share.walkthrough"), lambda: standalone(scene, title, step), "walkthrough.html")
        if tables := working_and_result(scene):
            for name, (suffix, write) in exports.DOCUMENTS.items():
                show.download(name, partial(write, title, tables), f"tables.{suffix}")
