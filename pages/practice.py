import json
import random

import streamlit as st

from metrics_core.support.rules import Whole
from metrics_core.tools.homework.assignments import question_record
from metrics_core.tools.homework.exercises import DIFFICULTIES, exercise, exercise_on
from metrics_core.tools.homework.kinds.scores import ScoreQuestion
from metrics_core.tools.homework.topics import TOPICS
from metrics_core.tools.homework.verdicts import RIGHT, WRONG
from metrics_ui.homework import feedback, wording
from metrics_ui.homework.boxes import stated
from metrics_ui.homework.presentation import statement_of
from metrics_ui.i18n import language, t
from metrics_ui.scenes.kit.html import el
from metrics_ui.web.sections import answer_keeping, question_form
from metrics_ui.web.sections.answer_form import AnswerForm, lesson_at
from metrics_ui.web.shell import view
from metrics_ui.web.widgets import fields, settings, study

MAX_SEED = 999_999

current, progress = view.current(), study.progress()


def afresh(_: str = "") -> dict[str, None]:
    return {**answer_keeping.forgetting(), "question": None, "help": None}


with st.container(horizontal=True, vertical_alignment="bottom"):
    topic = fields.choice(
        "topic", t("homework.topic"), list(TOPICS), "precision", wording.topic_name, also=afresh, width=200
    )
    seed = fields.whole("seed", t("homework.number"), 1, Whole(1, MAX_SEED), afresh, width=140)
    names = fields.option_names("difficulty")
    difficulty = fields.choice(
        "difficulty", t("settings.difficulty"), DIFFICULTIES, "easy", names, buttons=True, also=afresh
    )
    preset = "textbook"
    if issubclass(TOPICS[topic].kind, ScoreQuestion):  # Nothing else depends on a convention.
        with st.container(width=280):
            preset = settings.preset_field(also=afresh)

# The link holds the question itself, so that it outlives any change to the generator.
question = fields.read("question", None, lambda written: question_form.stored_questions(f"[{written or 0}]")[0])
question = question or exercise(topic, difficulty, seed, wording.phrasebook(language.get()), preset)
current.shown["question"] = json.dumps(question_record(question), ensure_ascii=False)
form = AnswerForm(question, fields.keeping("question"))
wrong, final = feedback.first(WRONG, form.checked), form.checked.get(question.main_steps[-1])

name = answer_keeping.fingerprint(question)
if form.pressed in ("hint", "working") and current.peek("help") != "working":
    current.enter(help=form.pressed)
elif form.pressed == "check" and current.peek("help") == "hint":
    current.enter(help=None)
if (helped := current.get("help")) == "working":
    progress.note_exercise(topic, name, "shown")
elif form.pressed == "check" and form.checked:
    is_solved = not wrong and final is not None and final.verdict == RIGHT
    causes = progress.likeliest(form.checked[wrong].causes) if wrong else []
    progress.note_exercise(topic, name, "solved" if is_solved else "tried", causes)

new_seed = random.randint(1, MAX_SEED // 2)
recurring = [found for found in progress.recurring_mistakes() if wording.is_cause(found[0])]
cause, made_in, count = recurring[0] if recurring else ("", "", 0)
remedy = exercise_on(cause, made_in, new_seed)
if form.pressed in ("another", "remedy"):
    chosen = remedy if remedy and form.pressed == "remedy" else (topic, difficulty, new_seed)
    current.enter(**afresh(), topic=chosen[0], difficulty=chosen[1], seed=str(chosen[2]))
    st.rerun()

notes = [feedback.hint(question, form.next_step)] if helped == "hint" else []
if helped == "working":
    notes.append(feedback.solution(question, form.next_step))
if remedy:
    notes.append(feedback.recurring(cause, count))
solved, tried = progress.record(topic)
if tried:
    notes.append(el("p.muted", t("homework.tally", topic=wording.topic_name(topic), solved=solved, tried=tried)))
buttons = {"hint": t("homework.hint"), "working": t("homework.show_working"), "another": t("homework.next")}
form.draw(stated(statement_of(question)), buttons, notes)
if helped == "working":
    lesson_at(question, form.next_step)
