"""ROUGE from strings: from each variant's overlap to a score, with the working."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from metrics_core.metrics.rouge import Measures
from metrics_core.scoring.clip_table import ClipTable
from metrics_core.scoring.lcs import Lcs, Summary, WeightedLcs
from metrics_core.scoring.overlaps import Overlap, Overlaps
from metrics_core.scoring.presets import preset_settings
from metrics_core.scoring.result import Result, joined
from metrics_core.scoring.rouge_variants import VARIANTS
from metrics_core.scoring.settings import RougeSettings
from metrics_core.support.arrays import Floats, Ints
from metrics_core.support.caching import cached_property
from metrics_core.support.messages import InputError, Notice, notice
from metrics_core.support.progress import Progress
from metrics_core.support.ratio import Ratio
from metrics_core.support.rules import OneOf, listed
from metrics_core.text.segments import Batch, References, Segments
from metrics_core.text.sentences import split_sentences

USUAL_VARIANTS = ("rouge1", "rouge2", "rougeL")


@dataclass(frozen=True)
class Comparison:
    """A candidate against one reference, or against several pooled."""

    overlap: float
    candidate_size: float
    reference_size: float
    precision: float
    recall: float
    f_measure: float

    @property
    def precision_ratio(self) -> Ratio:
        return Ratio(self.overlap, self.candidate_size)

    @property
    def recall_ratio(self) -> Ratio:
        return Ratio(self.overlap, self.reference_size)


@dataclass(frozen=True, eq=False, repr=False)
class Rouge(Result[RougeSettings]):
    """For a corpus, precision, recall and F are each the plain mean over the lines."""

    by_line: Measures

    measures = ("f_measure", "recall", "precision")

    @property
    def precision(self) -> float:
        return float(self.by_line.precision.mean())

    @property
    def recall(self) -> float:
        return float(self.by_line.recall.mean())

    @property
    def f_measure(self) -> float:
        return self.score

    def score_of(self, sums: Measures, lines: int) -> Floats:
        return sums.f_measure / lines

    def line_details(self) -> dict[str, Any]:
        return self.by_line._asdict()

    def textbook_score(self) -> float:
        settings = RougeSettings(beta=self.settings.beta, stem=self.settings.stem)
        return count_rouge(self.segments, [self.metric], "textbook", settings)[self.metric].score

    def own_notices(self) -> Iterator[Notice]:
        n = VARIANTS[self.metric].fewest_words
        if len(self.segments) == 1 and 0 < min(side[0] for side in self.lengths) < n:
            yield notice("shorter_than_n", n=n)

    def own_caveats(self) -> Iterator[Notice]:
        texts = self.segments.texts
        by_line = self.metric == "rougeLsum" and self.settings.sentence_split == "newline"
        if by_line and not any("\n" in text for text in texts) and any(split_sentences(t.strip())[1:] for t in texts):
            yield notice("sentences_not_split")


@dataclass(frozen=True, eq=False, repr=False)
class SentenceRouge(Rouge):
    overlaps: Overlaps
    by_reference: Overlap

    @cached_property
    def comparisons(self) -> list[Comparison]:
        """One for each reference."""
        return _comparisons(self.by_reference, _measures(self.by_reference, self.metric, self.settings))

    @cached_property
    def best_reference(self) -> int:
        if len(self.by_reference.overlap) == 1:
            return 0
        return int(_best(self.overlaps.batch, self.by_reference, self.metric, self.settings)[0])

    @cached_property
    def final(self) -> Comparison:
        """The comparison that the score comes from."""
        return _comparisons(
            _combined(self.overlaps.batch, self.by_reference, self.metric, self.settings), self.by_line
        )[0]

    def under(self, variants: Sequence[str]) -> dict[str, "SentenceRouge"]:
        """The same texts and settings under other variants, which share their counting."""
        overlaps = Overlaps(self.segments, self.settings, variants)
        return {variant: _scored(overlaps, variant, self.preset) for variant in variants}

    def table(self) -> ClipTable:
        """The matched units of ROUGE-N, -S or -SU."""
        return VARIANTS[self.metric].table(self.tokens, self.settings)

    def lcs(self, reference: int | None = None) -> Lcs:
        """The matrix and backtrace against one reference, by default the best."""
        return Lcs(self.overlaps.batch.texts, 1 + (self.best_reference if reference is None else reference), 0)

    def weighted_lcs(self, reference: int) -> WeightedLcs:
        return WeightedLcs.of(self.overlaps.batch.texts, 1 + reference, self.settings.weight)

    def summary(self, reference: int) -> Summary:
        """ROUGE-Lsum's sentences and unions, against one reference."""
        return Summary.of(self.overlaps.summaries, 1 + reference)


