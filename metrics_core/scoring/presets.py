"""The conventions of courses and tools, as data."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from metrics_core.scoring.settings import BleuSettings, ChrfSettings, RougeSettings, overridden
from metrics_core.support.messages import InputError
from metrics_core.support.rules import OneOf

FAMILIES = {"bleu": "BLEU", "rouge": "ROUGE", "chrf": "chrF"}


@dataclass(frozen=True)
class Preset:
    bleu: BleuSettings | None = None
    rouge: RougeSettings | None = None
    chrf: ChrfSettings | None = None
    corpus_bleu: Mapping[str, Any] = field(default_factory=dict)
    """What changes when BLEU is for a corpus."""
    is_tool: bool = False


_RAW = BleuSettings(lowercase=False, normalize=False)

PRESETS = {
    "textbook": Preset(BleuSettings(), RougeSettings(), ChrfSettings()),
    "cs224n": Preset(BleuSettings(max_order=2)),
    "d2l": Preset(BleuSettings(tokenizer="words+punctuation", weights="halving", empty_order="omit")),
    "koehn": Preset(BleuSettings(brevity_penalty="linear")),
    "sacrebleu": Preset(
        replace(_RAW, tokenizer="13a", smoothing="exp"),
        chrf=ChrfSettings(lowercase=False, normalize=False),
        corpus_bleu={"empty_order": "zero"},
        is_tool=True,
    ),
    "nltk": Preset(replace(_RAW, tokenizer="whitespace", empty_order="one", smoothing="tiny"), is_tool=True),
    "huggingface": Preset(
        replace(_RAW, tokenizer="13a-unstripped", reference_length="shortest", empty_order="zero"), is_tool=True
    ),
    "rouge-score": Preset(
        rouge=RougeSettings(tokenizer="ascii", normalize=False, sentence_split="newline"), is_tool=True
    ),
}


def family_of(metric: str) -> str:
    """
    >>> [family_of(metric) for metric in ["bleu", "chrf++", "rougeL"]]
    ['bleu', 'chrf', 'rouge']
    """
    return next(family for family in FAMILIES if metric.startswith(family))


def presets_defining(metric: str) -> list[str]:
    family = family_of(metric)
    names = [name for name, preset in PRESETS.items() if getattr(preset, family)]
    # rouge-score stops at ROUGE-N, -L and -Lsum.
    return [name for name in names if not (PRESETS[name].is_tool and metric in ("rougeW", "rougeS", "rougeSU"))]


def settings_for(metric: str, preset: str, overrides: Mapping[str, Any], *, corpus: bool = False) -> Any:
    """The preset's settings for this metric, with the caller's changes."""
    OneOf(PRESETS).check("preset", preset)
    family, defining = family_of(metric), presets_defining(metric)
    if preset not in defining:
        name = metric if getattr(PRESETS[preset], family) else FAMILIES[family]
        raise InputError("preset_lacks_metric", preset=preset, metric=name, options=", ".join(defining))
    if corpus and family == "bleu":
        overrides = {**PRESETS[preset].corpus_bleu, **overrides}
    return overridden(getattr(PRESETS[preset], family), overrides)
