"""The conventions of courses and tools, as data."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from metrics_core.scoring.meaning_settings import MeteorSettings
from metrics_core.scoring.settings import (
    BleuSettings,
    CerSettings,
    ChrfSettings,
    RougeSettings,
    Settings,
    TerSettings,
    WerSettings,
)
from metrics_core.support.messages import InputError
from metrics_core.support.rules import Between, OneOf, changed

S = TypeVar("S", bound=Settings)


@dataclass(frozen=True)
class Preset:
    bleu: BleuSettings | None = None
    rouge: RougeSettings | None = None
    chrf: ChrfSettings | None = None
    wer: WerSettings | None = None
    cer: CerSettings | None = None
    ter: TerSettings | None = None
    meteor: MeteorSettings | None = None
    corpus_bleu: Mapping[str, Any] = field(default_factory=dict)
    """What changes when BLEU is for a corpus."""
    is_tool: bool = False
    lacks: tuple[str, ...] = ()
    """Metrics that it does not define, although it has their settings."""

    def settings_of(self, kind: type[S]) -> S | None:
        return next((value for value in vars(self).values() if type(value) is kind), None)


_RAW = BleuSettings(lowercase=False, normalize=False)

PRESETS = {
    "textbook": Preset(BleuSettings(), RougeSettings(), ChrfSettings()),
    "cs224n": Preset(BleuSettings(max_order=2)),
    "d2l": Preset(BleuSettings(tokenizer="words+punctuation", weights="halving", empty_order="omit")),
    "koehn": Preset(BleuSettings(brevity_penalty="linear")),
    "sacrebleu": Preset(
        replace(_RAW, tokenizer="13a", smoothing="exp"),
        chrf=ChrfSettings(lowercase=False, normalize=False),
        ter=TerSettings(tokenizer="whitespace", normalize=False, band=25),
        corpus_bleu={"empty_order": "zero"},
        is_tool=True,
    ),
    "nltk": Preset(
        replace(_RAW, tokenizer="whitespace", empty_order="one", smoothing="tiny"),
        meteor=MeteorSettings(
            tokenizer="whitespace", normalize=False, alignment="from-the-end", wordnet="stems", pooling="mean"
        ),
        is_tool=True,
    ),
    "huggingface": Preset(
        replace(_RAW, tokenizer="13a-unstripped", reference_length="shortest", empty_order="zero"), is_tool=True
    ),
    "rouge-score": Preset(
        rouge=RougeSettings(tokenizer="ascii", normalize=False, sentence_split="newline"),
        is_tool=True,
        lacks=("rougeW", "rougeS", "rougeSU"),
    ),
    "jiwer": Preset(
        wer=WerSettings(tokenizer="jiwer", lowercase=False, normalize=False),
        cer=CerSettings(lowercase=False, normalize=False),
        is_tool=True,
    ),
}


def presets_with(kind: type[Settings], metric: str) -> list[str]:
    """`textbook` defines every metric, by the defaults of its settings."""
    others = [name for name, preset in PRESETS.items() if preset.settings_of(kind) and metric not in preset.lacks]
    return list(dict.fromkeys(["textbook", *others]))


def preset_settings(kind: type[S], metric: str, preset: str, overrides: Mapping[str, Any]) -> S:
    """The preset's settings for a metric that takes this kind, with the caller's changes."""
    usual = kind() if preset == "textbook" else _settings_of(kind, metric, preset)
    chosen = changed(usual, overrides) if overrides else usual
    if isinstance(chosen, BleuSettings) and chosen.smoothing == "floor":  # Above 1 it would be worth more than a match.
        Between(0, 1).check("smoothing_value", chosen.smoothing_value or 0)
    if isinstance(chosen, BleuSettings) and not isinstance(chosen.weights, str):
        if "max_order" in overrides and chosen.max_order != len(chosen.weights):
            raise InputError("weights_for_other_order", weights=len(chosen.weights), order=chosen.max_order)
        return replace(chosen, max_order=len(chosen.weights))
    return chosen


def _settings_of(kind: type[S], metric: str, preset: str) -> S:
    known = PRESETS[OneOf(PRESETS).check("preset", preset)]
    settings = known.settings_of(kind)
    if settings is None or metric in known.lacks:
        name, options = metric if settings else kind.title, ", ".join(presets_with(kind, metric))
        raise InputError("preset_lacks_metric", preset=preset, metric=name, options=options)
    return settings
