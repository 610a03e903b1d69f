"""TER from strings: the fewest edits to any reference, over the references' average length."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import numpy as np

from metrics_core.metrics.ter import MOST_TRIES, Shift, distance, shifted, ter, ter_edits, ter_edits_by_line
from metrics_core.scoring.alignment import Alignment
from metrics_core.scoring.error_rates import ErrorRate, Errors
from metrics_core.scoring.presets import preset_settings
from metrics_core.scoring.result import joined
from metrics_core.scoring.settings import TerSettings
from metrics_core.scoring.table_sizes import cells_within
from metrics_core.support.arrays import Flags, Floats, Ints, Table
from metrics_core.support.compiled import run
from metrics_core.support.messages import InputError, Notice, notice
from metrics_core.support.progress import Progress
from metrics_core.text.segments import Batch, References, Segments

MAX_TOKENS = 1_000
"""In one text. The matrix is filled again for every shift that is tried."""
MAX_WORKED_CELLS = 3_600
"""For the working, which Python writes out: two texts of 60 tokens."""

Search = tuple[int, list[Shift], bool]
"""What `ter_edits` gives."""


@dataclass(frozen=True, eq=False, repr=False)
class Ter(ErrorRate[TerSettings]):
    gave_up: Flags
    """By line: the search for shifts reached its limit."""

    def score_of(self, sums: Errors, lines: int) -> Floats:
        return ter(*sums)

    def textbook_score(self) -> float:
        return _count(self.segments, "textbook", TerSettings()).score

    def own_notices(self) -> Iterator[Notice]:
        if len(lines := np.flatnonzero(self.gave_up)):
            yield notice("shifts_given_up", limit=MOST_TRIES, count=len(lines), line=int(lines[0]) + 1)


@dataclass(frozen=True, eq=False)
class Shifting:
    """The working against one reference."""

    shifts: list[Shift]
    alignments: list[Alignment]
    """Of the candidate as it was given, and after each shift."""
    gave_up: bool

    @property
    def edits(self) -> int:
        return len(self.shifts) + self.alignments[-1].distance


@dataclass(frozen=True, eq=False, repr=False)
class SentenceTer(Ter):
    reference_edits: tuple[int, ...]
    best_reference: int
    searches: tuple[Search, ...]
    """One for each reference."""

    def working(self, reference: int | None = None) -> Shifting:
        """Against one reference: the best, unless another is named."""
        chosen = self.best_reference if reference is None else reference
        X, Y, band = list(self.tokens[1 + chosen]), list(self.tokens[0]), self.settings.band
        cells_within(MAX_WORKED_CELLS, len(X), len(Y), "too_much_to_edit")
        size = (len(X) + 1, len(Y) + 1)

        def aligned(candidate: list[str]) -> Alignment:
            D = np.zeros(size, np.int32)
            distance(D.data, X, candidate, band)
            return Alignment(tuple(X), tuple(candidate), D)

        _, shifts, gave_up = self.searches[chosen]
        return Shifting(shifts, list(map(aligned, accumulate(shifts, shifted, initial=Y))), gave_up)


def _room_for(batch: Batch) -> tuple[Ints, int]:
    """A table that fits every line, and the steps that searching them all will take."""
    lengths = batch.lengths
    if (longest := int(lengths.max())) > MAX_TOKENS:
        raise InputError("too_long_for_ter", length=longest, limit=MAX_TOKENS)
    cells = lengths[1:] * lengths[0]
    steps = int((cells * np.minimum(cells // 3, 3 * MOST_TRIES)).sum())  # The shifts to try grow as the cells do.
    return np.zeros((lengths[1:].max() + 1, lengths[0].max() + 1), np.int32), steps


def _search_pair(D: Table, X: Ints, Y: Ints, band: int) -> Search:
    return ter_edits(D, np.asarray(X), np.asarray(Y), band)


def _search(batch: Batch, band: int) -> tuple[Ints, Flags]:
    """[reference, line]: the edits, and whether the search gave up."""
    (D, steps), ids, sides = _room_for(batch), batch.texts.ids, range(1, len(batch.lengths))
    found = [run(ter_edits_by_line, steps, D, ids, batch.starts(s), batch.starts(0), band) for s in sides]
    edits, gave_up = zip(*found, strict=True)
    return np.array(edits), np.array(gave_up)


def _errors(batch: Batch, edits: Ints) -> Errors:
    lengths = batch.lengths[1:]
    average = lengths.sum(axis=0) / np.maximum(np.count_nonzero(lengths, axis=0), 1)
    return Errors(edits[batch.best(-edits), np.arange(batch.lines)], average)


def _count(segments: Segments, preset: str, settings: TerSettings, progress: Progress | None = None) -> Ter:
    errors, lengths, given_up = [], [], []
    for chunk in segments.chunks(progress):
        batch = chunk.numbered(settings)
        edits, gave_up = _search(batch, settings.band)
        errors.append(_errors(batch, edits))
        lengths.append(batch.line_lengths)
        given_up.append(gave_up.any(axis=0))
    return Ter("ter", preset, settings, segments, joined(lengths), joined(errors), np.concatenate(given_up))


def sentence_ter(candidate: str, references: References, preset: str = "textbook", **settings: Any) -> SentenceTer:
    """
    >>> sentence_ter("last night it rained", "it rained last night").score
    0.25
    """
    chosen = preset_settings(TerSettings, "ter", preset, settings)
    segments = Segments.of_sentence(candidate, references)
    batch = segments.numbered(chosen)
    (D, steps), texts, sides = _room_for(batch), batch.texts, range(1, len(batch.lengths))
    searches = tuple(run(_search_pair, steps, D, texts.of(side), texts.of(0), chosen.band) for side in sides)
    counts, _, gave_up = zip(*searches, strict=True)
    edits = np.array(counts)[:, None]
    evidence = (np.array([any(gave_up)]), counts, int(batch.best(-edits)[0]), searches)
    return SentenceTer("ter", preset, chosen, segments, batch.line_lengths, _errors(batch, edits), *evidence)


def corpus_ter(
    candidates: Iterable[str],
    references: Iterable[References],
    preset: str = "textbook",
    *,
    progress: Progress | None = None,
    **settings: Any,
) -> Ter:
    """All the lines' edits over the sum of their average reference lengths."""
    chosen = preset_settings(TerSettings, "ter", preset, settings)
    return _count(Segments.of_corpus(candidates, references), preset, chosen, progress)
