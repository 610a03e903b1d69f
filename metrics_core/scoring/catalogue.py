"""Any metric by its name, for the tools that treat them all alike."""

from collections.abc import Iterable
from typing import Any

from metrics_core.scoring.bleu import SentenceBleu, corpus_bleu, sentence_bleu
from metrics_core.scoring.chrf import SentenceChrf, corpus_chrf, sentence_chrf
from metrics_core.scoring.overlaps import VARIANTS
from metrics_core.scoring.result import Result
from metrics_core.scoring.rouge import SentenceRouge, corpus_rouge, sentence_rouge
from metrics_core.support.rules import OneOf, listed
from metrics_core.text.segments import References

METRICS = ("bleu", "chrf", "chrf++", *VARIANTS)

SentenceResult = SentenceBleu | SentenceChrf | SentenceRouge


def metric_named(name: object) -> str:
    """
    >>> [metric_named(name) for name in ["BLEU", "ROUGE-L", "chrF++"]]
    ['bleu', 'rougeL', 'chrf++']
    """
    return OneOf(METRICS).spelled("metric", name)


def title_of(metric: str) -> str:
    return metric.replace("bleu", "BLEU").replace("chrf", "chrF").replace("rouge", "ROUGE-")


def sentence_score(
    metric: str, candidate: str, references: str | Iterable[str], preset: str = "textbook", **settings: Any
) -> SentenceResult:
    metric = metric_named(metric)
    if metric == "bleu":
        return sentence_bleu(candidate, references, preset, **settings)
    if metric in VARIANTS:
        return sentence_rouge(candidate, references, metric, preset, **settings)
    return sentence_chrf(candidate, references, preset, **{"word_order": metric.count("+"), **settings})


def corpus_scores(
    metrics: Iterable[str],
    candidates: Iterable[str],
    references: Iterable[References],
    preset: str = "textbook",
    **settings: Any,
) -> dict[str, Result[Any]]:
    """By metric. The ROUGE variants share their work."""
    names = [metric_named(name) for name in metrics]
    texts = (listed("candidates", candidates), listed("references", references))
    variants = [name for name in names if name in VARIANTS]
    results: dict[str, Result[Any]] = dict(corpus_rouge(*texts, variants, preset, **settings)) if variants else {}
    for name in names:
        if name == "bleu":
            results[name] = corpus_bleu(*texts, preset, **settings)
        elif name not in VARIANTS:
            results[name] = corpus_chrf(*texts, preset, **{"word_order": name.count("+"), **settings})
    return {name: results[name] for name in names}


def sacrebleu_signature(result: Result[Any]) -> str:
    """How sacreBLEU itself signs a corpus BLEU made with the `sacrebleu` preset."""
    settings = result.settings
    parts = {"nrefs": result.reference_count, "case": "lc" if settings.lowercase else "mixed", "eff": "no"}
    parts |= {"tok": settings.tokenizer, "smooth": settings.smoothing, "version": "2.6.0"}
    return "sacreBLEU " + "|".join(f"{name}:{value}" for name, value in parts.items())
