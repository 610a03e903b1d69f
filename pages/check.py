from functools import partial

import streamlit as st

from metrics_core.tools.homework.kinds.scores import ScoreQuestion
from metrics_core.tools.homework.verdicts import WRONG
from metrics_ui.homework import feedback
from metrics_ui.homework.presentation import statement_of
from metrics_ui.i18n import t
from metrics_ui.scenes.kit.html import el
from metrics_ui.web.sections import answer_keeping, question_form
from metrics_ui.web.sections.answer_form import AnswerForm, lesson_at
from metrics_ui.web.shell import view
from metrics_ui.web.widgets import examples, fields, show

with st.container(horizontal=True):
    example = examples.example_row()
topic = view.current().peek("topic") or "bleu"
question = question_form.question_fields(also=partial(answer_keeping.changing_topic, topic))
answer_keeping.follow_question(question)

keep = fields.keeping("candidate", "references") if isinstance(question, ScoreQuestion) else None
form = AnswerForm(question, keep, may_be_edited=not example)
place_for_form = st.container()
step = feedback.first(WRONG, form.checked) or question.main_steps[-1]
shows_working = fields.flag("working", t("homework.show_working"), False)
with place_for_form:
    heading = [el("h2", t("homework.your_answers")), el("p.task", statement_of(question).task)]
    form.draw(heading, notes=[feedback.solution(question, step)] if shows_working else [])
if shows_working:
    lesson_at(question, step)

record, answers = question.record, {name: form.answers[name] for name in form.checked}
arguments = (record.topic, record.candidate, list(record.references) or None, answers)
show.python(
    f"checked = {show.call('check_answers', *arguments, preset=record.preset, **record.settings)}\n"
    "print({step: (found.verdict, found.causes) for step, found in checked.items()})"
)
