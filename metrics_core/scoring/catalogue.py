"""Every metric by its name. One entry in `METRICS` gives it to Compare, files, the command and the bootstrap."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from metrics_core.scoring.bertscore import SentenceBertScore, corpus_bertscore, sentence_bertscore
from metrics_core.scoring.bleu import SentenceBleu, corpus_bleu, sentence_bleu
from metrics_core.scoring.chrf import SentenceChrf, corpus_chrf, sentence_chrf
from metrics_core.scoring.meaning_settings import BertScoreSettings, MeteorSettings
from metrics_core.scoring.meteor import SentenceMeteor, corpus_meteor, sentence_meteor
from metrics_core.scoring.presets import preset_settings, presets_with
from metrics_core.scoring.result import Result
from metrics_core.scoring.rouge import USUAL_VARIANTS, SentenceRouge, corpus_rouge, sentence_rouge
from metrics_core.scoring.rouge_variants import VARIANTS
from metrics_core.scoring.settings import (
    BleuSettings,
    CerSettings,
    ChrfSettings,
    RougeSettings,
    Settings,
    TerSettings,
    WerSettings,
)
from metrics_core.scoring.ter import SentenceTer, corpus_ter, sentence_ter
from metrics_core.scoring.wer import SentenceWer, corpus_cer, corpus_wer, sentence_cer, sentence_wer
from metrics_core.support.rules import OneOf, Rule, listed, rules_of
from metrics_core.text.segments import References
from metrics_core.text.wordnet import has_wordnet

SentenceResult = (
    SentenceBleu | SentenceChrf | SentenceRouge | SentenceTer | SentenceWer | SentenceMeteor | SentenceBertScore
)


@dataclass(frozen=True)
class Metric:
    title: str
    family: str
    settings: type[Settings]
    sentence: Callable[..., SentenceResult]
    corpus: Callable[..., Any]
    """Both take the candidate, the references, `preset=` and settings."""
    implied: Mapping[str, Any] = field(default_factory=dict)
    """Settings that the name stands for."""
    own_settings: tuple[str, ...] = ()
    """Those that it keeps when they are changed for several families at once. chrF always counts characters."""
    shares_work: bool = False
    """`corpus` takes several of its family at once, as `variants=`, and gives their results by name."""
    usual: bool = False
    """Files are scored with it unless others are asked for."""
    compared: bool = True
    """The Compare page offers it."""
    lower_is_better: bool = False


def _rouge(variant: str) -> Metric:
    return Metric(
        variant.replace("rouge", "ROUGE-"),
        "rouge",
        RougeSettings,
        partial(sentence_rouge, variant=variant),
        corpus_rouge,
        shares_work=True,
        usual=variant in USUAL_VARIANTS,
        compared=variant in (*USUAL_VARIANTS, "rougeLsum"),
    )


_CHRF = Metric("chrF", "chrf", ChrfSettings, sentence_chrf, corpus_chrf, own_settings=("tokenizer",))

METRICS = {
    "bleu": Metric("BLEU", "bleu", BleuSettings, sentence_bleu, corpus_bleu, usual=True),
    "chrf": replace(_CHRF, usual=True),
    "chrf++": replace(_CHRF, title="chrF++", implied={"word_order": 2}),
    **{variant: _rouge(variant) for variant in VARIANTS},
    "wer": Metric("WER", "wer", WerSettings, sentence_wer, corpus_wer, lower_is_better=True),
    "cer": Metric(
        "CER", "cer", CerSettings, sentence_cer, corpus_cer, own_settings=("tokenizer",), lower_is_better=True
    ),
    "ter": Metric("TER", "ter", TerSettings, sentence_ter, corpus_ter, lower_is_better=True),
    "meteor": Metric("METEOR", "meteor", MeteorSettings, sentence_meteor, corpus_meteor, own_settings=("beta", "stem")),
    "bertscore": Metric("BERTScore", "bertscore", BertScoreSettings, sentence_bertscore, corpus_bertscore),
}

RULES: dict[str, Rule] = {
    name: rule
    for kind in dict.fromkeys(metric.settings for metric in METRICS.values())
    for name, rule in rules_of(kind).items()
}
"""Every metric's settings, by name."""


