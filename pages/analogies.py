import streamlit as st

from metrics_ui import formulas
from metrics_ui.i18n import t
from metrics_ui.scenes.analogies import MOST_ANSWERS, analogy_scene
from metrics_ui.web.charts import score_charts
from metrics_ui.web.models import vector_choice
from metrics_ui.web.widgets import examples, fields, inputs, show

boxes = st.columns([1, 1, 1, 2])
words = {}
for box, key in zip(boxes, ("start", "minus", "plus"), strict=False):
    with box:
        words[key] = fields.text(key, t(f"analogies.{key}"), examples.default(key), live=False).strip()
with boxes[3]:
    option = vector_choice.vectors_field(["built-in", "trained", "english", "multilingual", "upload"])
inputs.examples_only()

fields.refuse_long(*words.values(), limit=100)
vectors = vector_choice.chosen(option, "royals", vector_choice.language_of(words["start"]))
table = vectors.table
show.player(analogy_scene(table, **words))
show.formula(formulas.ANALOGY)
st.header(t("analogies.neighbours"), anchor=False)
word = fields.text("word", t("language-model.word"), "", live=False, placeholder=words["start"]).strip()
word = word or words["start"]
show.python(
    f"{vectors.code}\nprint(vectors.analogy{(*words.values(), MOST_ANSWERS)})\nneighbours = vectors.nearest({word!r})"
)
score_charts.ranking(None, dict(table.nearest(word)) or {word: 1}, "cos")
