"""ROUGE: how much of a reference the candidate recovers."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from metrics_core.scoring.f_measure import f_measure
from metrics_core.scoring.lcs import Lcs
from metrics_core.scoring.matching import ClipTable
from metrics_core.scoring.overlaps import NGRAM_ORDERS, VARIANTS, Overlaps
from metrics_core.scoring.presets import settings_for
from metrics_core.scoring.result import Result, token_lengths
from metrics_core.scoring.settings import RougeSettings
from metrics_core.scoring.skip_bigrams import skip_bigram_table
from metrics_core.scoring.weighted_lcs import WeightedLcs
from metrics_core.support.arrays import Floats, Ints
from metrics_core.support.messages import InputError, Notice, notice
from metrics_core.support.progress import Progress
from metrics_core.support.ratio import Ratio, share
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

    @property
    def precision(self) -> float:
        return float(self.counts[:, 0].mean())

    @property
    def recall(self) -> float:
        return float(self.counts[:, 1].mean())

    @property
    def f_measure(self) -> float:
        return self.score

    def scores_of(self, counts: Floats | Ints) -> Floats:
        """A row of counts is precision, recall, F and 1, so that sums of rows give means."""
        return share(counts[..., 2], counts[..., 3])

    def line_details(self) -> dict[str, Any]:
        return dict(zip(("precision", "recall", "f_measure"), self.counts.T, strict=False))

    def textbook_score(self) -> float:
        settings = RougeSettings(beta=self.settings.beta, stem=self.settings.stem)
        return count_rouge(self.segments, [self.metric], "textbook", settings)[self.metric].score

    def own_notices(self) -> Iterator[Notice]:
        n = 2 if self.metric == "rougeS" else NGRAM_ORDERS.get(self.metric, 1)
        if len(self.segments) == 1 and 0 < self.lengths.min() < n:
            yield notice("shorter_than_n", n=n)

    def own_caveats(self) -> Iterator[Notice]:
        texts = self.segments.texts
        by_line = self.metric == "rougeLsum" and self.settings.sentence_split == "newline"
        if by_line and not any("\n" in text for text in texts) and any(split_sentences(t.strip())[1:] for t in texts):
            yield notice("sentences_not_split")


@dataclass(frozen=True, eq=False, repr=False)
class SentenceRouge(Rouge):
    overlaps: Overlaps
    by_reference: Floats

    @cached_property
    def comparisons(self) -> list[Comparison]:
        """One for each reference."""
        return self._comparisons(self.by_reference)

    @cached_property
    def best_reference(self) -> int:
        return int(_best(self.overlaps.batch, self.by_reference, self.metric, self.settings)[0])

    @cached_property
    def final(self) -> Comparison:
        """The comparison that the score comes from."""
        return self._comparisons(_combined(self.overlaps.batch, self.by_reference, self.metric, self.settings))[0]

    def table(self) -> ClipTable:
        """The matched units of ROUGE-N, -S or -SU."""
        if self.metric in NGRAM_ORDERS:
            return self.overlaps.matches.table(NGRAM_ORDERS[self.metric])
        return skip_bigram_table(self.overlaps.batch, self.settings.max_skip, self.metric == "rougeSU")

    def lcs(self, reference: int | None = None) -> Lcs:
        """The matrix and backtrace against one reference, by default the best."""
        return Lcs(self.overlaps.batch.texts, 1 + (self.best_reference if reference is None else reference), 0)

    def weighted_lcs(self, reference: int) -> WeightedLcs:
        return WeightedLcs.of(self.overlaps.batch, reference, self.settings.weight)

    def _comparisons(self, counts: Floats) -> list[Comparison]:
        columns = np.vstack([counts, _measures(counts, self.metric, self.settings)])
        return [Comparison(*values) for values in columns.T.tolist()]


def _measures(counts: Floats, variant: str, settings: RougeSettings) -> Floats:
    shares = share(counts[0], counts[1:])
    if variant == "rougeW":  # f⁻¹ turns a share of the weight back into a share of the length.
        shares = np.minimum(shares ** (1 / settings.weight), 1)
    return np.vstack([shares, f_measure(shares[0], shares[1], settings.beta)])


def _as_counts(measures: Floats) -> Floats:
    return np.vstack([measures, np.ones(measures.shape[1])]).T


def _best(batch: Batch, counts: Floats, variant: str, settings: RougeSettings) -> Ints:
    _, recall, f = _measures(counts, variant, settings)
    return batch.best(recall if settings.multi_reference == "best-recall" else f)


def _combined(batch: Batch, counts: Floats, variant: str, settings: RougeSettings) -> Floats:
    """From counts by reference to counts by segment."""
    if len(batch.references) == len(batch.candidates):
        return counts
    if settings.multi_reference == "pooled":
        present = batch.texts.lengths[batch.references] > 0
        return np.array([batch.summed(row * present) for row in counts])
    return counts[:, _best(batch, counts, variant, settings)]


def _variant(name: object) -> str:
    return OneOf(VARIANTS).spelled("variant", name)


def count_rouge(
    segments: Segments, variants: Sequence[str], preset: str, settings: RougeSettings, progress: Progress | None = None
) -> dict[str, Rouge]:
    lengths = []
    measures: dict[str, list[Floats]] = {variant: [] for variant in variants}
    for chunk in segments.chunks(progress):
        overlaps = Overlaps(chunk, settings, variants)
        lengths.append(token_lengths(overlaps.batch))
        for variant, found in measures.items():
            counts = _combined(overlaps.batch, overlaps.counts(variant), variant, settings)
            found.append(_measures(counts, variant, settings))
    all_lengths = np.vstack(lengths)
    return {
        variant: Rouge(variant, preset, settings, segments, all_lengths, _as_counts(np.hstack(found)))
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
    chosen = settings_for(variant, preset, settings)
    overlaps = Overlaps(Segments.of_sentence(candidate, references), chosen, [variant])
    counts, lengths = overlaps.counts(variant), token_lengths(overlaps.batch)
    measures = _measures(_combined(overlaps.batch, counts, variant, chosen), variant, chosen)
    return SentenceRouge(variant, preset, chosen, overlaps.segments, lengths, _as_counts(measures), overlaps, counts)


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
    chosen = [settings_for(name, preset, settings) for name in names][0]  # noqa: RUF015 (each one is checked)
    return count_rouge(Segments.of_corpus(candidates, references), names, preset, chosen, progress)
