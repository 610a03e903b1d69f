"""BLEU from strings: counts what the definition needs, and keeps the working."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from metrics_core.metrics.bleu import SMOOTHINGS, Counted, Terms, bleu, constant_of, effective_weights, weights_of
from metrics_core.metrics.brevity_penalty import PENALTIES, reference_length
from metrics_core.metrics.clipping import clipped_matches
from metrics_core.scoring.clip_table import ClipTable
from metrics_core.scoring.presets import PRESETS, preset_settings
from metrics_core.scoring.result import Result, joined
from metrics_core.scoring.settings import BleuSettings
from metrics_core.scoring.shared_words import shared_words_if_cheap
from metrics_core.support.arrays import Flags, Floats, Ints, Numbers
from metrics_core.support.caching import cached_property
from metrics_core.support.messages import Notice, notice
from metrics_core.support.progress import Progress
from metrics_core.support.ratio import Ratio, share
from metrics_core.text.segments import Batch, References, Segments


class Counts(NamedTuple):
    """All that BLEU needs of a line, or of many added up. The last axis of the first two runs over the orders."""

    matches: Ints
    totals: Ints
    c: Ints
    r: Ints


def counts_of(batch: Batch, matches: Ints, settings: BleuSettings) -> Counts:
    totals = batch.totals(settings.max_order)[0]
    if settings.empty_order == "one":
        totals = np.maximum(totals, 1)
    c = batch.lengths[0]
    r = reference_length(c, batch.lengths[1:], settings.reference_length)
    return Counts(matches, totals, c, r)


class Working(NamedTuple):
    """From the counts to the score. p is numerators / denominators, after any smoothing."""

    numerators: Floats | Ints
    denominators: Floats | Ints
    w: Floats
    BP: Floats
    terms: Terms


def work_out(counts: Counts, settings: BleuSettings) -> Working:
    numerators: Counted = counts.matches
    denominators: Counted = counts.totals
    if is_smoothed := settings.smoothing != "none":
        k = constant_of(settings.smoothing, settings.smoothing_value)
        numerators, denominators = SMOOTHINGS[settings.smoothing](numerators, denominators, k)
    given = np.array(weights_of(settings.weights, settings.max_order))
    w = effective_weights(given, denominators, settings.empty_order)
    BP = PENALTIES[settings.brevity_penalty](counts.c, counts.r)
    terms = bleu(BP, w, share(numerators, denominators))
    if is_smoothed:
        hopeless = is_hopeless(counts.matches[..., 0], settings.smoothing)
        terms = terms._replace(
            log_mean=np.where(hopeless, -np.inf, terms.log_mean),
            mean=np.where(hopeless, 0.0, terms.mean),
            score=np.where(hopeless, 0.0, terms.score),
        )
    return Working(numerators, denominators, w, BP, terms)


def is_hopeless(unigram_matches: Numbers, smoothing: str) -> Flags:
    """Smoothing is for missing phrases: it does not rescue a candidate that shares no word."""
    return np.logical_and(unigram_matches == 0, smoothing != "add-k-all")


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
    by_line: Counts

    @cached_property
    def counts(self) -> Counts:
        """Summed over the lines."""
        return Counts(*(part.sum(axis=0) for part in self.by_line))

    @cached_property
    def working(self) -> Working:
        return work_out(self.counts, self.settings)

    @cached_property
    def score(self) -> float:
        return float(self.working.terms.score)

    @property
    def brevity_penalty(self) -> float:
        return float(self.working.BP)

    @property
    def log_mean(self) -> float:
        return float(self.working.terms.log_mean)

    @property
    def candidate_length(self) -> int:
        return int(self.counts.c)

    @property
    def reference_length(self) -> int:
        return int(self.counts.r)

    @cached_property
    def orders(self) -> tuple[Order, ...]:
        counts, working = self.counts, self.working
        return tuple(
            Order(
                n=at + 1,
                counted=Ratio(int(counts.matches[at]), int(counts.totals[at])),
                precision=Ratio(float(working.numerators[at]), float(working.denominators[at])),
                weight=float(working.w[at]),
                log=float(working.terms.log_p[at]),
            )
            for at in range(self.settings.max_order)
        )

    @property
    def precisions(self) -> tuple[Ratio, ...]:
        """p1 … pN as counted, before any smoothing."""
        return tuple(order.counted for order in self.orders)

    def score_of(self, sums: Counts, lines: int) -> Floats:
        return work_out(sums, self.settings).terms.score

    @cached_property
    def line_scores(self) -> Floats:
        """As `sentence_bleu` gives them, which for sacreBLEU is not quite as a corpus of one."""
        preset = PRESETS[self.preset]
        undone = {
            name: getattr(preset.bleu, name)
            for name, value in preset.corpus_bleu.items()
            if getattr(self.settings, name) == value
        }
        return work_out(self.by_line, replace(self.settings, **undone)).terms.score

    def line_details(self) -> dict[str, Any]:
        matches, totals, c, r = self.by_line
        precisions = {f"p{n}": p for n, p in enumerate(share(matches, totals).T, 1)}
        return precisions | {"c": c, "r": r, "bp": PENALTIES[self.settings.brevity_penalty](c, r)}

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
        too_short = int(self.lengths.candidate.min()) < self.settings.max_order
        if too_short and self.settings.empty_order == "one":
            yield notice("invented_denominators", n=self.settings.max_order)
        if too_short and self.settings.empty_order == "zero" and not self.orders[-1].precision.denominator:
            yield notice("too_short_for_tool", n=self.settings.max_order)


@dataclass(frozen=True, eq=False, repr=False)
class SentenceBleu(Bleu):
    reference_lengths: tuple[int, ...]

    def table(self, n: int) -> ClipTable:
        """The Count_clip table of order n."""
        if n not in self._tables:
            self._tables[n] = ClipTable.of(self.tokens, n)
        return self._tables[n]

    @cached_property
    def _tables(self) -> dict[int, ClipTable]:
        return {}


def count_bleu(segments: Segments, preset: str, settings: BleuSettings, progress: Progress | None = None) -> Bleu:
    counts, lengths = [], []
    for chunk in segments.chunks(progress):
        batch = chunk.numbered(settings)
        matches = shared_words_if_cheap(batch).matches(clipped_matches, settings.max_order)
        counts.append(counts_of(batch, matches, settings))
        lengths.append(batch.line_lengths)
    return Bleu("bleu", preset, settings, segments, joined(lengths), joined(counts))


def sentence_bleu(candidate: str, references: References, preset: str = "textbook", **settings: Any) -> SentenceBleu:
    """
    >>> result = sentence_bleu("The cat the cat on the mat.", "The cat is on the mat.", max_order=2)
    >>> [str(precision) for precision in result.precisions], round(result.score, 4)
    (['5/7', '3/6'], 0.5976)
    """
    chosen = preset_settings(BleuSettings, "bleu", preset, settings)
    segments = Segments.of_sentence(candidate, references)
    batch = segments.numbered(chosen)
    lengths = tuple(batch.lengths[1:, 0].tolist())
    counts = counts_of(batch, batch.matches(clipped_matches, chosen.max_order), chosen)
    return SentenceBleu("bleu", preset, chosen, segments, batch.line_lengths, counts, lengths)


def corpus_bleu(
    candidates: Iterable[str],
    references: Iterable[References],
    preset: str = "textbook",
    *,
    progress: Progress | None = None,
    **settings: Any,
) -> Bleu:
    """Adds up the counts of all lines, and only then divides. `references[i]` belongs to `candidates[i]`."""
    chosen = preset_settings(BleuSettings, "bleu", preset, settings)
    chosen = replace(
        chosen, **{name: value for name, value in PRESETS[preset].corpus_bleu.items() if name not in settings}
    )
    return count_bleu(Segments.of_corpus(candidates, references), preset, chosen, progress)
