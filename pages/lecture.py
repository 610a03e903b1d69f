import streamlit as st

from metrics_ui.i18n import t
from metrics_ui.lecture import read_stops, write_stops
from metrics_ui.scenes.output.standalone import lecture_data, standalone_lecture
from metrics_ui.web.sections import lecture_views
from metrics_ui.web.shell import collection, components, navigation, view
from metrics_ui.web.widgets import fields, show

current, own = view.current(), collection.stops()
stops = fields.read("views", own, read_stops)
if not stops:
    st.info(t("lecture.empty"))
    st.button(t("lecture.try_sample"), on_click=current.enter, kwargs={"views": t("lecture.sample")})
else:
    current.shown["views"] = write_stops(stops)
    made = lecture_views.recordings(stops)
    slides = [
        (f"{number}. {navigation.title(stop.lesson)}", scene, step)
        for number, (stop, recording) in enumerate(zip(stops, made, strict=True), 1)
        for scene, step in recording.scenes
    ]
    if slides:
        components.mount("player", lecture_data(slides) | {"linked": True}, key="lecture-player")
    with st.container(key="programme"):
        with st.container(horizontal=True):
            if slides:
                show.download(t("lecture.save"), lambda: standalone_lecture(slides), "lecture.html", type="primary")
            if stops != own:
                added = [*own, *(stop for stop in stops if stop not in own)]
                st.button(t("lecture.adopt"), on_click=collection.keep, args=(added,))
                if own:
                    st.button(t("lecture.show_own", count=len(own)), on_click=current.enter, kwargs={"views": None})
        lecture_views.listing(stops, made, is_own=stops == own)
