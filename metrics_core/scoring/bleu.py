"""BLEU: how much of a candidate's wording its references contain, penalised if it is too short."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from metrics_core.scoring.bleu_formula import BleuTerms, bleu_terms, brevity_penalty, split_counts
from metrics_core.scoring.matching import ClipTable, Matches, match_ngrams
from metrics_core.scoring.presets import PRESETS, settings_for
from metrics_core.scoring.result import Result, token_lengths
from metrics_core.scoring.settings import BleuSettings
from metrics_core.support.arrays import Floats, Ints
from metrics_core.support.messages import Notice, notice
from metrics_core.support.progress import Progress
from metrics_core.support.ratio import Ratio, share
from metrics_core.text.segments import Batch, References, Segments


@dataclass(frozen=True)
class Order:
    """One term of the formula."""

    n: int
    counted: Ratio
    precision: Ratio
    """After any smoothing."""
    weight: float
    log: float

    @property
    def weighted_log(self) -> float:
        return self.weight * self.log if self.weight else 0.0


@dataclass(frozen=True, eq=False, repr=False)
class Bleu(Result[BleuSettings]):
    """A row of `counts` is: matches by order, totals by order, c, r."""

    @cached_property
    def terms(self) -> BleuTerms:
        return bleu_terms(self.counts.sum(axis=0), self.settings)

    @property
    def brevity_penalty(self) -> float:
        return float(self.terms.brevity_penalty)

    @property
    def log_mean(self) -> float:
        return float(self.terms.log_mean)

    @property
    def candidate_length(self) -> int:
        return int(self.counts[:, -2].sum())

    @property
    def reference_length(self) -> int:
        return int(self.counts[:, -1].sum())

    @cached_property
    def orders(self) -> tuple[Order, ...]:
        matches, totals, _, _ = split_counts(self.counts.sum(axis=0))
        terms = self.terms
        columns = np.stack([matches, totals, terms.numerators, terms.denominators, terms.weights, terms.logs])
        return tuple(
            Order(n, Ratio(int(matched), int(total)), Ratio(above, below), weight, log)
            for n, (matched, total, above, below, weight, log) in enumerate(columns.T.tolist(), 1)
        )

    @property
    def precisions(self) -> tuple[Ratio, ...]:
        """p1 … pN as counted, before any smoothing."""
        return tuple(order.counted for order in self.orders)

    def scores_of(self, counts: Floats | Ints) -> Floats:
        return bleu_terms(counts, self.settings).score

    @cached_property
    def line_scores(self) -> Floats:
        """As `sentence_bleu` gives them, which for sacreBLEU is not quite as a corpus of one."""
        preset = PRESETS[self.preset]
        undone = {
            name: getattr(preset.bleu, name)
            for name, value in preset.corpus_bleu.items()
            if getattr(self.settings, name) == value
        }
        return bleu_terms(self.counts, replace(self.settings, **undone)).score

    def line_details(self) -> dict[str, Any]:
        matches, totals, c, r = split_counts(self.counts)
        columns = {f"p{n}": share(*counts) for n, counts in enumerate(zip(matches.T, totals.T, strict=True), 1)}
        return columns | {
            "c": c.astype(int),
            "r": r.astype(int),
            "bp": brevity_penalty(c, r, self.settings.brevity_penalty),
        }

    def textbook_score(self) -> float:
        return count_bleu(self.segments, "textbook", BleuSettings(max_order=self.settings.max_order)).score

    def own_notices(self) -> Iterator[Notice]:
        if not math.isclose(total := sum(self.settings.order_weights), 1):
            yield notice("weights_sum", total=total)
        if not self.candidate_length:
            return
        empty = [order.n for order in self.orders if not order.precision.denominator]
        if empty:
            left_out = self.settings.empty_order != "zero"
            yield notice("order_left_out" if left_out else "order_scores_zero", n=empty[0])
        if not self.orders[0].counted.numerator:
            yield notice("no_shared_word")
        elif zeros := [o.n for o in self.orders if o.weight and o.n not in empty and not o.precision.numerator]:
            yield notice("zero_precision", n=zeros[0])

    def own_caveats(self) -> Iterator[Notice]:
        unmatched = [order.n for order in self.orders if order.weight and not order.counted.numerator]
        if unmatched and self.score > 0:
            yield notice("tiny_for_zero" if self.settings.smoothing == "tiny" else "smoothed_zero", n=unmatched[0])
        too_short = int(self.lengths[:, 0].min()) < self.settings.max_order
        if too_short and self.settings.empty_order == "one":
            yield notice("invented_denominators", n=self.settings.max_order)
        if too_short and self.settings.empty_order == "zero" and not self.orders[-1].precision.denominator:
            yield notice("too_short_for_tool", n=self.settings.max_order)


@dataclass(frozen=True, eq=False, repr=False)
class SentenceBleu(Bleu):
    matches: Matches

    def table(self, n: int) -> ClipTable:
        """The Count_clip table of order n."""
        return self.matches.table(n)

    @property
    def reference_lengths(self) -> tuple[int, ...]:
        return tuple(self.matches.batch.texts.lengths[1:].tolist())


def reference_lengths(batch: Batch, rule: str) -> Ints:
    """By segment, r: the length of the reference that the candidate is held to."""
    r, c = batch.texts.lengths[batch.references], batch.texts.lengths[batch.candidate_of]
    loses_tie = r < c if rule == "closest-longer" else r > c
    distance = r if rule == "shortest" else 2 * np.abs(r - c) + loses_tie
    return r[batch.best(-distance)]


def _counts(matches: Matches, settings: BleuSettings) -> Ints:
    batch = matches.batch
    totals = np.maximum(matches.totals[batch.candidates], int(settings.empty_order == "one"))
    c, r = batch.texts.lengths[batch.candidates], reference_lengths(batch, settings.reference_length)
    return np.column_stack([matches.hits[batch.candidates], totals, c, r])


def count_bleu(segments: Segments, preset: str, settings: BleuSettings, progress: Progress | None = None) -> Bleu:
    counts, lengths = [], []
    for chunk in segments.chunks(progress):
        batch = chunk.numbered(settings)
        counts.append(_counts(match_ngrams(batch, settings.max_order), settings))
        lengths.append(token_lengths(batch))
    return Bleu("bleu", preset, settings, segments, np.vstack(lengths), np.vstack(counts))


def sentence_bleu(candidate: str, references: References, preset: str = "textbook", **settings: Any) -> SentenceBleu:
    """
    >>> result = sentence_bleu("The cat the cat on the mat.", "The cat is on the mat.", max_order=2)
    >>> [str(precision) for precision in result.precisions], round(result.score, 4)
    (['5/7', '3/6'], 0.5976)
    """
    chosen = settings_for("bleu", preset, settings)
    segments = Segments.of_sentence(candidate, references)
    matches = match_ngrams(segments.numbered(chosen), chosen.max_order)
    lengths = token_lengths(matches.batch)
    return SentenceBleu("bleu", preset, chosen, segments, lengths, _counts(matches, chosen), matches)


def corpus_bleu(
    candidates: Iterable[str],
    references: Iterable[References],
    preset: str = "textbook",
    *,
    progress: Progress | None = None,
    **settings: Any,
) -> Bleu:
    """Adds up the counts of all lines, and only then divides. `references[i]` belongs to `candidates[i]`."""
    chosen = settings_for("bleu", preset, settings, corpus=True)
    return count_bleu(Segments.of_corpus(candidates, references), preset, chosen, progress)
