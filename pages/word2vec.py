from dataclasses import replace
from typing import Any

import streamlit as st

import metrics_core as mc
from metrics_core.embeddings.word2vec_corpus import Corpus
from metrics_core.embeddings.word2vec_training import Settings, Trainer, Word2vec, nth_update
from metrics_core.support.progress import Progress, part_of
from metrics_core.support.rules import Between, Whole
from metrics_ui import formulas
from metrics_ui.i18n import t
from metrics_ui.scenes.word2vec import training_scene, word2vec_scene
from metrics_ui.web.charts import score_charts
from metrics_ui.web.models.model_choice import built_in_lines
from metrics_ui.web.sections.language_model_views import corpus_field
from metrics_ui.web.shell import jobs, navigation
from metrics_ui.web.widgets import fields, inputs, show

MAX_CHARACTERS = 2_000_000
MAX_OPERATIONS, LIGHT_OPERATIONS = 40e9, 50e6
"""Multiplications in training: the first is about half a minute's worth."""
MOST_MAPPED = 16

left, right = st.columns([3, 2])
with left:
    sentences, source, written_in = corpus_field("royals", "word2vec.built_in_note")
built_in = source == ("built-in", written_in)
with right, st.container(horizontal=True):
    window = fields.whole("window", t("word2vec.window_size"), 2, Whole(1, 10), width=140)
    number = fields.whole("update", t("word2vec.update"), 2, Whole(1, 1000), width=200)
with inputs.examples_and_settings():
    own: dict[str, Any] = {
        "window": window,
        "dimensions": fields.whole("dimensions", t("word2vec.dimensions"), 16 if built_in else 4, Whole(2, 100)),
        "negatives": fields.whole("negatives", t("word2vec.negatives"), 5 if built_in else 2, Whole(0, 20)),
        "epochs": fields.whole("epochs", t("word2vec.epochs"), 0, Whole(0, 1000)) or None,
        "learning_rate": fields.real("learning_rate", t("word2vec.rate"), 0.05, Between(0.001, 100), 0.01),
        "min_count": fields.whole("min_count", t("word2vec.min_count"), 1, Whole(1, 100)),
        "seed": fields.whole("seed", t("settings.seed"), 1, Whole(0, 999_999)),
    }

fields.refuse_long("\n".join(sentences), limit=MAX_CHARACTERS)
settings, corpus = Settings(**own), Corpus.of(sentences, own["min_count"])
scored = settings.negatives + 1 if settings.negatives else len(corpus.vocabulary)
operations = 6 * window * len(corpus.ids) * settings.epochs_for(len(corpus.ids)) * scored * max(settings.dimensions, 32)
if operations > MAX_OPERATIONS:
    raise mc.InputError("training_too_long", times=operations / MAX_OPERATIONS)

kinds = {name: replace(settings, architecture=name, negatives=0) for name in ("cbow", "skip-gram")}
kinds["negative"] = replace(settings, negatives=settings.negatives or 2)
show.player(word2vec_scene(corpus, window, {name: nth_update(corpus, kind, number) for name, kind in kinds.items()}))
show.formula(*formulas.WORD2VEC)


def train(progress: Progress) -> dict[str, Word2vec]:
    architectures = {"CBOW": "cbow", "Skip-gram": "skip-gram"}
    return {
        title: Trainer(corpus, replace(settings, architecture=name)).train(part_of(progress, at, 2))
        for at, (title, name) in enumerate(architectures.items())
    }


st.header(t("word2vec.training"), anchor=False)
models = jobs.remembered(
    "word2vec", (source, settings), t("language-model.training"), train, operations > LIGHT_OPERATIONS
)
with st.container(horizontal=True):
    table = fields.choice(
        "table", t("settings.table"), ["input", "output", "mean"], "input", fields.option_names("table"), buttons=True
    )
    mapped = fields.text("words", t("word2vec.mapped"), "", placeholder=t("word2vec.commonest")).split()
usual = built_in_lines("royals-map", written_in) if built_in else corpus.vocabulary
st.session_state["trained vectors"] = models["Skip-gram"].using(table)
with show.errors_here():
    fields.refuse_long(" ".join(mapped), limit=400)
    show.player(training_scene(models, table, mapped or usual[:MOST_MAPPED]), "map", start="trained")
show.notices(models["CBOW"].notices)
score_charts.lines(
    t("word2vec.loss_chart"),
    {title: model.losses for title, model in models.items()},
    (t("word2vec.epoch_axis"), t("word2vec.loss")),
)
with st.container(horizontal=True):
    # Words that these vectors have, where the lesson's own king and queen might be unknown.
    asked = {"start": usual[0], "minus": usual[2 % len(usual)], "plus": usual[3 % len(usual)], "vectors": "trained"}
    navigation.link_to("analogies", t("word2vec.to_analogies"), asked, icon=":material/arrow_forward:")
    vectors = models["Skip-gram"].using(table)
    show.download(t("word2vec.save"), lambda: vectors.to_text().encode(), "vectors.txt")
show.python(f"model = {show.call('train_word2vec', sentences[:30], **own)}\nprint(model.nearest(model.vocabulary[0]))")
