import re
from collections.abc import Mapping
from dataclasses import replace

import streamlit as st

import metrics_core as mc
from metrics_core.embeddings.word2vec_update import nth_update
from metrics_core.support.rules import Whole
from metrics_ui import costs, links, shipped
from metrics_ui.i18n import t, t_markdown
from metrics_ui.scenes.word2vec import training_scene, word2vec_scene
from metrics_ui.web.charts import score_charts
from metrics_ui.web.models import word2vec_choice
from metrics_ui.web.shell import navigation
from metrics_ui.web.widgets import fields, inputs, show, study

ARCHITECTURES = {"CBOW": "cbow", "Skip-gram": "skip-gram"}
MOST_MAPPED, MAX_ATTEMPT_CHARACTERS = 16, 200


def judge(attempt: str, givens: Mapping[str, str]) -> tuple[bool, str]:
    fields.refuse_long(attempt, limit=MAX_ATTEMPT_CHARACTERS)
    a, b, sentences = givens["a"], givens["b"], re.split(r"[.!?\n]", attempt)
    if any({a, b} <= set(mc.tokenize(sentence)) for sentence in sentences):
        return False, t("word2vec.attempt_together")
    with word2vec_choice.soonest():
        model = mc.train_word2vec(sentences, dimensions=8, epochs=100)
    [(nearest, _)], cosine = model.nearest(a, 1), model.similarity(a, b)
    return nearest == b and cosine > 0.9, t_markdown("word2vec.attempt", a=a, nearest=nearest, cosine=cosine)


study.challenge(judge)
left, right = st.columns([5, 1])
with left, st.container(horizontal=True):
    text = word2vec_choice.text_field()
with right, st.container(horizontal=True):
    window = word2vec_choice.window_field()
with inputs.examples_and_settings():
    settings = word2vec_choice.settings_fields(text, window)
    number = fields.whole("update", t("word2vec.update"), 2, Whole(1, 1000))

training = word2vec_choice.Training(text, settings)
corpus = training.corpus
kinds = {name: replace(settings, architecture=name, negatives=0) for name in ARCHITECTURES.values()}
kinds["negative"] = replace(settings, negatives=settings.negatives or 2)
with show.errors_here(), word2vec_choice.soonest():
    updates = {name: nth_update(corpus, kind, number) for name, kind in kinds.items()}
    show.player(word2vec_scene(corpus, window, updates, training.sketch()))
show.notices(corpus.notices)
with study.explanation():
    beside = st.container()

st.header(t("word2vec.training"), anchor=False)
models = {title: training.model(name) for title, name in ARCHITECTURES.items()}
with st.container(horizontal=True):
    trained = word2vec_choice.table_field(training)
    mapped = fields.text("words", t("word2vec.mapped"), "", placeholder=t("word2vec.commonest")).split()
word2vec_choice.LATEST.set(trained)
usual = shipped.lines("royals-map", text.language) if text.is_built_in else corpus.vocabulary
with show.errors_here():
    fields.refuse_long(" ".join(mapped), limit=400)
    show.player(training_scene(models, trained.table, mapped or usual[:MOST_MAPPED]), "map", start="trained")
with beside:
    losses = {title: model.losses for title, model in models.items()}
    score_charts.lines(t("word2vec.loss_chart"), losses, (t("word2vec.epoch_axis"), t("word2vec.loss")))
with st.container(horizontal=True):
    # Words that these vectors have, where the lesson's own king and queen might be unknown.
    known = [word for word in usual[:4] if word in corpus.vocabulary] or corpus.vocabulary
    asked = {"start": known[0], "minus": known[2 % len(known)], "plus": known[3 % len(known)], "vectors": "trained"}
    if links.to_query(asked | trained.link):  # A corpus too long for a link goes there with the session.
        asked |= trained.link
    navigation.link_to("analogies", t("word2vec.to_analogies"), asked, icon=":material/arrow_forward:")
    vectors = trained.vectors
    show.download(
        t("word2vec.save"), lambda: vectors.to_text().encode(), "vectors.txt", costs.of_table(vectors.vectors.size)
    )
show.python(
    f"{text.code}\ncbow = {training.call('cbow')}\nskip_gram = {training.call('skip-gram')}\n"
    "print(cbow.losses[-1], skip_gram.losses[-1])\n"
    f"vectors = skip_gram.using({trained.table!r})"
)
