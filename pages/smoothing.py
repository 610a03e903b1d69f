from collections.abc import Mapping
from textwrap import indent

import streamlit as st

import metrics_core as mc
from metrics_core.language_models.smoothing import SMOOTHINGS
from metrics_core.support.rules import Whole
from metrics_ui import costs
from metrics_ui.formats import number
from metrics_ui.i18n import t
from metrics_ui.scenes.smoothing import least_likely, smoothing_scene
from metrics_ui.web.models import corpus_choice
from metrics_ui.web.sections import language_model_views as views
from metrics_ui.web.shell import jobs
from metrics_ui.web.widgets import examples, fields, inputs, show, study


def judge(attempt: str, givens: Mapping[str, str]) -> tuple[bool, str]:
    model = mc.NgramModel([*givens["corpus"].split(" / "), *attempt.split("/")], 2, "kneser-ney")
    rare, common = (len(model.predecessors(givens[key])) for key in ("rare", "common"))
    times = [int(model.evidence(model.encoded([[givens[key]]])).count[0]) for key in ("rare", "common")]
    values = {"rare": givens["rare"], "common": givens["common"], "a": rare, "b": common}
    return times[0] < times[1] and rare > common, t("smoothing.attempt", **values, m=times[0], n=times[1])


study.challenge(judge)
left, right = st.columns(2)
with right, st.container(key="stacked-fields"):
    sentence = fields.text("test", t("language-model.test"), examples.default("test"), also=lambda _: {"word": None})
    with (row := st.container(horizontal=True)):
        order = fields.whole("order", t("settings.n"), 2, Whole(2, views.MAX_ORDER), width=140)
with inputs.examples_and_settings():
    changes = views.model_settings(*SMOOTHINGS)
with left:
    text = corpus_choice.corpus_field("harbour", "language-model.built_in_note")

text.refuse_missing_file()
fields.refuse_long(sentence, limit=1_000)
arguments = views.keyword_arguments(changes)
text, corpus_code = views.in_sentences(text)
model = jobs.remembered(
    "model",
    (text.identity, order, repr(arguments)),
    t("language-model.training"),
    lambda _: mc.NgramModel(text.sentences, order, "none", **arguments),
    costs.of_ngram_model(text.characters, order),
)
chain = model.chain(sentence)
numbered = {str(at): f"{at}. {factor.token}" for at, factor in enumerate(chain.factors, 1)}
fields.lapse_beyond("word", len(numbered))
with row:
    usual = str(least_likely(chain) + 1)
    chosen = fields.choice("word", t("smoothing.word"), list(numbered), usual, numbered.__getitem__, names_change=True)
    at = int(chosen) - 1

word, context = chain.factors[at].token, list(chain.context(at))
models = [model.with_smoothing(smoothing) for smoothing in SMOOTHINGS]
answer = [(t(f"smoothing.method_{one.smoothing}"), number(one.probability(word, context))) for one in models]
show.walkthrough([model.tokenize(sentence)], lambda: smoothing_scene(model, text.sentences, sentence, at), answer)
told_on_stage = ("run_on_line", "backoff_scores")
show.notices([found for one in models for found in one.notices if found.code not in told_on_stage], chain.notices)

call = show.call("NgramModel", show.Name("sentences"), order, show.Name("smoothing"), **arguments)
show.python(
    f"{corpus_code}\n"
    f"for smoothing in {list(SMOOTHINGS)!r}:\n"
    f"{indent(f'model = {call}', '    ')}\n"
    f"    print(smoothing, model.probability({word!r}, {context!r}))"
)
