"""A language model's settings, and the model at work: predicting, sampling, being measured and ranking."""

import json
import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import Any

import streamlit as st

from metrics_core.language_models.language_model import NgramModel
from metrics_core.language_models.next_token import LanguageModel
from metrics_core.language_models.ngram_corpus import run_on
from metrics_core.language_models.ngram_settings import NGRAM_PRESETS, NGRAM_RULES, usual_settings
from metrics_core.language_models.sampling import sample
from metrics_core.support.messages import InputError, excerpt, notice
from metrics_core.support.numerals import read_number, split_numbers
from metrics_core.support.rules import Between, Whole
from metrics_core.text.sentences import split_sentences
from metrics_ui import costs
from metrics_ui.formats import number
from metrics_ui.i18n import literal, t, t_markdown, worded
from metrics_ui.scenes.chain_rule import conditional
from metrics_ui.web.charts import score_charts
from metrics_ui.web.models import model_choice
from metrics_ui.web.models.corpus_choice import ChosenCorpus
from metrics_ui.web.shell import jobs, view
from metrics_ui.web.widgets import fields, panels, settings, show

MAX_ORDER, MOST_CHOICES, HIGHEST_CHARTED = 5, 8, 4
OWN_SETTINGS = {
    "add-k": ["k"],
    "stupid-backoff": ["alpha"],
    "absolute-discounting": ["discount", "uniform_base"],
    "kneser-ney": ["discount", "uniform_base"],
}


def model_settings(*smoothings: str) -> dict[str, Any]:
    """What has been changed from the preset, of the settings that these smoothings use."""
    preset = fields.choice(
        "lm_preset", t("settings.preset"), list(NGRAM_PRESETS), "textbook", fields.option_names("preset")
    )
    own = dict.fromkeys(name for smoothing in smoothings for name in OWN_SETTINGS.get(smoothing, []))
    changes: dict[str, Any] = {} if preset == "textbook" else {"preset": preset}
    for name in (*own, "padding", "vocabulary", "min_count", *settings.TEXT):
        usual = getattr(usual_settings(preset, smoothings[-1]), name)
        if name == "alpha":  # Elsewhere that name is a length penalty's.
            value = fields.real(name, t("settings.backoff_factor"), usual, Between(0, 1), 0.1)
        else:
            value = settings.setting_field(name, usual, NGRAM_RULES[name])
        if value != usual:
            changes[name] = value
    if "interpolation" in smoothings and (typed := fields.text("lambdas", t("settings.lambdas"), "").strip()):
        changes["lambdas"] = typed
    return changes


def keyword_arguments(changes: dict[str, Any]) -> dict[str, Any]:
    typed = changes.get("lambdas")
    return changes | ({"lambdas": [float(read_number(text).value) for text in split_numbers(typed)]} if typed else {})


def in_sentences(text: ChosenCorpus) -> tuple[ChosenCorpus, str]:
    """The corpus and its Python. If it was pasted as paragraphs, the learner is asked whether to cut them."""
    if not (line := run_on(text.sentences)):
        return text, text.code
    if not fields.flag("split", t("language-model.split"), False):
        st.warning(worded(notice("run_on_line", line=excerpt(line)), markdown=True))
        return text, text.code
    code = (
        f"from metrics_core.text.sentences import split_sentences\n\n{text.code}\n"
        "sentences = split_sentences('\\n'.join(sentences))"
    )
    return replace(text, sentences=split_sentences("\n".join(text.sentences)), identity=(text.identity, "split")), code


def _tokens(written: str) -> tuple[str, ...]:
    try:
        tokens = json.loads(written)
        "".join(tokens).encode()
    except (ValueError, TypeError, RecursionError):
        raise InputError("damaged_link") from None
    return tuple(tokens)[:150]


