"""The n-grams that a system most often misses, and most often invents."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from metrics_core.scoring.matching import match_ngrams
from metrics_core.support.arrays import Flags
from metrics_core.support.progress import Progress
from metrics_core.text.ngrams import Ngram
from metrics_core.text.numbering import Numbered
from metrics_core.text.segments import Segments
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
        matches, texts = match_ngrams(batch, n), batch.texts
        nearest = batch.references[batch.best(matches.hits[batch.references, 0])]
        room = np.repeat(texts.starts[1:], texts.lengths) - np.arange(len(texts.ids))
        unmatched = ~matches.matched[n - 1] & (room >= n)
        for tally, chosen in ((missed, nearest), (invented, batch.candidates)):
            in_chosen = np.repeat(np.isin(np.arange(len(texts.lengths)), chosen), texts.lengths)
            tally.update(_count(texts, unmatched & in_chosen, n))
    return Mismatches(missed.most_common(most), invented.most_common(most))


def _count(texts: Numbered, starts_here: Flags, n: int) -> dict[Ngram, int]:
    starts, shape = np.flatnonzero(starts_here), (1 << 21,) * n
    keys, counts = np.unique(np.ravel_multi_index([texts.ids[starts + k] for k in range(n)], shape), return_counts=True)
    columns = [texts.spelled(ids) for ids in np.unravel_index(keys, shape)]
    return dict(zip(zip(*columns, strict=True), counts.tolist(), strict=True))
