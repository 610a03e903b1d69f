from functools import partial

import streamlit as st

from metrics_core.tools.homework.kinds.scores import ScoreQuestion
from metrics_ui.homework.presentation import statement_of
from metrics_ui.i18n import t
from metrics_ui.web.sections import answer_form, answer_keeping, question_form
from metrics_ui.web.shell import view
from metrics_ui.web.shell.session import Slot
from metrics_ui.web.widgets import examples, fields, show

LAST_EXAMPLE = Slot("check/last example", int)

with st.container(horizontal=True):
    if example := examples.example_row():
        LAST_EXAMPLE.set(examples.examples().index(example))
topic = view.current().peek("topic") or "bleu"
question = question_form.question_fields(also=partial(answer_keeping.changing_topic, topic))
answer_keeping.follow_question(question)

st.header(t("homework.your_answers"), anchor=False)
st.text(statement_of(question).task)
owner = f"{answer_keeping.shared_by(question.topic)}-{LAST_EXAMPLE.get()}"
keep = fields.keeping("candidate", "references") if isinstance(question, ScoreQuestion) else None
checked, wrong = answer_form.answer_fields(question, owner, keep)
if not checked:
    st.caption(t("homework.how_to_answer"))
if fields.flag("working", t("homework.show_working"), False):
    answer_form.working(question, wrong or question.main_steps[-1])

record, answers = question.record, {name: answer_keeping.typed(name) for name in checked}
arguments = (record.topic, record.candidate, list(record.references) or None, answers)
show.python(
    f"checked = {show.call('check_answers', *arguments, preset=record.preset, **record.settings)}\n"
    "print({step: (found.verdict, found.causes) for step, found in checked.items()})"
)
