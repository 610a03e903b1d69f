"""chrF (Popović, 2015): an F-score over character n-grams. With word n-grams too, it is chrF++."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from metrics_core.scoring.f_measure import f_measure
from metrics_core.scoring.matching import ClipTable, Matches, match_ngrams
from metrics_core.scoring.presets import settings_for
from metrics_core.scoring.result import Result, token_lengths
from metrics_core.scoring.settings import ChrfSettings
from metrics_core.support.arrays import Floats, Ints
from metrics_core.support.messages import Notice, notice
from metrics_core.support.progress import Progress
from metrics_core.support.ratio import Ratio, share
from metrics_core.text.segments import References, Segments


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


def chrf_measures(counts: Floats | Ints, settings: ChrfSettings) -> tuple[Floats, Floats, Floats]:
    """Precision, recall and F. A row of counts is: matches, candidate totals, reference totals, each by order."""
    matches, in_candidate, in_reference = np.split(counts, 3, axis=-1)
    precisions, recalls = share(matches, in_candidate), share(matches, in_reference)
    if settings.averaging == "f":
        return precisions.mean(-1), recalls.mean(-1), f_measure(precisions, recalls, settings.beta).mean(-1)
    orders = ((in_candidate > 0) & (in_reference > 0)).sum(-1)
    precision, recall = share(precisions.sum(-1), orders), share(recalls.sum(-1), orders)
    return precision, recall, f_measure(precision, recall, settings.beta)


@dataclass(frozen=True, eq=False, repr=False)
class Chrf(Result[ChrfSettings]):
    """Each line's `counts` are against its best reference."""

    @property
    def precision(self) -> float:
        return float(chrf_measures(self.counts.sum(axis=0), self.settings)[0])

    @property
    def recall(self) -> float:
        return float(chrf_measures(self.counts.sum(axis=0), self.settings)[1])

    @property
    def orders(self) -> list[ChrfOrder]:
        units = [("char", n + 1) for n in range(self.settings.char_order)]
        units += [("word", n + 1) for n in range(self.settings.word_order)]
        columns = self.counts.sum(axis=0).reshape(3, -1).T.tolist()
        return [
            ChrfOrder(unit, n, Ratio(matches, in_candidate), Ratio(matches, in_reference))
            for (unit, n), (matches, in_candidate, in_reference) in zip(units, columns, strict=True)
        ]

    def scores_of(self, counts: Floats | Ints) -> Floats:
        return chrf_measures(counts, self.settings)[2]

    def line_details(self) -> dict[str, Any]:
        return dict(zip(("precision", "recall"), chrf_measures(self.counts, self.settings), strict=False))

    def textbook_score(self) -> float:
        return count_chrf(self.segments, "textbook", replace(self.settings, lowercase=True, normalize=True)).score

    def own_notices(self) -> Iterator[Notice]:
        if self.lengths.sum(axis=0).all() and (absent := sum(not order.exists for order in self.orders)):
            yield notice("chrf_orders_zero" if self.settings.averaging == "f" else "chrf_orders_left_out", count=absent)


@dataclass(frozen=True, eq=False, repr=False)
class SentenceChrf(Chrf):
    reference_scores: tuple[float, ...]
    best_reference: int

    def table(self, unit: str, n: int) -> ClipTable:
        """One order's working against the best reference alone."""
        return self._best_matches[unit].table(n)

    @cached_property
    def _best_matches(self) -> dict[str, Matches]:
        texts = self.segments.texts
        return _match(Segments.of_sentence(texts[0], texts[1 + self.best_reference]), self.settings)


def _match(segments: Segments, settings: ChrfSettings) -> dict[str, Matches]:
    matches = {"char": match_ngrams(segments.numbered(settings), settings.char_order)}
    if settings.word_order:
        matches["word"] = match_ngrams(segments.numbered(replace(settings, tokenizer="chrf++")), settings.word_order)
    return matches


def _counts_by_reference(matches: dict[str, Matches]) -> Ints:
    batch = matches["char"].batch
    hits = np.hstack([found.hits for found in matches.values()])
    totals = np.hstack([found.totals for found in matches.values()])
    in_reference = totals[batch.references]
    # As in sacreBLEU, a candidate is not charged for an order that its reference is too short to have.
    return np.hstack([hits[batch.references], totals[batch.candidate_of] * (in_reference > 0), in_reference])


def _name(settings: ChrfSettings) -> str:
    return "chrf" + "+" * settings.word_order


def count_chrf(segments: Segments, preset: str, settings: ChrfSettings, progress: Progress | None = None) -> Chrf:
    counts, lengths = [], []
    for chunk in segments.chunks(progress):
        matches = _match(chunk, settings)
        batch, by_reference = matches["char"].batch, _counts_by_reference(matches)
        counts.append(by_reference[batch.best(chrf_measures(by_reference, settings)[2])])
        lengths.append(token_lengths(batch))
    return Chrf(_name(settings), preset, settings, segments, np.vstack(lengths), np.vstack(counts))


def sentence_chrf(candidate: str, references: References, preset: str = "textbook", **settings: Any) -> SentenceChrf:
    """
    >>> round(sentence_chrf("abcd", "abxd", char_order=1).score, 4)
    0.75
    """
    chosen = settings_for("chrf", preset, settings)
    segments = Segments.of_sentence(candidate, references)
    matches = _match(segments, chosen)
    batch, by_reference = matches["char"].batch, _counts_by_reference(matches)
    scores = chrf_measures(by_reference, chosen)[2]
    best = batch.best(scores)
    evidence = (by_reference[best], tuple(scores.tolist()), int(best[0]))
    return SentenceChrf(_name(chosen), preset, chosen, segments, token_lengths(batch), *evidence)


def corpus_chrf(
    candidates: Iterable[str],
    references: Iterable[References],
    preset: str = "textbook",
    *,
    progress: Progress | None = None,
    **settings: Any,
) -> Chrf:
    """Adds up each line's counts against its best reference. `references[i]` belongs to `candidates[i]`."""
    chosen = settings_for("chrf", preset, settings)
    return count_chrf(Segments.of_corpus(candidates, references), preset, chosen, progress)