def _comparisons(counts: Overlap, measures: Measures) -> list[Comparison]:
    columns = [column.ravel().tolist() for column in (*counts, *measures)]
    return [Comparison(*map(float, values)) for values in zip(*columns, strict=True)]


def _measures(counts: Overlap, variant: str, settings: RougeSettings) -> Measures:
    return VARIANTS[variant].measures(counts, settings)


def _best(batch: Batch, counts: Overlap, variant: str, settings: RougeSettings) -> Ints:
    measures = _measures(counts, variant, settings)
    return batch.best(measures.recall if settings.multi_reference == "best-recall" else measures.f_measure)


def _combined(batch: Batch, counts: Overlap, variant: str, settings: RougeSettings) -> Overlap:
    """From [reference, line] to [line]."""
    if len(counts.overlap) == 1:
        return Overlap(*(part[0] for part in counts))
    if settings.multi_reference == "pooled":
        present = batch.lengths[1:] > 0
        return Overlap(*((part * present).sum(axis=0) for part in counts))
    best = _best(batch, counts, variant, settings)
    return Overlap(*(part[best, np.arange(batch.lines)] for part in counts))


def _variant(name: object) -> str:
    return OneOf(VARIANTS).spelled("variant", name)


def count_rouge(
    segments: Segments, variants: Sequence[str], preset: str, settings: RougeSettings, progress: Progress | None = None
) -> dict[str, Rouge]:
    lengths = []
    measures: dict[str, list[Measures]] = {variant: [] for variant in variants}
    for chunk in segments.chunks(progress):
        overlaps = Overlaps(chunk, settings, variants, len(segments) / len(chunk))
        lengths.append(overlaps.batch.line_lengths)
        for variant, found in measures.items():
            counts = _combined(overlaps.batch, VARIANTS[variant].count(overlaps), variant, settings)
            found.append(_measures(counts, variant, settings))
    all_lengths = joined(lengths)
    return {
        variant: Rouge(variant, preset, settings, segments, all_lengths, joined(found))
        for variant, found in measures.items()
    }


def sentence_rouge(
    candidate: str, references: References, variant: str = "rougeL", preset: str = "textbook", **settings: Any
) -> SentenceRouge:
    """
    >>> result = sentence_rouge("snow fell", "heavy snow fell overnight", "rougeL")
    >>> result.precision, result.recall, result.lcs().subsequence
    (1.0, 0.5, ('snow', 'fell'))
    """
    variant = _variant(variant)
    chosen = preset_settings(RougeSettings, variant, preset, settings)
    return _scored(Overlaps(Segments.of_sentence(candidate, references), chosen, [variant]), variant, preset)


def _scored(overlaps: Overlaps, variant: str, preset: str) -> SentenceRouge:
    counts, lengths, chosen = VARIANTS[variant].count(overlaps), overlaps.batch.line_lengths, overlaps.settings
    measures = _measures(_combined(overlaps.batch, counts, variant, chosen), variant, chosen)
    return SentenceRouge(variant, preset, chosen, overlaps.segments, lengths, measures, overlaps, counts)


def corpus_rouge(
    candidates: Iterable[str],
    references: Iterable[References],
    variants: str | Iterable[str] = USUAL_VARIANTS,
    preset: str = "textbook",
    *,
    progress: Progress | None = None,
    **settings: Any,
) -> dict[str, Rouge]:
    """The mean over the lines, for each variant. `references[i]` belongs to `candidates[i]`."""
    names = [_variant(name) for name in ([variants] if isinstance(variants, str) else listed("variants", variants))]
    if not names:
        raise InputError("no_metrics")
    chosen = [preset_settings(RougeSettings, name, preset, settings) for name in names][0]  # noqa: RUF015 (each one is checked)
    return count_rouge(Segments.of_corpus(candidates, references), names, preset, chosen, progress)
