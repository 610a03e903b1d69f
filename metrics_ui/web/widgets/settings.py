"""Widgets for a metric's settings. They start from the preset, and only changes go into the call and the link."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from dataclasses import fields as fields_of
from typing import Any

from metrics_core.scoring.catalogue import METRICS, RULES, presets_defining, settings_for
from metrics_core.scoring.presets import PRESETS
from metrics_core.scoring.settings import MAX_ORDER, WEIGHT_RULES, BleuSettings
from metrics_core.support.numerals import read_number, split_numbers
from metrics_core.support.rules import Between, Flag, OneOf, Rule, Whole
from metrics_core.text.tool_tokenizers import has_morphemes
from metrics_ui.i18n import t, t_markdown
from metrics_ui.web.shell import page, view
from metrics_ui.web.widgets import fields

TEXT = ("tokenizer", "lowercase")
ROUGE = ("beta", "multi_reference", *TEXT, "stem")
_ONE_METRICS_OWN = ("13a-unstripped", "chrf++", "jiwer", "char+space")
_STEPS = {"beta": 0.5, "weight": 0.1, "smoothing_value": 0.1, "k": 0.5, "discount": 0.05}
_STEPS |= {"alpha": 0.05, "gamma": 0.1, "rescale": 0.05}
_LABELS: dict[tuple[str | None, str], str] = {("meteor", "beta"): "settings.meteor_beta"}
"""Where one name means something else to another metric."""


@dataclass
class Convention:
    preset: str
    changes: dict[str, Any] = field(default_factory=dict)

    @property
    def arguments(self) -> dict[str, Any]:
        """The keyword arguments for a core function."""
        arguments = self.changes.copy() if self.preset == "textbook" else {"preset": self.preset, **self.changes}
        if (weights := arguments.get("weights", "uniform")) not in WEIGHT_RULES:
            arguments["weights"] = [float(read_number(number).value) for number in split_numbers(weights)]
            arguments.pop("max_order", None)
        return arguments

    def arguments_for(self, metric: str) -> dict[str, Any]:
        """On a page of several metrics: this preset where it defines the metric, and otherwise the default."""
        preset = self.preset if self.preset in presets_defining(metric) else "textbook"
        changes = {k: v for k, v in self.changes.items() if k not in METRICS[metric].own_settings}
        return {"preset": preset, **changes}


def preset_field(also: fields.AlsoEnter | None = None) -> str:
    def forget_changes(preset: str) -> dict[str, str | None]:
        return {**dict.fromkeys(RULES), **(also(preset) if also else {})}

    names = fields.option_names("preset")
    return fields.choice("preset", t("settings.preset"), list(PRESETS), "textbook", names, also=forget_changes)


def convention(metric: str | None, names: Sequence[str] = TEXT, preset: str | None = None) -> Convention:
    """Draws the preset and the named settings. A metric of None needs only tokens, which every preset defines."""
    preset = preset or preset_field()
    if metric and preset not in presets_defining(metric):
        name = metric if metric in PRESETS[preset].lacks else METRICS[metric].settings.title
        page.current().problems.info(t_markdown("site.preset_lacks_metric", preset=preset, metric=name))
        preset = "textbook"
    start = settings_for(metric or next(name for name in METRICS if preset in presets_defining(name)), preset, {})
    usual = {setting.name: getattr(start, setting.name) for setting in fields_of(start)}
    chosen = Convention(preset)
    for name in names:
        rule = RULES[name]
        if name == "smoothing_value":
            smoothing = chosen.changes.get("smoothing", usual["smoothing"])
            if not (constant := BleuSettings(smoothing=smoothing).smoothing_constant):
                continue
            usual[name], rule = constant, Between(0, 1) if smoothing == "floor" else rule
        if (value := setting_field(name, usual[name], rule, _LABELS.get((metric, name)))) != usual[name]:
            chosen.changes[name] = value
    return chosen


def _tokenizer_name(option: str) -> str:
    missing = option == "ko-mecab" and not has_morphemes()
    return t("settings.tokenizer_missing") if missing else fields.option_names("tokenizer")(option)


def _order_of_weights(weights: str) -> dict[str, str]:
    count = len(split_numbers(weights))
    return {"max_order": str(count)} if 0 < count <= MAX_ORDER and weights not in WEIGHT_RULES else {}


def setting_field(name: str, usual: Any, rule: Rule, label_key: str | None = None) -> Any:
    label = t(label_key or f"settings.{name}")
    if isinstance(rule, Flag):
        return fields.flag(name, label, usual)
    if name == "max_skip":
        value = fields.whole(name, label, -1, Whole(-1, 100))
        return None if value < 0 else value
    if isinstance(rule, Whole):
        return fields.whole(name, label, usual, rule, also=lambda _: {"weights": None} if name == "max_order" else {})
    if isinstance(rule, Between):
        return fields.real(name, label, usual, rule, _STEPS[name])
    if not isinstance(rule, OneOf):
        placeholder = fields.option_names(name)(usual)
        return fields.text(name, label, "", placeholder=placeholder, also=_order_of_weights).strip() or usual
    if other_name := dict(rule.other_names).get(view.current().peek(name) or ""):
        view.current().enter(**{name: other_name})
    if name == "tokenizer":
        options = [option for option in rule.options if option not in _ONE_METRICS_OWN or option == usual]
        return fields.choice(name, label, options, usual, _tokenizer_name)
    also = (lambda _: {"smoothing_value": None}) if name == "smoothing" else None
    return fields.choice(name, label, list(rule.options), usual, fields.option_names(name), also=also)
