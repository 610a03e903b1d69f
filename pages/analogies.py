from collections.abc import Mapping

import streamlit as st

from metrics_core.embeddings.word2vec_settings import Settings
from metrics_core.scoring.tokens import tokenize
from metrics_ui import shipped
from metrics_ui.i18n import t, t_markdown
from metrics_ui.scenes.analogies import MOST_ANSWERS, analogy_scene
from metrics_ui.web.charts import score_charts
from metrics_ui.web.models import vector_choice
from metrics_ui.web.widgets import examples, fields, inputs, show, study


def judge(attempt: str, givens: Mapping[str, str]) -> tuple[bool, str]:
    table = shipped.word2vec("royals", vector_choice.language_of(givens["wanted"]), Settings())
    words = tokenize(attempt)
    if len(words) != 3 or len(set(words)) != 3 or givens["banned"] in words:
        return False, t_markdown("analogies.attempt_three", banned=givens["banned"])
    [(word, cosine)] = table.analogy(words[0], words[1], words[2], 1)
    return word == givens["wanted"] and cosine > 0.9, t_markdown("analogies.attempt", word=word, cosine=cosine)


study.challenge(judge)
boxes = st.columns([1, 1, 1, 2])
words = {}
for box, key in zip(boxes, ("start", "minus", "plus"), strict=False):
    with box:
        words[key] = fields.text(key, t(f"analogies.{key}"), examples.default(key)).strip()
with boxes[3]:
    option = vector_choice.vectors_field(["built-in", "trained", "english", "multilingual", "upload"])
inputs.examples_only()

fields.refuse_long(*words.values(), limit=100)
vectors = vector_choice.chosen(option, "royals", vector_choice.language_of(words["start"]))
table = vectors.table
code = vectors.code
with show.errors_here():
    show.player(analogy_scene(table, **words))
    code += f"\nprint(vectors.analogy{(*words.values(), MOST_ANSWERS)})"
st.caption(vectors.note)
with study.explanation(), show.errors_here():
    st.subheader(t("analogies.neighbours"), anchor=False)
    usual = next((word for word in words.values() if table.find(word) is not None), table.vocabulary[0])
    word = fields.text("word", t("analogies.neighbours_of"), "", placeholder=usual).strip() or usual
    score_charts.ranking(None, dict(table.nearest(word)) or {word: 1}, "cos")
    code += f"\nneighbours = vectors.nearest({word!r})"
show.python(code)