def next_word(own: model_choice.Choice) -> None:
    st.header(t("language-model.next_word"), anchor=False)
    current = view.current()
    option = model_choice.model_field("predictor", ["trained"], also=lambda _: {"built": None}, width=340)
    choice = own if option == "trained" else model_choice.chosen(option, "The last ferry", seed_key="training_seed")
    if not choice:
        return
    built = fields.read("built", tuple[str, ...](), _tokens)
    model, after = choice.run("next", built, lambda model: (model, model.next_tokens([built])[0]))
    panels.text(" ".join(map(model.shown, built)) or "…")
    if choice is not own:
        show.notices(model.notices)
    top = [] if built and model.is_finished(built) else after.top(MOST_CHOICES)

    def build(tokens: tuple[str, ...]) -> dict[str, Any]:
        return {
            "on_click": current.enter,
            "kwargs": {"built": json.dumps(tokens, ensure_ascii=False) if tokens else None},
        }

    with st.container(horizontal=True):
        for at, (token, _) in enumerate(top):
            st.button(literal(model.shown(token)), key=f"next-word-{at}", **build((*built, token)))
        st.button(
            t("language-model.undo"), icon=":material/undo:", type="tertiary", disabled=not built, **build(built[:-1])
        )
    if top:
        score_charts.ranking(None, {model.shown(token): p for token, p in top}, t("steps.probability"))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        seed = fields.whole("seed", t("language-model.sample_seed"), 1, Whole(0, 999_999), width=220)
        drawn = choice.run("sample", (built, seed), lambda model: sample(model, seed, built, 20))
        panels.text(model.text(drawn) or "…")


def _new_sentence(corpus: Sequence[str], model: NgramModel) -> str:
    """The start of one of the corpus's sentences and the end of another."""
    known = [tokens[:30] for tokens in model.tokenize_all(corpus[:6])]
    spliced = (b[:cut] + a[cut:] for cut in (1, 2, 3) for a in known for b in reversed(known))
    return " ".join(next((tokens for tokens in spliced if tokens not in known), ()))


def held_out(
    train: Callable[[int], NgramModel],
    identity: Hashable,
    chosen: NgramModel,
    corpus: Sequence[str],
    usual: str | None,
) -> None:
    st.markdown(f"**{t('language-model.held_out')}**")
    order = chosen.order
    usual = usual or _new_sentence(corpus, chosen)
    text = fields.text("held_out", t("language-model.held_out_text"), usual, area=True)
    if not text.strip():
        return
    fields.refuse_long(text)
    sentences, orders = fields.lines_of(text), range(1, max(order, HIGHEST_CHARTED) + 1)

    def measure(_: object) -> tuple[list[float], str | None, int]:
        values, zero = [], None
        for model in map(train, orders):
            values.append(model.perplexity(sentences))
            if zero is None and math.isinf(values[-1]):
                chain = next(
                    chain for line in sentences if model.tokenize(line) and not (chain := model.chain(line)).probability
                )
                at = next(at for at, factor in enumerate(chain.factors) if not factor.probability)
                zero = conditional(chain.factors[at].token, chain.context(at))
        trained_on = set(chosen.tokenize_all(corpus))
        return values, zero, sum(tokens in trained_on for tokens in chosen.tokenize_all(sentences))

    cost = costs.Cost(costs.of_ngram_model(sum(map(len, corpus)), sum(orders)).seconds)
    values, zero, seen = jobs.remembered(
        "held_out", (identity, text, order), t("language-model.training"), measure, cost
    )
    if seen:
        st.warning(t("language-model.not_held_out", count=seen))
    show.figures([(f"n = {n}", number(value, 4)) for n, value in zip(orders, values, strict=True)])
    if finite := {f"n = {n}": value for n, value in zip(orders, values, strict=True) if math.isfinite(value)}:
        score_charts.ranking(None, finite, t("chain-rule.perplexity"))
    if zero:
        st.info(t_markdown("language-model.zero_named", factor=zero))


def ranked_sentences(model: LanguageModel, usual: str) -> None:
    st.header(t("language-model.ranking"), anchor=False)
    text = fields.text("rivals", t("language-model.ranking_text"), usual, area=True)
    fields.refuse_long(text, limit=5_000)
    chains = {line: model.chain(line) for line in fields.lines_of(text) if model.tokenize(line)}
    rows = [
        (line, number(chain.probability), number(chain.perplexity))
        for line, chain in sorted(chains.items(), key=lambda pair: -pair[1].log_probability)
    ]
    panels.table([t("site.sentence"), "P", t("chain-rule.perplexity")], rows)
