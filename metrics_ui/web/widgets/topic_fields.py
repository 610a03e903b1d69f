"""The settings of a typed question, for the topics that have some of their own."""

from collections.abc import Callable

from metrics_core.language_models.ngram_settings import DISCOUNT, NGRAM_RULES, NgramSettings
from metrics_core.support.numerals import read_number, split_numbers
from metrics_core.support.rules import Whole
from metrics_core.tools.homework.kinds.attention import MOST_KEYS, SCORES
from metrics_core.tools.homework.kinds.bpe import MERGES
from metrics_ui.i18n import t
from metrics_ui.web.widgets import fields, inputs, settings
from metrics_ui.web.widgets.token_fields import end_mark, slider

Settings = dict[str, object]


def _add_one() -> Settings:
    return {"vocabulary": settings.setting_field("vocabulary", "words+end+unk", NGRAM_RULES["vocabulary"])}


def _attention() -> Settings:
    names = {name: t(f"attention.name_{name}") for name in SCORES.options}
    score = fields.choice("score", t("attention.score"), list(names), "scaled-dot", names.__getitem__, width=180)
    position = fields.whole("position", t("homework.mask_position"), 0, Whole(0, MOST_KEYS), width=300)
    return {"score": score} | ({"position": position} if position else {})


def _bpe() -> Settings:
    return {"merges": fields.whole("merges", t("bpe.merges"), 3, MERGES, width=170), "end_of_word": end_mark(width=170)}


def _edit_distance() -> Settings:
    label = t("settings.substitution_cost")
    return {"substitution_cost": fields.whole("substitution_cost", label, 1, Whole(1, 2), width=200)}


def _interpolation() -> Settings:
    typed = fields.text("lambdas", t("settings.lambdas"), "0.4 0.6", width=240)
    return {"lambdas": [float(read_number(text).value) for text in split_numbers(typed)]}


def _kneser_ney() -> Settings:
    label, usual = t("settings.discount"), NgramSettings.discount
    return {"discount": fields.real("discount", label, usual, DISCOUNT, 0.05, width=170)}


def _rnn_step() -> Settings:
    names = {"columns": "W·x", "rows": "x·W"}
    order = fields.choice("weights", t("homework.product_order"), list(names), "columns", names.__getitem__, width=180)
    return {"columns": order == "columns"}


def _top_p() -> Settings:
    return {"temperature": slider("temperature", "1", width=170), "top_k": slider("top_k", "off", width=170)}


OWN_SETTINGS: dict[str, Callable[[], Settings]] = {
    "add-one": _add_one,
    "attention": _attention,
    "bpe": _bpe,
    "edit-distance": _edit_distance,
    "interpolation": _interpolation,
    "kneser-ney": _kneser_ney,
    "meteor": lambda: dict(inputs.synonyms("")),
    "rnn-step": _rnn_step,
    "top-p": _top_p,
}
"""By topic. Each draws its fields, and returns what the question is made with."""
