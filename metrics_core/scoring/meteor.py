"""METEOR from strings: pairs each line's words, counts, and keeps the working."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from metrics_core.metrics.meteor import Working, chunks_of, meteor
from metrics_core.metrics.word_pairs import Found, Pair, Pairs
from metrics_core.scoring.matching import Matcher
from metrics_core.scoring.meaning_settings import MeteorSettings
from metrics_core.scoring.presets import preset_settings
from metrics_core.scoring.result import Result, joined
from metrics_core.support.arrays import Floats, Ints
from metrics_core.support.caching import cached_property
from metrics_core.support.messages import Notice, notice
from metrics_core.support.progress import Progress
from metrics_core.text.numbering import tokenize_all
from metrics_core.text.segments import Lengths, References, Segments

STAGES = ("exact", "stem", "synonym")


class Counts(NamedTuple):
    matches: Ints
    chunks: Ints
    in_candidate: Ints
    in_reference: Ints
    gave_up: Ints
    score: Floats


def _working(counts: Any, settings: MeteorSettings) -> Working:
    m, chunks, c, r, *_ = counts
    return meteor(m, chunks, c, r, settings.alpha, settings.beta, settings.gamma)


@dataclass(frozen=True, eq=False, repr=False)
class Meteor(Result[MeteorSettings]):
    by_line: Counts
    """Against each line's best reference."""

    measures = ("score", "f_mean")

    @cached_property
    def working(self) -> Working:
        """From the counts of all the lines."""
        return _working(self.sums(), self.settings)

    @property
    def precision(self) -> float:
        return float(self.working.precision)

    @property
    def recall(self) -> float:
        return float(self.working.recall)

    @property
    def f_mean(self) -> float:
        return float(self.working.f_mean)

    @property
    def penalty(self) -> float:
        return float(self.working.penalty)

    def score_of(self, sums: Counts, lines: int) -> Floats:
        return sums.score / max(lines, 1) if self.settings.pooling == "mean" else _working(sums, self.settings).score

    def line_details(self) -> dict[str, Any]:
        return {"matches": self.by_line.matches, "chunks": self.by_line.chunks}

    def textbook_score(self) -> float:
        return _count(self.segments, "textbook", MeteorSettings(synonyms=self.settings.synonyms)).score

    def own_notices(self) -> Iterator[Notice]:
        if len(lines := np.flatnonzero(self.by_line.gave_up)):
            alone = len(self.segments) == 1
            yield notice("meteor_gave_up") if alone else notice("meteor_gave_up_lines", count=len(lines))


@dataclass(frozen=True, eq=False, repr=False)
class SentenceMeteor(Meteor):
    reference_scores: tuple[float, ...]
    best_reference: int
    pairs: Pairs
    """Positions in the candidate and the best reference, each with its place in `STAGES`."""

    @property
    def matches(self) -> int:
        return len(self.pairs)

    @property
    def chunks(self) -> list[list[Pair]]:
        return chunks_of(self.pairs)


class _Scored(NamedTuple):
    lengths: Lengths
    best: Counts
    scores: Floats
    """Of every reference."""
    found: list[Found]
    """For each of the last line's references."""


def _scored(segments: Segments, matcher: Matcher) -> _Scored:
    tokens, spans = tokenize_all(segments.texts, matcher.settings), []
    found: list[Found] = []
    rows: list[tuple[int, ...]] = []
    for start, end in pairwise(segments.first.tolist()):
        spans.append(range(len(rows), len(rows) + end - start - 1))
        candidate, found = tokens[start], []
        for reference in tokens[start + 1 : end]:
            found.append(one := matcher.pair(candidate, reference))
            rows.append((len(one.pairs), len(chunks_of(one.pairs)), len(candidate), len(reference), one.gave_up))
    counts = np.array(rows, np.int64).T
    scores = _working(counts, matcher.settings).score
    by_reference = scores.tolist()
    best = [max(span, key=by_reference.__getitem__) for span in spans]
    starts = [span.start for span in spans]
    m, chunks, c, r, gave_up = counts
    chosen = Counts(m[best], chunks[best], c[best], r[best], np.maximum.reduceat(gave_up, starts), scores[best])
    return _Scored(Lengths(c[best], np.maximum.reduceat(r, starts)), chosen, scores, found)


def _count(segments: Segments, preset: str, settings: MeteorSettings, progress: Progress | None = None) -> Meteor:
    matcher = Matcher(settings)
    lengths, counts = zip(*(_scored(chunk, matcher)[:2] for chunk in segments.chunks(progress)), strict=True)
    return Meteor("meteor", preset, settings, segments, joined(lengths), joined(counts))


def sentence_meteor(
    candidate: str, references: References, preset: str = "textbook", **settings: Any
) -> SentenceMeteor:
    """
    >>> sentence_meteor("on the mat sat the cat", "the cat sat on the mat").score
    0.9375
    """
    chosen = preset_settings(MeteorSettings, "meteor", preset, settings)
    segments = Segments.of_sentence(candidate, references)
    lengths, counts, scores, found = _scored(segments, Matcher(chosen))
    best = int(scores.argmax())
    evidence = (tuple(scores.tolist()), best, found[best].pairs)
    return SentenceMeteor("meteor", preset, chosen, segments, lengths, counts, *evidence)


def corpus_meteor(
    candidates: Iterable[str],
    references: Iterable[References],
    preset: str = "textbook",
    *,
    progress: Progress | None = None,
    **settings: Any,
) -> Meteor:
    """Adds up each line's counts against its best reference. `references[i]` belongs to `candidates[i]`."""
    chosen = preset_settings(MeteorSettings, "meteor", preset, settings)
    return _count(Segments.of_corpus(candidates, references), preset, chosen, progress)
