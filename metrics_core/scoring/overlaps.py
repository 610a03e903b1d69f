"""Runs each ROUGE variant's definition over many lines, for the overlap and the size of either side."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from metrics_core.metrics.rouge_l import lcs_lengths
from metrics_core.metrics.rouge_lsum import summary_lcs
from metrics_core.metrics.rouge_n import ngram_overlap
from metrics_core.metrics.rouge_s import skip_units
from metrics_core.metrics.rouge_w import f, weighted_lcs_scores
from metrics_core.scoring.settings import MAX_ORDER, RougeSettings
from metrics_core.scoring.shared_words import shared_words, shared_words_if_cheap
from metrics_core.scoring.table_sizes import cells_within
from metrics_core.support.arrays import Flags, Floats, Ints, starts_of
from metrics_core.support.caching import cached_property
from metrics_core.support.compiled import run
from metrics_core.support.messages import InputError
from metrics_core.text.numbering import Numbered, count_ngrams, number_tokens
from metrics_core.text.segments import Batch, Segments
from metrics_core.text.sentences import all_sentences

NGRAM_ORDERS = {f"rouge{n}": n for n in range(1, MAX_ORDER + 1)}

MAX_CELLS = 400_000_000
"""In an LCS table: two texts of 20,000 tokens."""
CELLS_AT_ONCE = 1_000_000
"""A larger table is filled in strips."""
MAX_PAIRS = 2_000_000
"""Skip-bigrams in one text: 2,000 words with no limit on the gap."""
SHORT_TEXT = 100
"""Every text of one length has its pairs in the same places, which are remembered up to this length."""
STEPS_A_PAIR = 2
PAIRS_AT_ONCE = 64_000
"""Pairs far outnumber words, so they are made for a few lines and one reference at a time."""


class Overlap(NamedTuple):
    """Each is [reference, line]."""

    overlap: Floats | Ints
    candidate_size: Floats | Ints
    reference_size: Floats | Ints


@dataclass(frozen=True, eq=False)
class Summaries:
    """Texts cut into sentences: text t of the batch is sentences first[t]:first[t + 1]."""

    batch: Batch
    sentences: Numbered
    first: Ints
    united: Flags
    hit: Flags


@dataclass(frozen=True, eq=False)
class Overlaps:
    """Counts one chunk of segments, sharing the work among the variants that were asked for."""

    segments: Segments
    settings: RougeSettings
    variants: Sequence[str]
    chunks: float = 1
    """How many such chunks the whole job has, which decides whether compiling will repay it."""

    def of_ngrams(self, n: int) -> Overlap:
        return _overlap(self._ngram_overlaps[..., n - 1], np.maximum(self.batch.lengths - (n - 1), 0))

    def of_lcs(self) -> Overlap:
        lengths = self._by_reference(self._shared, self._steps(self.batch), lcs_lengths, [np.int32])
        return _overlap(lengths, self.batch.lengths)

    def of_summaries(self) -> Overlap:
        batch = self.summaries.batch
        hits = np.diff(starts_of(self.summaries.hit)[batch.texts.starts])
        return _overlap(hits.reshape(batch.lengths.shape)[1:], batch.lengths)

    def of_weighted_lcs(self) -> Overlap:
        batch = self.batch
        worth = f(np.arange(batch.lengths.max() + 1.0), self.settings.weight)
        scores = self._by_reference(batch, self._steps(batch), weighted_lcs_scores, [np.float64, np.int32], worth)
        return _overlap(scores, worth[batch.lengths])

    def of_skip_bigrams(self, with_unigrams: bool) -> Overlap:
        batch, max_skip = self.batch, self.settings.max_skip
        sizes = _pairs_in(batch.lengths, max_skip) + with_unigrams * batch.lengths
        steps = int(self.chunks * STEPS_A_PAIR * sizes[batch.lengths > SHORT_TEXT].sum())
        if max_skip is None:  # With no limit on the gap, it does not matter what stood between two words.
            batch = shared_words(batch, steps)
        positions = partial(skip_positions, max_skip=max_skip, with_unigrams=with_unigrams, steps=steps)
        blocks = batch.blocks(_pairs_in(batch.lengths, max_skip).max(axis=0) + len(sizes), PAIRS_AT_ONCE)
        return _overlap(np.hstack([_unit_overlaps(block, positions) for block in blocks]), sizes)

    @cached_property
    def batch(self) -> Batch:
        # These two tokenizers find the same tokens whether or not a text is first cut into sentences.
        if "rougeLsum" in self.variants and self.settings.tokenizer in ("words", "ascii"):
            return self.summaries.batch
        return self.segments.numbered(self.settings)

    @cached_property
    def _shared(self) -> Batch:
        return shared_words(self.batch, self._steps(self.batch))

    @cached_property
    def _ngram_overlaps(self) -> Ints:
        batch = self._shared if "rougeL" in self.variants else shared_words_if_cheap(self.batch)
        return batch.matches(ngram_overlap, max(NGRAM_ORDERS.get(variant, 1) for variant in self.variants))

    def _steps(self, batch: Batch) -> int:
        return int(self.chunks * cells_within(MAX_CELLS, batch.lengths[1:], batch.lengths[0]))

    def _by_reference(self, batch: Batch, steps: int, loop: Any, table_types: Sequence[type], *more: Floats) -> Any:
        """Runs a loop that fills a table for each line, against each reference in turn."""
        ids, columns = batch.texts.ids, int(batch.lengths[0].max()) + 1
        rows = max(min(int(batch.lengths[1:].max()), CELLS_AT_ONCE // columns), 1) + 1
        tables: list[Any] = [np.zeros((rows, columns), kind) for kind in table_types]
        sides = range(1, len(batch.lengths))
        return np.array([run(loop, steps, *tables, ids, batch.starts(k), batch.starts(0), *more) for k in sides])

    @cached_property
    def summaries(self) -> Summaries:
        texts, first = all_sentences(self.segments.side_by_side(), self.settings.sentence_split)
        sentences = number_tokens(texts, self.settings)
        batch = Batch(replace(sentences, starts=sentences.starts[first]), len(self.segments))
        by_text = Batch(replace(sentences, starts=first), batch.lines)  # Its lengths are in sentences.
        counts = by_text.lengths
        cells = cells_within(MAX_CELLS, batch.lengths[1:], batch.lengths[0])
        steps = int(self.chunks * (3 * cells + 30 * cells_within(MAX_CELLS, counts[1:], counts[0])))
        united, hit = np.zeros((2, len(sentences.ids)), np.bool_)
        unused = np.zeros(int(sentences.ids.max(initial=0)) + 1, np.int32)
        for side in range(1, len(counts)):
            sides = (by_text.starts(side), by_text.starts(0))
            run(summary_lcs, steps, sentences.ids, sentences.starts, *sides, unused, united, hit, CELLS_AT_ONCE)
        return Summaries(batch, sentences, first, united, hit)


def _overlap(overlap: Floats | Ints, sizes: Floats | Ints) -> Overlap:
    """`sizes` is [side, line]."""
    return Overlap(overlap, np.broadcast_to(sizes[0], overlap.shape), sizes[1:])


def _unit_overlaps(batch: Batch, positions: Callable[[int], Ints]) -> Ints:
    """[reference, line]. Takes each unit of ROUGE-S as one word, and counts those as ROUGE-1 does."""
    no_word = int(batch.texts.ids.max(initial=0)) + 1

    def units(text: int) -> Ints:
        words = batch.texts.of(text)
        i, j = positions(len(words))
        return words.take(i) * np.int64(no_word + 1) + np.where(i == j, no_word, words.take(j))

    candidates, overlaps = list(map(units, range(batch.lines))), []
    for first in range(batch.lines, batch.lengths.size, batch.lines):
        texts = [*candidates, *map(units, range(first, first + batch.lines))]
        [counts] = count_ngrams(np.concatenate(texts), np.reshape(list(map(len, texts)), (2, -1)), 1)
        overlaps.append(ngram_overlap(counts))
    return np.vstack(overlaps)


def _pairs_in(lengths: Ints, max_skip: int | None) -> Ints:
    """How many skip-bigrams texts of these lengths have: length − d at each distance d up to the farthest."""
    farthest = lengths if max_skip is None else np.minimum(lengths, max_skip + 1)
    pairs = farthest * lengths - farthest * (farthest + 1) // 2
    if (most := int(pairs.max())) > MAX_PAIRS:
        raise InputError("too_many_pairs", pairs=most, limit=MAX_PAIRS)
    return pairs


def skip_positions(length: int, max_skip: int | None, with_unigrams: bool, steps: int = 0) -> Ints:
    """`skip_units` as two rows, i and j. `steps` is the size of the job that this is for."""
    widest = length if max_skip is None else max_skip
    if length <= SHORT_TEXT:
        return _remembered(length, widest, with_unigrams)
    return run(_positions, steps, length, widest, with_unigrams)


def _positions(length: int, max_skip: int, with_unigrams: bool) -> Ints:
    units = skip_units(length, max_skip, with_unigrams)
    positions = np.empty((2, len(units)), np.int32)
    for at, (i, j) in enumerate(units):
        positions[0, at], positions[1, at] = i, j
    return positions


_remembered = lru_cache(maxsize=256)(_positions)
