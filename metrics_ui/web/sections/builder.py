"""The list of an assignment's questions, on Assignments and on Classes alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import streamlit as st

from metrics_core.support.progress import Progress
from metrics_core.tools.homework.assignments import MAX_POINTS, Item
from metrics_ui import costs
from metrics_ui.homework import outline, papers, wording
from metrics_ui.homework.outline import Entry
from metrics_ui.i18n import LANGUAGES, language, t
from metrics_ui.web.sections import question_editor
from metrics_ui.web.sections.question_editor import keep
from metrics_ui.web.shell import edits, jobs, view
from metrics_ui.web.widgets import fields, panels, show


@dataclass(frozen=True)
class Heading:
    title: str
    language: str


def heading(usual_title: str) -> Heading:
    with st.container(horizontal=True):
        title = fields.text("title", t("assignments.title"), usual_title)
        names = LANGUAGES.__getitem__
        written_in = fields.choice(
            "written_in", t("assignments.language"), list(LANGUAGES), language.get(), names, width=130
        )
    if view.current().peek("written_in") is None:  # The questions must not follow the language of the menus.
        view.current().enter(written_in=written_in)
    view.current().get("written_in")
    return Heading(title, written_in)


def questions(written_in: str, is_fixed: bool = False) -> list[Entry]:
    """Once they are fixed, only their wording and points can change."""
    entries = fields.read("questions", list[Entry](), outline.from_json)
    if any(entry.recipe and entry.recipe.language != written_in for entry in entries):
        keep(entries := [_written_in(written_in, entry) for entry in entries])
    editing = view.current().get("editing")
    for at in range(len(entries)):
        with st.container(border=True, gap="xsmall"), show.errors_here():
            _card(entries, at, is_fixed)
            if editing == str(at + 1):
                question_editor.editing(entries, at, is_fixed)
    if not is_fixed:
        with show.errors_here():
            question_editor.adding(entries, written_in)
    return entries


def _written_in(lang: str, entry: Entry) -> Entry:
    return entry.remade(entry.recipe.model_copy(update={"language": lang})) if entry.recipe else entry


def _card(entries: list[Entry], at: int, is_fixed: bool) -> None:
    entry, item = entries[at], outline.first_of(entries[at])
    before, after = entries[:at], entries[at + 1 :]

    def button(name: str, icon: str, is_off: bool = False) -> bool:
        label = f":material/{icon}: {t(f'assignments.{name}')}"
        return st.button(label, key=f"question/{name}-{at}", type="tertiary", disabled=is_off)

    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**Q{at + 1} · {wording.topic_name(item.variants[0].topic)}**", width="stretch")
        if button("edit", "edit"):
            question_editor.start_editing(at, entry)
        if not is_fixed:
            if entry.recipe and button("another", "casino"):
                question_editor.finish([*before, entry.remade(outline.unused(entry.recipe, entries)), *after])
            if button("up", "arrow_upward", not before):
                question_editor.finish([*before[:-1], entry, before[-1], *after])
            if button("down", "arrow_downward", not after):
                question_editor.finish([*before, after[0], entry, *after[1:]])
            if button("remove", "delete"):
                question_editor.finish([*before, *after])
    asked, worth = st.columns([5, 1])
    with asked:
        panels.html(papers.statement(item, item.variants[0]))
    with worth:
        edits.give(name := f"question/points-{at}", float(entry.points), partial(_give_points, view.current(), at))
        limits = 0.0, float(MAX_POINTS), float(entry.points), 1.0
        st.number_input(t("assignments.points"), *limits, format="%g", key=name, on_change=edits.take, width=130)


def _give_points(current: view.View, at: int, points: float) -> None:
    entries = outline.from_json(current.peek("questions") or "[]")
    entries = [entry.changed(points=points) if place == at else entry for place, entry in enumerate(entries)]
    current.enter(questions=outline.to_json(entries))


def items(entries: Sequence[Entry], variants: int) -> tuple[Item, ...]:
    def generate(progress: Progress) -> tuple[Item, ...]:
        made = []
        for entry in entries:
            made.append(outline.item_of(entry, variants))
            progress(len(made) / len(entries))
        return tuple(made)

    cost = costs.of_generating(variants * sum(bool(entry.recipe) for entry in entries))
    cost += costs.of_questions(record for entry in entries for record in entry.variants[:variants])
    inputs = outline.to_json(entries), variants
    return jobs.remembered("assignment", inputs, t("assignments.generating"), generate, cost)
