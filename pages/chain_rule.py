import math
from collections.abc import Mapping
from functools import partial

import streamlit as st

import metrics_core as mc
from metrics_core.language_models.chain_rule import Chain
from metrics_core.language_models.prefix_counts import PrefixModel
from metrics_core.scoring.tokens import tokenization_for
from metrics_core.support.numerals import split_numbers
from metrics_ui.formats import number
from metrics_ui.i18n import t
from metrics_ui.scenes.chain_rule import chain_answer, chain_scene
from metrics_ui.web.charts import chain_charts
from metrics_ui.web.models import model_choice
from metrics_ui.web.widgets import examples, fields, inputs, settings, show, study

MAX_CHARACTERS = 20_000


def judge(attempt: str, givens: Mapping[str, str]) -> tuple[bool, str]:
    chain = mc.chain_rule(split_numbers(attempt))
    count, all_equal = len(chain.factors), len({factor.probability for factor in chain.factors}) == 1
    said = t("chain-rule.attempt", count=count, product=number(chain.probability), value=chain.perplexity)
    is_four = count == 3 and math.isclose(chain.perplexity, 4)
    return is_four and not all_equal, f"{said} {t('chain-rule.attempt_equal')}" if is_four and all_equal else said


study.challenge(judge)
left, middle, right = st.columns([3, 2, 4])
with left:
    sentence = inputs.sentence()
with middle:
    source = model_choice.model_field("source", ["typed", "corpus"])
with inputs.examples_and_settings():
    chosen = settings.convention(None)
extras = next((found.extras for found in examples.examples() if found.values["sentence"] == sentence), {})


def from_typed_probabilities() -> Chain:
    tokens = mc.tokenize(sentence, **chosen.arguments)
    usual = extras.get("probabilities", " ".join(["1/2"] * len(tokens)))
    typed = fields.text(
        "probabilities", t("chain-rule.probabilities", count=len(tokens)), usual, also=fields.keeping("sentence")
    )
    if typed == usual and "probabilities" not in extras:
        st.caption(t("chain-rule.placeholders"))
    fields.refuse_long(typed)
    if not tokens:
        raise mc.InputError("no_words")
    return mc.chain_rule(split_numbers(typed), tokens)


def from_a_corpus() -> Chain:
    usual = extras.get("corpus") or examples.examples()[0].extras["corpus"]
    corpus = fields.text("corpus", t("chain-rule.corpus"), usual, area=True, also=fields.keeping("sentence"))
    fields.refuse_long(corpus, sentence, limit=MAX_CHARACTERS // 2)
    return PrefixModel(fields.lines_of(corpus), tokenization_for(chosen.preset, **chosen.changes)).chain(sentence)


def from_a_model() -> Chain | None:
    choice = model_choice.chosen(source)
    return choice.run("chain", sentence, lambda model: model.chain(sentence)) if choice else None


fields.refuse_long(sentence, limit=MAX_CHARACTERS)
with right:
    chain = {"typed": from_typed_probabilities, "corpus": from_a_corpus}.get(source, from_a_model)()

if chain:
    tokens = [factor.token for factor in chain.factors]
    scene = partial(chain_scene, chain, counted=source == "corpus")
    show.walkthrough([tokens], scene, chain_answer(chain))
    show.notices(chain.notices)
    with study.explanation():
        chain_charts.running_log(chain)
    probabilities = [str(f.ratio) if f.ratio and f.probability else float(f.probability) for f in chain.factors]
    show.python(
        f"result = {show.call('chain_rule', probabilities, tokens)}\n"
        "print(result.probability, result.log_probability, result.perplexity)"
    )
