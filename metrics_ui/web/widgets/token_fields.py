"""Fields that the lessons on tokens and their probabilities share with homework on them."""

from typing import Any

from metrics_core.language_models import sampling
from metrics_core.language_models.ngram_settings import DISCOUNT, NgramSettings
from metrics_core.support.numerals import read_number, split_numbers
from metrics_core.support.rules import Between, Whole
from metrics_core.tools.homework.kinds.bpe import MERGES
from metrics_ui.i18n import t
from metrics_ui.scenes.bpe import MARKS
from metrics_ui.web.widgets import fields

_TENTHS = [f"{tenths / 10:g}" for tenths in range(1, 21)]
STOPS = {
    "temperature": ["0.01", "0.05", *_TENTHS, "2.5", "3", "4", "5", "10", "100"],
    "top_k": [*map(str, range(1, 11)), "15", "20", "30", "40", "50", "100", "off"],
    "top_p": [*(f"{twentieths / 20:g}" for twentieths in range(1, 20)), "0.98", "0.99", "off"],
}
RULES: dict[str, Whole | Between] = {
    "temperature": sampling.TEMPERATURE,
    "top_k": sampling.TOP_K,
    "top_p": sampling.TOP_P,
}


def slider(name: str, default: str, **more: Any) -> Any:
    return fields.slider(name, t(f"sampling.{name}_slider"), default, STOPS[name], RULES[name], **more)


def end_mark(**more: Any) -> str | None:
    return MARKS[fields.choice("end", t("bpe.end"), list(MARKS), "w", lambda o: MARKS[o] or t("bpe.no_mark"), **more)]


def of_homework(topic: str) -> dict[str, Any]:
    """The settings of a typed question, if it is on one of these lessons."""
    if topic == "bpe":
        return {
            "merges": fields.whole("merges", t("bpe.merges"), 3, MERGES, width=170),
            "end_of_word": end_mark(width=170),
        }
    if topic == "edit-distance":
        label, rule = t("settings.substitution_cost"), Whole(1, 2)
        return {"substitution_cost": fields.whole("substitution_cost", label, 1, rule, width=200)}
    if topic == "interpolation":
        typed = fields.text("lambdas", t("settings.lambdas"), "0.4 0.6", width=240)
        return {"lambdas": [float(read_number(text).value) for text in split_numbers(typed)]}
    if topic == "kneser-ney":
        label, usual = t("settings.discount"), NgramSettings.discount
        return {"discount": fields.real("discount", label, usual, DISCOUNT, 0.05, width=170)}
    if topic == "top-p":
        return {"temperature": slider("temperature", "1", width=170), "top_k": slider("top_k", "off", width=170)}
    return {}
