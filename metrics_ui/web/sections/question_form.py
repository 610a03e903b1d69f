"""The fields in which a learner or a teacher types a question."""

import json

import streamlit as st

from metrics_core.language_models.language_model import NGRAM_RULES
from metrics_core.support.messages import InputError
from metrics_core.tools.homework.assignments import question_from
from metrics_core.tools.homework.questions import BLEU_TOPICS, Question
from metrics_ui.homework.wording import topic_name
from metrics_ui.i18n import t
from metrics_ui.web.widgets import fields, inputs, settings

SCORING = (*BLEU_TOPICS, "rouge1", "rouge2", "rouge3", "rougeL")
_BAKERY = "we bake bread\nwe bake pies\nthey sell bread"
OTHERS = {
    "chain-rule": ("0.5 0.4 0.7", None),
    "ngram-probability": ("we bake", _BAKERY),
    "add-one": ("we bake", _BAKERY),
    "perplexity": ("we bake bread", _BAKERY),
    "beam-search": ("2", "<s>: the 0.6, a 0.4\nthe: cat 0.5, dog 0.3, owl 0.2\na: cat 0.1, dog 0.9"),
    "cosine": ("1 2 2", "3 0 4"),
    "training-pairs": ("2", "the last ferry leaves at six"),
}
"""Each with the texts that its fields start from."""


def question_fields(also: fields.AlsoEnter | None = None, preset: str | None = None) -> Question:
    row = st.container(horizontal=True, vertical_alignment="bottom")
    with row:
        topic = fields.choice(
            "topic", t("homework.topic"), [*SCORING, *OTHERS], "bleu", topic_name, also=also, width=260
        )
    if topic in OTHERS:
        first, second = OTHERS[topic]
        given = fields.text(f"{topic}.first", t(f"homework.first_{topic}"), first)
        rest = fields.text(f"{topic}.second", t(f"homework.second_{topic}"), second, area=True) if second else ""
        own = {}
        if topic == "add-one":
            own["vocabulary"] = settings.setting_field("vocabulary", "words+end+unk", NGRAM_RULES["vocabulary"])
        return Question(topic, given, tuple(fields.lines_of(rest)), settings=own)

    metric = "bleu" if topic in BLEU_TOPICS else topic
    names = ["max_order", "weights", "smoothing"] if metric == "bleu" else ["beta"]
    with row:
        if preset is None:
            with st.container(width=300):
                preset = settings.preset_field()
        with inputs.settings_button():
            chosen = settings.convention(metric, [*names, *settings.TEXT], preset)
    pair = inputs.pair()
    changes = {name: value for name, value in chosen.arguments.items() if name != "preset"}
    return Question(topic, pair.candidate, tuple(pair.references), chosen.preset, changes)


def stored_questions(written: str) -> list[Question]:
    """From the JSON in a link."""
    try:
        return list(map(question_from, json.loads(written)))
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise InputError("damaged_link") from None
