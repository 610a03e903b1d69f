from collections.abc import Mapping

import streamlit as st

import metrics_core as mc
from metrics_core.language_models.smoothing import SMOOTHINGS
from metrics_core.support.rules import Whole
from metrics_ui import costs, shipped
from metrics_ui.formats import number, setting
from metrics_ui.i18n import t
from metrics_ui.scenes.chain_rule import chain_answer
from metrics_ui.scenes.language_model import language_model_scene
from metrics_ui.web.models import corpus_choice, model_choice
from metrics_ui.web.sections import language_model_views as views
from metrics_ui.web.shell import jobs, navigation
from metrics_ui.web.widgets import examples, fields, inputs, show, study


def judge(attempt: str, givens: Mapping[str, str]) -> tuple[bool, str]:
    sentences = givens["corpus"].split(" / ")
    bigrams = mc.NgramModel(sentences)
    p, least = bigrams.chain(attempt).probability, min(bigrams.chain(known).probability for known in sentences)
    if bigrams.tokenize(attempt) in map(bigrams.tokenize, sentences):
        return False, t("language-model.attempt_known")
    return p > least, t("language-model.attempt", p=number(p), least=number(least))


study.challenge(judge)
left, right = st.columns(2)
with right, st.container(key="stacked-fields"):
    sentence = fields.text("test", t("language-model.test"), examples.default("test"))
    with st.container(horizontal=True):
        order = fields.whole("order", t("settings.n"), 2, Whole(1, views.MAX_ORDER), width=140)
        smoothing = fields.choice("method", t("settings.smoothing"), SMOOTHINGS, "none", fields.option_names("method"))
with inputs.examples_and_settings():
    changes = views.model_settings(smoothing)
with left:
    text = corpus_choice.corpus_field("harbour", "language-model.built_in_note")

text.refuse_missing_file()
fields.refuse_long(sentence, limit=5_000)
arguments = views.keyword_arguments(changes)
text, corpus_code = views.in_sentences(text)
corpus, identity = text.sentences, (text.identity, smoothing, repr(arguments))
cost = costs.of_ngram_model(text.characters, order)


def train(n: int) -> mc.NgramModel:
    """Typed weights belong to the chosen order alone."""
    return mc.NgramModel(corpus, n, smoothing, **{k: v for k, v in arguments.items() if k != "lambdas" or n == order})


model = jobs.remembered("model", (identity, order), t("language-model.training"), lambda _: train(order), cost)
chain = model.chain(sentence)
show.walkthrough([model.tokenize(sentence)], lambda: language_model_scene(model, corpus, chain), chain_answer(chain))
show.notices([found for found in model.notices if found.code != "run_on_line"], chain.notices)
if text.source != "upload":
    shared = {
        key: setting(value) for key, value in changes.items() if key != "preset" and (order > 1 or key != "lambdas")
    }
    shared |= {"source": text.source, "corpus_language": text.language, "lm_preset": model.preset}
    shared |= {} if text.is_built_in else {"corpus": "\n".join(corpus)}
    shared |= {"test": sentence, "order": str(max(order, 2)), "step": "counts" if smoothing == "none" else smoothing}
    navigation.link_to("smoothing", t("language-model.in_depth"), shared, icon=":material/arrow_forward:")

usual = {name: "\n".join(shipped.lines(name, text.language)) for name in ("held-out", "rivals")}
with study.explanation(), show.errors_here():
    views.held_out(train, identity, model, corpus, usual["held-out"] if text.is_built_in else None)
with show.errors_here():
    views.next_word(model_choice.Choice(lambda: model, (identity, order)))
reordered = f"{sentence}\n{' '.join(reversed(sentence.split()))}"
views.ranked_sentences(model, usual["rivals"] if text.is_built_in else reordered)
show.python(
    f"{corpus_code}\n"
    f"model = {show.call('NgramModel', show.Name('sentences'), order=order, smoothing=smoothing, **arguments)}\n"
    f"chain = model.chain({sentence!r})\n"
    "print(chain.probability, chain.perplexity, len(model.vocabulary))"
)