def metric_named(name: object) -> str:
    """
    >>> [metric_named(name) for name in ["BLEU", "ROUGE-L", "chrF++"]]
    ['bleu', 'rougeL', 'chrf++']
    """
    return OneOf(METRICS).spelled("metric", name)


def title_of(metric: str) -> str:
    """chrF with words of order 1 or 3 has no entry of its own, and is chrF+ or chrF+++."""
    name = metric.rstrip("+")
    return METRICS[name].title + metric.removeprefix(name)


def merit(metric: str, scores: Any) -> Any:
    """The scores, or their difference, turned so that more is better."""
    return -scores if METRICS[metric.rstrip("+")].lower_is_better else scores


def marked_title(metric: str) -> str:
    """For a table of several metrics.

    >>> marked_title("bleu"), marked_title("wer")
    ('BLEU', 'WER ↓')
    """
    return title_of(metric) + " ↓" * (merit(metric, 1) < 0)


def family_of(metric: str) -> str:
    return METRICS[metric].family


def by_family(metrics: Iterable[str]) -> dict[str, list[str]]:
    """
    >>> by_family(["rouge1", "bleu", "rougeL"])
    {'rouge': ['rouge1', 'rougeL'], 'bleu': ['bleu']}
    """
    families: dict[str, list[str]] = {}
    for metric in metrics:
        families.setdefault(family_of(metric), []).append(metric)
    return families


def presets_defining(metric: str) -> list[str]:
    return presets_with(METRICS[metric].settings, metric)


def presets_at_hand(metric: str) -> list[str]:
    """Those that define it and need nothing that this machine lacks."""
    wordnet = {
        preset: getattr(settings_for(metric, preset, {}), "wordnet", "off") for preset in presets_defining(metric)
    }
    return [preset for preset, use in wordnet.items() if use == "off" or has_wordnet()]


def settings_for(metric: str, preset: str, overrides: Mapping[str, Any]) -> Any:
    """The preset's settings for this metric, with the caller's changes."""
    entry = METRICS[metric]
    implied = {name: value for name, value in entry.implied.items() if name not in overrides}
    return replace(preset_settings(entry.settings, metric, preset, overrides), **implied)


def sentence_score(
    metric: str, candidate: str, references: str | Iterable[str], preset: str = "textbook", **settings: Any
) -> SentenceResult:
    entry = METRICS[metric_named(metric)]
    return entry.sentence(candidate, references, preset=preset, **{**entry.implied, **settings})


def corpus_scores(
    metrics: Iterable[str],
    candidates: Iterable[str],
    references: Iterable[References],
    preset: str = "textbook",
    **settings: Any,
) -> dict[str, Result[Any]]:
    """By metric."""
    names = [metric_named(name) for name in metrics]
    texts = (listed("candidates", candidates), listed("references", references))
    results: dict[str, Result[Any]] = {}
    for name in names:
        if name in results:
            continue
        entry = METRICS[name]
        score = partial(entry.corpus, *texts, preset=preset, **{**entry.implied, **settings})
        results |= score(variants=by_family(names)[entry.family]) if entry.shares_work else {name: score()}
    return {name: results[name] for name in names}


def sacrebleu_signature(result: Result[Any]) -> str:
    """How sacreBLEU itself signs a corpus BLEU made with the `sacrebleu` preset."""
    settings = result.settings
    parts = {"nrefs": result.reference_count, "case": "lc" if settings.lowercase else "mixed", "eff": "no"}
    parts |= {"tok": settings.tokenizer, "smooth": settings.smoothing, "version": "2.6.0"}
    return "sacreBLEU " + "|".join(f"{name}:{value}" for name, value in parts.items())
