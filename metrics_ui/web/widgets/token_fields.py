"""Fields that the lessons on tokens and their probabilities share with homework on them."""

from typing import Any

from metrics_core.language_models import sampling
from metrics_core.support.rules import Between, Whole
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
