"""chrF and chrF++ from strings: counts what the definition needs, and keeps the working."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from metrics_core.metrics.chrf import chrf, chrf_averaging_f
from metrics_core.metrics.rouge import Measures
from metrics_core.metrics.rouge_n import ngram_overlap
from metrics_core.scoring.clip_table import ClipTable
from metrics_core.scoring.presets import preset_settings
from metrics_core.scoring.result import Result, joined
from metrics_core.scoring.settings import ChrfSettings
from metrics_core.support.arrays import Floats, Ints
from metrics_core.support.caching import cached_property
from metrics_core.support.messages import Notice, notice
from metrics_core.support.progress import Progress
from metrics_core.support.ratio import Ratio
from metrics_core.text.numbering import tokenize_all
from metrics_core.text.segments import Batch, References, Segments


class Counts(NamedTuple):
    """The last axis runs over the orders of characters, and then over those of words."""

    matches: Ints
    in_candidate: Ints
    in_reference: Ints


def _counts_by_reference(segments: Segments, characters: Batch, settings: ChrfSettings) -> Counts:
    """[reference, line, order]"""
    units = [(characters, settings.char_order)]
    if settings.word_order:
        units.append((segments.numbered(_for_words(settings)), settings.word_order))
    matches = np.concatenate([batch.matches(ngram_overlap, orders) for batch, orders in units], axis=-1)
    totals = np.concatenate([batch.totals(orders) for batch, orders in units], axis=-1)
    in_candidate, in_reference = totals[0], totals[1:]
    # As in sacreBLEU, a candidate is not charged for an order that its reference is too short to have.
    return Counts(matches, np.where(in_reference > 0, in_candidate, 0), in_reference)


def _for_words(settings: ChrfSettings) -> ChrfSettings:
    return replace(settings, tokenizer="chrf++")


def _measures(counts: Counts, settings: ChrfSettings) -> Measures:
    definition = chrf_averaging_f if settings.averaging == "f" else chrf
    return definition(counts.matches, counts.in_candidate, counts.in_reference, settings.beta)


def _against(best: Ints, counts: Counts) -> Counts:
    """Each line's counts against its best reference."""
    return Counts(*(part[best, np.arange(len(best))] for part in counts))


@dataclass(frozen=True)
class ChrfOrder:
    unit: str
    """`char` or `word`."""
    n: int
    precision: Ratio
    recall: Ratio

    @property
    def exists(self) -> bool:
        return bool(self.precision.denominator and self.recall.denominator)


@dataclass(frozen=True, eq=False, repr=False)
class Chrf(Result[ChrfSettings]):
    by_line: Counts
    """Against each line's best reference."""

    @cached_property
    def counts(self) -> Counts:
        """Summed over the lines."""
        return self.sums()

    @property
    def precision(self) -> float:
        return float(_measures(self.counts, self.settings).precision)

    @property
    def recall(self) -> float:
        return float(_measures(self.counts, self.settings).recall)

    @property
    def orders(self) -> list[ChrfOrder]:
        units = [("char", n + 1) for n in range(self.settings.char_order)]
        units += [("word", n + 1) for n in range(self.settings.word_order)]
        columns = np.transpose(self.counts).tolist()
        return [
            ChrfOrder(unit, n, Ratio(matches, in_candidate), Ratio(matches, in_reference))
            for (unit, n), (matches, in_candidate, in_reference) in zip(units, columns, strict=True)
        ]

    def score_of(self, sums: Counts, lines: int) -> Floats:
        return _measures(sums, self.settings).f_measure

    def line_details(self) -> dict[str, Any]:
        measures = _measures(self.by_line, self.settings)
        return {"precision": measures.precision, "recall": measures.recall}

    def textbook_score(self) -> float:
        return count_chrf(self.segments, "textbook", replace(self.settings, lowercase=True, normalize=True)).score

    def own_notices(self) -> Iterator[Notice]:
        if all(side.any() for side in self.lengths) and (absent := sum(not order.exists for order in self.orders)):
            yield notice("chrf_orders_zero" if self.settings.averaging == "f" else "chrf_orders_left_out", count=absent)


@dataclass(frozen=True, eq=False, repr=False)
class SentenceChrf(Chrf):
    reference_scores: tuple[float, ...]
    best_reference: int

    def table(self, unit: str, n: int) -> ClipTable:
        """One order's working against the best reference alone."""
        texts = [self.segments.candidate(0), self.segments.references(0)[self.best_reference]]
        return ClipTable.of(tokenize_all(texts, _for_words(self.settings) if unit == "word" else self.settings), n)


def _name(settings: ChrfSettings) -> str:
    return "chrf" + "+" * settings.word_order


def count_chrf(segments: Segments, preset: str, settings: ChrfSettings, progress: Progress | None = None) -> Chrf:
    counts, lengths = [], []
    for chunk in segments.chunks(progress):
        batch = chunk.numbered(settings)
        by_reference = _counts_by_reference(chunk, batch, settings)
        counts.append(_against(batch.best(_measures(by_reference, settings).f_measure), by_reference))
        lengths.append(batch.line_lengths)
    return Chrf(_name(settings), preset, settings, segments, joined(lengths), joined(counts))


def sentence_chrf(candidate: str, references: References, preset: str = "textbook", **settings: Any) -> SentenceChrf:
    """
    >>> round(sentence_chrf("abcd", "abxd", char_order=1).score, 4)
    0.75
    """
    chosen = preset_settings(ChrfSettings, "chrf", preset, settings)
    segments = Segments.of_sentence(candidate, references)
    batch = segments.numbered(chosen)
    by_reference = _counts_by_reference(segments, batch, chosen)
    scores = _measures(by_reference, chosen).f_measure
    best = batch.best(scores)
    evidence = (_against(best, by_reference), tuple(scores.ravel().tolist()), int(best[0]))
    return SentenceChrf(_name(chosen), preset, chosen, segments, batch.line_lengths, *evidence)


def corpus_chrf(
    candidates: Iterable[str],
    references: Iterable[References],
    preset: str = "textbook",
    *,
    progress: Progress | None = None,
    **settings: Any,
) -> Chrf:
    """Adds up each line's counts against its best reference. `references[i]` belongs to `candidates[i]`."""
    chosen = preset_settings(ChrfSettings, "chrf", preset, settings)
    return count_chrf(Segments.of_corpus(candidates, references), preset, chosen, progress)
