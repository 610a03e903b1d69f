"""A learner's answers to one question, and what is said about them."""

from collections.abc import Mapping, Sequence

import pandas as pd
import streamlit as st

from metrics_core.tools.homework.checking import Checker
from metrics_core.tools.homework.questions import Question
from metrics_core.tools.homework.sheet import Form, Step, Table
from metrics_core.tools.homework.verdicts import FOLLOWS, RIGHT, UNREADABLE, WRONG, Checked
from metrics_ui.homework import wording
from metrics_ui.homework.lessons import Place
from metrics_ui.homework.presentation import place_of
from metrics_ui.i18n import literal, t, t_markdown
from metrics_ui.web.sections.answer_keeping import PREFIX, fingerprint
from metrics_ui.web.shell import navigation, view
from metrics_ui.web.widgets import fields, show

_BADGES = {
    RIGHT: ("green", "check"),
    FOLLOWS: ("blue", "subdirectory_arrow_right"),
    WRONG: ("orange", "close"),
    UNREADABLE: ("gray", "question_mark"),
}
MOST_CELLS_NAMED = 8


def _badge(verdict: str) -> str:
    colour, icon = _BADGES[verdict]
    return f":{colour}-badge[:material/{icon}: {t(f'homework.{verdict}')}]"


def answer_fields(
    question: Question, owner: str, also: fields.AlsoEnter | None
) -> tuple[dict[str, Checked], str | None]:
    """Draws a field for each step, with its verdict under it. Returns the verdicts and the first wrong step."""
    current, steps, table = view.current(), question.sheet.steps, question.table
    answers = {name: text for name in steps if (text := current.get(PREFIX + name))}
    checked = Checker(question).check(answers)

    def row_of(names: Sequence[str]) -> None:
        with st.container(horizontal=True):
            for name in names:
                with st.container(width=320 if steps[name].words else 160, gap=None, key=f"answer-{name}"):
                    fields.text(PREFIX + name, wording.step_name(steps[name]), "", live=False, also=also, owner=owner)
                    st.markdown(_badge(checked[name].verdict) if name in checked else "&nbsp;")

    row_of(question.main_steps)
    wrong = _comment(question, checked)
    on_the_way = (steps[name] for name in question.sheet.upstream_of_all(question.main_steps))
    others = [s.name for s in on_the_way if s.name not in question.main_steps and s.form not in (Form.CELL, Form.GIVEN)]
    cells = [name for row in table.cells for name in row] if table else []
    has_more = any(name in answers for name in others + cells)
    if (others or cells) and fields.flag("more", t("homework.more_steps"), has_more):
        if table and cells:
            _cell_editor(table, f"{current.lesson}/cells/{fingerprint(question)}", answers, also)
            _cell_verdicts([(steps[name], checked[name]) for name in cells if name in checked])
        row_of(others)
    return checked, wrong


def _cell_editor(table: Table, key: str, answers: Mapping[str, str], also: fields.AlsoEnter | None) -> None:
    def store() -> None:
        for row, changes in st.session_state[key]["edited_rows"].items():
            names = dict(zip(table.columns, table.cells[int(row)], strict=True))
            values = {PREFIX + names[column]: text or None for column, text in changes.items()}
            view.current().enter(**{**(also("") if also else {}), **values})

    frame = pd.DataFrame([[answers.get(name, "") for name in row] for row in table.cells], table.rows, table.columns)
    st.data_editor(
        frame, key=key, on_change=store, width="content", column_config={"_index": {"disabled": True, "width": 190}}
    )


def _cell_verdicts(cells: Sequence[tuple[Step, Checked]]) -> None:
    amiss = [f"{_badge(c.verdict)} {literal(wording.step_name(step))}" for step, c in cells if c.verdict != RIGHT]
    if cells:
        summary = t("homework.cells_right", right=len(cells) - len(amiss), count=len(cells))
        st.markdown(" ".join([summary, *amiss[:MOST_CELLS_NAMED], "…" if len(amiss) > MOST_CELLS_NAMED else ""]))


def _comment(question: Question, checked: Mapping[str, Checked]) -> str | None:
    """Points out the first wrong step with a hint, and returns its name."""
    steps = question.sheet.steps
    unreadable = next((name for name, found in checked.items() if found.verdict == UNREADABLE), None)
    wrong = next((name for name, found in checked.items() if found.verdict == WRONG), None)
    if unreadable:
        reason = "homework.two_readings" if checked[unreadable].is_ambiguous else "homework.cannot_read"
        st.info(t_markdown(reason, step=wording.step_name(steps[unreadable])))
    if wrong:
        lines = wording.diagnoses(checked[wrong])
        lead = t_markdown("homework.first_wrong", step=wording.step_name(steps[wrong]))
        if len(lines) > 1:
            lead += " " + t("homework.one_of")
        if not checked[wrong].explanations and not checked[wrong].is_near:
            lines.append(wording.step_hint(steps[wrong]))
        st.warning(lead + "".join(f"\n- {line}" for line in lines))
        _link_to(place_of(question, wrong))
    elif checked and not unreadable:
        st.success(t("homework.all_right" if question.main_steps[-1] in checked else "homework.so_far"))
    for name, found in checked.items():
        if found.look_alikes:
            st.caption(f"{literal(wording.step_name(steps[name]))}: {wording.look_alike(found)}")
    return wrong


def working(question: Question, step: str) -> None:
    """The answers, and the lesson's own player opened at this step."""
    sheet, place = question.sheet, place_of(question, step)
    solved = (
        f"{wording.step_name(sheet.steps[name])} = {wording.expected(sheet.expected(name))}"
        for name in dict.fromkeys([step, *question.main_steps])
    )
    st.markdown(" · ".join(map(literal, solved)))
    show.player(place.scene(), "working", start=place.anchor)
    _link_to(place)


def _link_to(place: Place) -> None:
    label = t("homework.open_step", lesson=navigation.title(place.lesson))
    navigation.link_to(place.lesson, label, place.link, icon=":material/arrow_forward:")
