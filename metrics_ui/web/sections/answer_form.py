"""A learner's answers to one question, and what is said about them."""

import hashlib
import json
from collections.abc import Mapping, Sequence

import pandas as pd
import streamlit as st

from metrics_core.tools.homework.assignments import question_record
from metrics_core.tools.homework.checking import UNREADABLE, WRONG, Checked, Checker
from metrics_core.tools.homework.questions import BLEU_TOPICS, Question
from metrics_ui.homework import lessons, wording
from metrics_ui.i18n import literal, t, t_markdown
from metrics_ui.web.shell import navigation, view
from metrics_ui.web.widgets import fields, show

PREFIX = "a."
"""Before a step's name, it makes the key of its answer in a link."""
_BADGES = {"right": "green-badge[:material/check:", "follows": "blue-badge[:material/subdirectory_arrow_right:"}
_BADGES |= {"wrong": "orange-badge[:material/close:", "unreadable": "gray-badge[:material/question_mark:"}
MOST_CELLS_NAMED = 8


def fingerprint(question: Question) -> str:
    return hashlib.sha256(json.dumps(question_record(question)).encode()).hexdigest()[:12]


def forget_answers() -> dict[str, None]:
    current = view.current()
    return {key: None for lesson, key in current.entered if lesson == current.lesson and key.startswith(PREFIX)}


def change_topic(old: str, new: str) -> dict[str, str | None]:
    """Sets one topic's answers aside, and brings back the other's. The topics on BLEU share theirs."""
    old, new = ("bleu" if topic in BLEU_TOPICS else topic for topic in (old, new))
    aside, current = st.session_state.setdefault("answers by topic", {}), view.current()
    aside[old] = {key: current.peek(key) for key in forget_answers()}
    return {**forget_answers(), **aside.get(new, {}), "working": None}


def typed(step: str) -> str:
    return view.current().peek(PREFIX + step) or ""


def _badge(verdict: str) -> str:
    return f":{_BADGES[verdict]} {t(f'homework.{verdict}')}]"


def answer_fields(question: Question, also: fields.AlsoEnter | None = None) -> tuple[dict[str, Checked], str | None]:
    """Draws a field for each step, with its verdict under it. Returns the verdicts and the first wrong step."""
    current, steps = view.current(), question.sheet.steps
    answers = {name: text for name in steps if (text := current.get(PREFIX + name))}
    checked = Checker(question).check(answers)

    def row_of(names: Sequence[str]) -> None:
        with st.container(horizontal=True):
            for name in names:
                with st.container(width=320 if steps[name].kind == "words" else 160, gap=None, key=f"answer-{name}"):
                    fields.text(PREFIX + name, wording.step_name(name), "", also=also)
                    st.markdown(_badge(checked[name].verdict) if name in checked else "&nbsp;")

    row_of(question.main_steps)
    wrong = _first_error(question, checked)
    needed = question.sheet.upstream_of_all(question.main_steps)
    others = [name for name in needed if name not in question.main_steps and steps[name].kind != "cell"]
    others = [name for name in others if not (name.startswith("factor") and question.topic == "chain-rule")]
    cells = [name for name in (steps if question.topic == "rougeL" else needed) if steps[name].kind == "cell"]
    if (others or cells) and fields.flag(
        "more", t("homework.more_steps"), any(name in answers for name in others + cells)
    ):
        if cells:
            _cell_editor(question, cells, answers, also)
            _cell_verdicts({name: checked[name] for name in cells if name in checked})
        row_of(others)
    return checked, wrong


def _cell_editor(
    question: Question, cells: Sequence[str], answers: Mapping[str, str], also: fields.AlsoEnter | None
) -> None:
    if question.topic == "rougeL":
        lcs = question.result.lcs()
        columns = [f"{j}. {word}" for j, word in enumerate(lcs.candidate, 1)]
        labels = [f"{i}. {word}" for i, word in enumerate(lcs.reference, 1)]
    else:
        columns, labels = ["Count", "Max_Ref_Count", "Count_clip"], [wording.kind_of(name)[1] for name in cells[::3]]
    grid = [cells[start : start + len(columns)] for start in range(0, len(cells), len(columns))]
    key = f"{view.current().lesson}/cells/{fingerprint(question)}"

    def store() -> None:
        for row, changes in st.session_state[key]["edited_rows"].items():
            values = {PREFIX + grid[int(row)][columns.index(column)]: text or None for column, text in changes.items()}
            view.current().enter(**{**(also("") if also else {}), **values})

    frame = pd.DataFrame([[answers.get(name, "") for name in row] for row in grid], labels, columns)
    st.data_editor(
        frame, key=key, on_change=store, width="content", column_config={"_index": {"disabled": True, "width": 190}}
    )


def _cell_verdicts(checked: Mapping[str, Checked]) -> None:
    amiss = [
        f"{_badge(found.verdict)} {literal(wording.step_name(name))}"
        for name, found in checked.items()
        if found.verdict != "right"
    ]
    if checked:
        summary = t("homework.cells_right", right=len(checked) - len(amiss), count=len(checked))
        st.markdown(" ".join([summary, *amiss[:MOST_CELLS_NAMED], "…" * (len(amiss) > MOST_CELLS_NAMED)]))


def _first_error(question: Question, checked: Mapping[str, Checked]) -> str | None:
    """Points out the first wrong step with a hint, and returns its name."""
    if unreadable := [name for name, found in checked.items() if found.verdict == UNREADABLE]:
        st.info(t_markdown("homework.cannot_read", step=wording.step_name(unreadable[0])))
    wrong = next((name for name, found in checked.items() if found.verdict == WRONG), None)
    if wrong:
        diagnoses = wording.diagnoses(checked[wrong])
        lead = t_markdown("homework.first_wrong", step=wording.step_name(wrong))
        if len(diagnoses) > 1:
            lead += " " + t("homework.one_of")
        hint = [wording.step_hint(wrong)] * (not checked[wrong].explanations and not checked[wrong].is_near)
        st.warning(lead + "".join(f"\n- {line}" for line in diagnoses + hint))
        _link_to_lesson(question, wrong)
    elif checked and not unreadable:
        st.success(t("homework.all_right" if question.main_steps[-1] in checked else "homework.so_far"))
    return wrong


def working(question: Question, step: str) -> None:
    """The answers, and the lesson's own player opened at this step."""
    sheet = question.sheet
    values = {
        name: sheet.steps[name].words or sheet.truth[name] for name in dict.fromkeys([step, *question.main_steps])
    }
    st.markdown(
        " · ".join(literal(f"{wording.step_name(name)} = {wording.expected(value)}") for name, value in values.items())
    )
    show.player(lessons.scene_of(question, step), "working", start=lessons.anchor_of(question, step))
    _link_to_lesson(question, step)


def _link_to_lesson(question: Question, step: str) -> None:
    lesson, link = lessons.link_to_step(question, step)
    navigation.link_to(
        lesson, t("homework.open_step", lesson=navigation.title(lesson)), link, icon=":material/arrow_forward:"
    )
