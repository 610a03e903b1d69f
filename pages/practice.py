import json
import random

import streamlit as st

from metrics_core.support.rules import Whole
from metrics_core.tools.homework.assignments import question_record
from metrics_core.tools.homework.exercises import DIFFICULTIES, exercise
from metrics_core.tools.homework.topics import TOPICS
from metrics_ui.homework import wording
from metrics_ui.homework.presentation import statement_of
from metrics_ui.i18n import language, t, t_markdown
from metrics_ui.web.sections import answer_form, answer_keeping, question_form
from metrics_ui.web.shell import view
from metrics_ui.web.shell.session import Slot
from metrics_ui.web.widgets import fields, settings

MAX_SEED = 999_999
TALLY: Slot[dict[str, str]] = Slot("tally", dict)

current = view.current()


def afresh(_: str = "") -> dict[str, None]:
    return {**answer_keeping.forgetting(), "question": None, "help": None}


def another() -> None:
    current.enter(**afresh(), seed=str(random.randint(1, MAX_SEED)))


with st.container(horizontal=True, vertical_alignment="bottom"):
    topic = fields.choice(
        "topic", t("homework.topic"), list(TOPICS), "precision", wording.topic_name, also=afresh, width=240
    )
    names = fields.option_names("difficulty")
    difficulty = fields.choice(
        "difficulty", t("settings.difficulty"), DIFFICULTIES, "easy", names, buttons=True, also=afresh
    )
    with st.container(width=280):
        preset = settings.preset_field(also=afresh)
    seed = fields.whole("seed", t("homework.number"), 1, Whole(1, MAX_SEED), afresh, width=150)

# The link holds the question itself, so that it outlives any change to the generator.
question = fields.read("question", None, lambda written: question_form.stored_questions(f"[{written or 0}]")[0])
question = question or exercise(topic, difficulty, seed, wording.phrasebook(language.get()), preset)
current.shown["question"] = json.dumps(question_record(question), ensure_ascii=False)
keep, name, statement = fields.keeping("question"), answer_keeping.fingerprint(question), statement_of(question)

with st.container(border=True):
    st.text(statement.task)
    givens = statement.givens
    between = "" if all(label for label, _ in givens) else "\n "
    lines = (f"{label}:{between} {text}" if label else f"  {text}" for label, text in givens)
    st.code("\n".join(lines), language=None, wrap_lines=True)
checked, wrong = answer_form.answer_fields(question, name, keep)
if not checked:
    st.caption(t("homework.how_to_answer"))
pending = wrong or next((step for step in question.main_steps if step not in checked), question.main_steps[-1])

helped = current.get("help")
with st.container(horizontal=True):
    st.button(t("homework.next"), type="primary", on_click=another)
    st.button(
        t("homework.hint"), on_click=current.enter, kwargs={**keep(""), "help": "hint"}, disabled=helped == "working"
    )
    st.button(t("homework.show_working"), on_click=current.enter, kwargs={**keep(""), "help": "working"})

tally = TALLY.get()
if tally.get(name) not in ("solved", "shown") and (checked or helped == "working"):
    solved = not wrong and question.main_steps[-1] in checked and checked[question.main_steps[-1]].verdict == "right"
    tally[name] = "shown" if helped == "working" else "solved" if solved else "tried"
st.caption(t("homework.tally", solved=list(tally.values()).count("solved"), tried=len(tally)))

if helped == "hint":
    step = question.sheet.steps[pending]
    st.info(t_markdown("homework.hint_for", step=wording.step_name(step)) + " " + wording.step_hint(step))
elif helped == "working":
    answer_form.working(question, pending)
