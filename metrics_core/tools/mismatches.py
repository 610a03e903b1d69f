"""The n-grams that a system most often misses, and most often invents."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from metrics_core.metrics.clipping import clip
from metrics_core.metrics.rouge_n import ngram_overlap
from metrics_core.support.arrays import Ints
from metrics_core.support.progress import Progress
from metrics_core.text.ngrams import Ngram
from metrics_core.text.numbering import Numbered, number
from metrics_core.text.segments import Batch, Segments
from metrics_core.text.tokenization import Tokenization

MAX_ORDER = 3


@dataclass(frozen=True)
class Mismatches:
    missed: list[tuple[Ngram, int]]
    """Unmatched in the reference that is nearest to the candidate."""
    invented: list[tuple[Ngram, int]]
    """Unmatched in the candidate."""


def commonest_mismatches(
    segments: Segments, tokenization: Tokenization, n: int, most: int = 15, progress: Progress | None = None
) -> Mismatches:
    missed: Counter[Ngram] = Counter()
    invented: Counter[Ngram] = Counter()
    for chunk in segments.chunks(progress):
        batch = chunk.numbered(tokenization)
        for tally, places in zip((missed, invented), _unmatched(batch, n), strict=True):
            tally.update(_spelled(batch.texts, places, n))
    return Mismatches(missed.most_common(most), invented.most_common(most))


def _unmatched(batch: Batch, n: int) -> tuple[Ints, Ints]:
    """For the missed and for the invented: where such an n-gram starts, once for each unmatched copy."""
    texts = batch.texts
    text_of = np.repeat(np.arange(len(texts.lengths)), texts.lengths)
    starts = np.flatnonzero(np.arange(len(texts.ids)) + n <= texts.starts[text_of + 1])
    side, line = np.divmod(text_of[starts], batch.lines)
    numbers, somewhere = _numbered(texts, starts, n, line)
    counts = [np.bincount(numbers[side == k], minlength=len(somewhere)) for k in range(len(batch.lengths))]
    nearest = 1 + batch.best(batch.matches(ngram_overlap, 1)[..., 0])
    in_nearest = np.bincount(numbers[side == nearest[line]], minlength=len(somewhere))
    missed, invented = in_nearest - clip(in_nearest, counts[:1]), counts[0] - clip(counts[0], counts[1:])
    return np.repeat(somewhere, missed), np.repeat(somewhere, invented)


def _numbered(texts: Numbered, starts: Ints, n: int, groups: Ints) -> tuple[Ints, Ints]:
    """Numbers the n-grams that start at these places, apart for each group, and gives a place for each number."""
    numbers, size = groups, int(texts.ids.max(initial=0)) + 1
    for offset in range(n):
        distinct, numbers = number(numbers * size + texts.ids[starts + offset], sort=True)
    somewhere = np.empty(len(distinct), np.int64)
    somewhere[numbers] = starts
    return numbers, somewhere


def _spelled(texts: Numbered, starts: Ints, n: int) -> dict[Ngram, int]:
    numbers, somewhere = _numbered(texts, starts, n, np.zeros_like(starts))
    columns = [texts.spelled(texts.ids[somewhere + offset]) for offset in range(n)]
    return dict(zip(zip(*columns, strict=True), np.bincount(numbers).tolist(), strict=True))
