"""Which screen is drawn, from the `class`, `work` and `screen` in the address."""

import streamlit as st

from metrics_classes.markbook import Markbook
from metrics_classes.school import School
from metrics_ui.classes.words import told_apart
from metrics_ui.i18n import t
from metrics_ui.web.classes import class_settings, homework_list, homework_page, moving, planning, projector, roster
from metrics_ui.web.shell import page, view
from metrics_ui.web.widgets import fields

SECTIONS = ("homework", "students", "settings")


def draw(school: School) -> None:
    moving.tell_the_news()
    current, names = view.current(), school.classes()
    screen = current.get("screen")
    if not names or (screen == "new-class" and school.is_teacher()):
        class_settings.new_class(school, can_cancel=bool(names))
        return
    class_id = current.peek("class") or ""
    if class_id not in names:
        current.enter(**{"class": (class_id := next(iter(names)))})
    room = school.classroom(current.get("class") or class_id)
    work = current.get("work")
    book = Markbook(room, work) if work and work in (listed.id for listed in room.homework()) else None

    page.current().is_explained = bool(screen or book)  # The guide is for those who have not yet begun.
    if screen == "projector":
        projector.draw(room, book)
    elif screen == "plan":
        planning.draw(room, book)
    elif book:
        homework_page.draw(book, names[class_id])
    else:
        labels = dict(zip(names, told_apart(list(names.values())), strict=True))
        match _bar(school, labels, class_id):
            case "homework":
                homework_list.draw(room)
            case "students":
                roster.draw(room, names[class_id])
            case _:
                class_settings.settings(school, room, names[class_id], labels[class_id])


def _bar(school: School, labels: dict[str, str], class_id: str) -> str:
    with st.container(horizontal=True, vertical_alignment="center"):
        at = list(labels).index(class_id)
        picked = st.selectbox(
            t("classes.class"), labels, at, labels.__getitem__, label_visibility="collapsed", width=280
        )
        if picked != class_id:
            moving.go(**{"class": picked})
        section = fields.choice(
            "section",
            t("classes.section"),
            SECTIONS,
            SECTIONS[0],
            lambda name: t(f"classes.section_{name}"),
            buttons=True,
            label_visibility="collapsed",
        )
        if school.is_teacher():
            moving.button(t("classes.new_class"), "add", kind="tertiary", screen="new-class")
    return section
