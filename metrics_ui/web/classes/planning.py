"""Setting a piece of homework, or changing one."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from zoneinfo import available_timezones

import streamlit as st
from pydantic import TypeAdapter, ValidationError

from metrics_classes.classroom import Classroom
from metrics_classes.markbook import Markbook
from metrics_classes.records import Homework, Plan, now, on_the_clock, zone_named
from metrics_core.tools.homework.assignments import MAX_VARIANTS
from metrics_ui.classes.words import handed_out
from metrics_ui.homework import outline
from metrics_ui.i18n import t
from metrics_ui.web.classes import due_fields, moving
from metrics_ui.web.sections import builder, question_editor, student_preview
from metrics_ui.web.shell import kept, view
from metrics_ui.web.shell.session import Slot
from metrics_ui.web.widgets import fields, show

MODES = ("quiz", "mastery")
_ENTERED = TypeAdapter(list[tuple[view.Place, str]])
_DRAFTS = Slot("classes/drafts", dict[str, view.View])


@contextmanager
def _out_of_the_address(name: str, at_first: dict[str, str]) -> Iterator[None]:
    """The builder's fields get a view of their own. It outlives a reload in this tab, and no link has its seed."""
    drafts = _DRAFTS.get()
    if name not in drafts:
        drafts[name] = view.View("assignments")
        drafts[name].enter(**at_first)
        with suppress(ValidationError):
            drafts[name].entered = dict(_ENTERED.validate_json(kept.in_tab().get(name, "")))
    draft = drafts[name]
    draft.shown, draft.texts = {}, []
    try:
        with view.looking_at(draft):
            yield
    finally:
        kept.in_tab()[name] = json.dumps(list(draft.entered.items()))


def _fields_of(homework: Homework) -> dict[str, str]:
    return {
        "title": homework.title,
        "written_in": homework.language,
        "questions": outline.to_json(outline.of_items(homework.items)),
        "mode": homework.mode,
        "zone": homework.zone,
        "variants": str(any(len(item.variants) > 1 for item in homework.items)),
    } | due_fields.as_entered(homework.due and homework.local(homework.due))


def draw(room: Classroom, book: Markbook | None) -> None:
    name, pieces = f"plan/{book.id if book else room.id}", room.homework()
    is_fixed = any(piece.handed_in for piece in pieces if book and piece.id == book.id)
    st.header(t("classes.edit_homework" if book else "classes.new_homework"), anchor=False)
    if is_fixed:
        st.info(t("messages.questions_in_use"))
    with _out_of_the_address(name, _fields_of(book.homework()) if book else {}):
        plan, action = _form(t("classes.usual_title", number=len(pieces) + 1), is_fixed, is_new=not book)
    if not action:
        return
    # A second click ends this run at its next use of the session, so none comes between saving and leaving.
    drafts, tab, current = _DRAFTS.get(), kept.in_tab(), view.current()
    if plan and book:
        book.edit(plan)
    elif plan:
        book = Markbook(room, room.set_homework(plan))
        book.hand_out(action == "hand_out")
    del drafts[name], tab[name]
    current.enter(screen=None, work=book.id if book else None, tab=None)
    moving.go("" if not plan else handed_out(plan) if action == "hand_out" else t("classes.saved"))


def _form(usual_title: str, is_fixed: bool, is_new: bool) -> tuple[Plan | None, str]:
    """The plan, once a button asks for it to be saved, and that button."""
    left, right = st.columns([5, 2], gap="medium")
    with left:
        heading = builder.heading(usual_title)
        entries = builder.questions(heading.language, is_fixed)
    with right:
        mode = fields.choice(
            "mode",
            t("classes.mode"),
            MODES,
            MODES[0],
            lambda name: t(f"classes.{name}"),
            buttons=True,
            disabled=is_fixed,
        )
        st.caption(t(f"classes.{mode}_note"))
        varied = mode == "mastery" or fields.flag("variants", t("assignments.variants"), True, disabled=is_fixed)
        zones = _zones()
        usual = st.context.timezone if st.context.timezone in zones else "UTC"
        due = due_fields.entered()
        zone = fields.choice("zone", t("classes.zone"), zones, usual or "UTC")
        if due and due.replace(tzinfo=zone_named(zone)) < now():
            st.warning(t("classes.already_due"))
    student_preview.offer(heading, entries, mode == "mastery")
    with st.container(horizontal=True):
        actions = ["hand_out", "save_draft", "discard"] if is_new else ["save", "discard"]
        pressed = [
            name
            for name in actions
            if st.button(t(f"classes.{name}"), type="primary" if name == actions[0] else "secondary")
        ]
    if pressed == ["discard"]:
        return None, "discard"
    with show.errors_here():
        if pressed:
            question_editor.refuse_unfinished(entries)
            instant = due and on_the_clock(due, zone)
            # As many variants as there can be: the class may grow, and mastery needs fresh ones.
            items = builder.items(entries, MAX_VARIANTS if varied else 1)
            return Plan(
                heading.title, heading.language, items, "quiz" if mode == "quiz" else "mastery", instant, zone
            ), pressed[0]
    return None, ""


@cache
def _zones() -> list[str]:
    return sorted(available_timezones())
