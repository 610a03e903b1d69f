"""The word and the character error rate from strings. They differ only in their tokens."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from metrics_core.metrics.edit_distance import edit_distance, edit_distances, error_rate
from metrics_core.scoring.alignment import Alignment
from metrics_core.scoring.error_rates import ErrorRate, Errors
from metrics_core.scoring.lcs import MAX_STORED_CELLS
from metrics_core.scoring.presets import preset_settings
from metrics_core.scoring.result import joined
from metrics_core.scoring.settings import CerSettings, WerSettings
from metrics_core.scoring.table_sizes import cells_within
from metrics_core.support.arrays import Floats, Ints
from metrics_core.support.compiled import run
from metrics_core.support.messages import Notice, notice
from metrics_core.support.progress import Progress
from metrics_core.text.segments import Batch, References, Segments

MAX_CELLS = 1_000_000_000
"""For one line: two texts of about 30,000 tokens."""
ROWS_AT_ONCE, STEPS_A_CELL = 64, 3


@dataclass(frozen=True, eq=False, repr=False)
class Wer(ErrorRate[WerSettings]):
    def score_of(self, sums: Errors, lines: int) -> Floats:
        return error_rate(*sums)

    def textbook_score(self) -> float:
        return _count(self.segments, "textbook", type(self.settings)()).score

    def own_notices(self) -> Iterator[Notice]:
        if self.settings.substitution_cost != 1:
            yield notice("substitution_weighted")


@dataclass(frozen=True, eq=False, repr=False)
class SentenceWer(Wer):
    batch: Batch
    best_reference: int

    def alignment(self, reference: int | None = None) -> Alignment:
        """The working against one reference: the best, unless another is named."""
        texts, side = self.batch.texts, 1 + (self.best_reference if reference is None else reference)
        X, Y, cost = texts.of(side), texts.of(0), self.settings.substitution_cost
        cells_within(MAX_STORED_CELLS, len(X), len(Y), "too_much_to_edit")
        D = np.zeros((len(X) + 1, len(Y) + 1), np.int32)
        run(edit_distance, STEPS_A_CELL * D.size, D, X, Y, cost)
        return Alignment(texts.tokens(side), texts.tokens(0), D, cost)


def _name(settings: WerSettings) -> str:
    return settings.title.lower()


def _errors(batch: Batch, settings: WerSettings) -> tuple[Errors, Ints]:
    """Each line's errors against the reference that gives the lowest rate, and which that is."""
    lengths, ids, cost = batch.lengths, batch.texts.ids, settings.substitution_cost
    steps = STEPS_A_CELL * cells_within(MAX_CELLS, lengths[1:], lengths[0], "too_much_to_edit")
    D = np.zeros((ROWS_AT_ONCE + 1, lengths[0].max() + 1), np.int32)
    sides = range(1, len(lengths))
    edits = np.array([run(edit_distances, steps, D, ids, batch.starts(side), batch.starts(0), cost) for side in sides])
    best, lines = batch.best(-error_rate(edits, lengths[1:])), np.arange(batch.lines)
    return Errors(edits[best, lines], lengths[1:][best, lines]), best


def _count(segments: Segments, preset: str, settings: WerSettings, progress: Progress | None = None) -> Wer:
    errors, lengths = [], []
    for chunk in segments.chunks(progress):
        batch = chunk.numbered(settings)
        errors.append(_errors(batch, settings)[0])
        lengths.append(batch.line_lengths)
    return Wer(_name(settings), preset, settings, segments, joined(lengths), joined(errors))


def _sentence(segments: Segments, preset: str, settings: WerSettings) -> SentenceWer:
    batch = segments.numbered(settings)
    errors, best = _errors(batch, settings)
    return SentenceWer(_name(settings), preset, settings, segments, batch.line_lengths, errors, batch, int(best[0]))


def sentence_wer(candidate: str, references: References, preset: str = "textbook", **settings: Any) -> SentenceWer:
    """
    >>> sentence_wer("the cat sit", "the cat sat down").score
    0.5
    """
    chosen = preset_settings(WerSettings, "wer", preset, settings)
    return _sentence(Segments.of_sentence(candidate, references), preset, chosen)


def sentence_cer(candidate: str, references: References, preset: str = "textbook", **settings: Any) -> SentenceWer:
    """
    >>> sentence_cer("sitting", "kitten").edits
    3
    """
    chosen = preset_settings(CerSettings, "cer", preset, settings)
    return _sentence(Segments.of_sentence(candidate, references), preset, chosen)


def corpus_wer(
    candidates: Iterable[str],
    references: Iterable[References],
    preset: str = "textbook",
    *,
    progress: Progress | None = None,
    **settings: Any,
) -> Wer:
    """All the lines' edits over all their reference words, which is not the mean of their rates."""
    chosen = preset_settings(WerSettings, "wer", preset, settings)
    return _count(Segments.of_corpus(candidates, references), preset, chosen, progress)


def corpus_cer(
    candidates: Iterable[str],
    references: Iterable[References],
    preset: str = "textbook",
    *,
    progress: Progress | None = None,
    **settings: Any,
) -> Wer:
    """As `corpus_wer`, by character."""
    chosen = preset_settings(CerSettings, "cer", preset, settings)
    return _count(Segments.of_corpus(candidates, references), preset, chosen, progress)
