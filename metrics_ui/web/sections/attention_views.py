"""The two halves of the lesson on attention: typed numbers, and the translator."""

from typing import Any

import streamlit as st

import metrics_core as mc
from metrics_core.attending.checked import SCORES, additive_network
from metrics_core.attending.comparison import translate
from metrics_core.support.matrices import read_matrix
from metrics_core.support.rules import Whole
from metrics_ui import shipped
from metrics_ui.i18n import t
from metrics_ui.scenes.attention import attention_scene
from metrics_ui.scenes.attentive_translation import attentive_scene
from metrics_ui.web.charts import score_charts
from metrics_ui.web.models import compared_translators
from metrics_ui.web.models.compared_translators import Compared
from metrics_ui.web.sections import translation_views
from metrics_ui.web.widgets import examples, fields, inputs, show, study

MOST_ROWS, MOST_COLUMNS, MAX_CHARACTERS = 10, 8, 2_000


def on_numbers(place: Any) -> None:
    *boxes, last = place.columns([2, 4, 3, 2.5])
    typed = {}
    for (name, key), box in zip({"Q": "queries", "K": "keys", "V": "values"}.items(), boxes, strict=True):
        with box:
            typed[name] = fields.text(key, t(f"attention.field_{key}"), examples.default(key))
    with last:
        score = fields.choice("score", t("attention.score"), SCORES, "scaled-dot", lambda s: t(f"attention.name_{s}"))
    with inputs.examples_and_settings():
        causal = fields.flag("causal", t("attention.causal"), False)
        shown = fields.whole("query", t("attention.query_shown"), 1, Whole(1, MOST_ROWS))
        if score == "additive":
            typed |= {name: fields.text(name, t(f"attention.field_{name}"), "") for name in ("Wq", "Wk", "u")}

    fields.refuse_long(*typed.values(), limit=MAX_CHARACTERS)
    wanted = {name: text for name, text in typed.items() if text.strip() or name in ("Q", "K")}
    read = {name: read_matrix(name, text, MOST_ROWS, MOST_COLUMNS) for name, text in wanted.items()}
    weights = {name: matrix for name, (_, matrix) in read.items()}
    Q, K = weights.pop("Q"), weights.pop("K")
    V = weights.pop("V", K)
    result = mc.attention(Q, K, V, score, causal, **weights)
    network = additive_network(Q, K, **weights) if score == "additive" else None
    shown = min(shown, len(Q)) - 1
    show.player(attention_scene(result, score, read["K"][0], shown, network))
    _explain(compared_translators.as_shipped())
    settings = {"score": score} | ({"causal": True} if causal else {}) | {n: w.tolist() for n, w in weights.items()}
    call = show.call("attention", Q.tolist(), K.tolist(), V.tolist(), **settings)
    show.python(f"result = {call}\nprint(result.weights[{shown}].tolist(), result.output[{shown}].tolist())")


def in_the_translator(place: Any) -> None:
    usual = next(example.values for example in examples.examples() if "korean" in example.values)
    left, middle, right = place.columns([9, 3, 8], vertical_alignment="bottom")
    drop_reference = examples.dropping("english")
    with left:
        source = fields.text("korean", t("attention.korean"), usual["korean"], also=drop_reference)
    with middle:
        translation_views.vocabulary(source, drop_reference, "errands", shipped.compared_translators()["plain"])
    with right:
        english = usual["english"] if source == usual["korean"] else ""
        reference = fields.text("english", t("attention.english"), english, also=fields.keeping("korean"))
    with st.container(horizontal=True, vertical_alignment="center"):
        examples.example_row()
        training = None
        if fields.flag("retrained", t("attention.retrain"), False):
            with inputs.settings_button():
                training = compared_translators.training_fields()

    fields.refuse_long(source, reference, limit=MAX_CHARACTERS)
    compared = compared_translators.retrained(*training) if training else compared_translators.as_shipped()
    glosses = {word: english for word, (english, _) in shipped.glosses("errands").items()}
    with show.errors_here():
        results = {name: translate(network, source) for name, network in compared.networks.items()}
        units = 2 * compared.networks["plain"].encoder.size  # An LSTM hands over h and c.
        show.player(attentive_scene(results, reference, glosses, compared.curves, units))
        scoring = f", mc.sentence_bleu(text, [{reference!r}]).score" if reference.strip() else ""
        show.python(
            f"from metrics_core.attending import comparison\nfrom metrics_ui import shipped\n\n"
            f"networks = {compared.code}\nfor name, network in networks.items():\n"
            f"    text = comparison.translate(network, {source!r}).text\n    print(name, text{scoring})"
        )
    _explain(compared, with_losses=True)


def _explain(compared: Compared, with_losses: bool = False) -> None:
    with study.explanation():
        scores = {t(f"attention.{name}"): curve for name, curve in compared.curves.items()}
        score_charts.lines_through(t("attention.chart"), scores, (t("attention.source_words"), "BLEU"))
        if with_losses:
            losses = {t(f"attention.{name}"): network.losses for name, network in compared.networks.items()}
            score_charts.lines(t("attention.losses"), losses, (t("attention.epoch"), t("attention.loss")))
