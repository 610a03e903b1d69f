"""Bootstrap resampling (Koehn, 2004): score many test sets drawn, with replacement, from the one we have."""

from collections.abc import Sequence
from itertools import islice
from typing import Any, Protocol

import numpy as np

from metrics_core.support.arrays import Floats
from metrics_core.support.progress import Progress
from metrics_core.support.rules import Whole

SAMPLES, SEED = 1000, 12345
DRAWS_AT_ONCE = 20_000
"""So few that the product below is made on one core: waking others costs more than they save."""


class Scored(Protocol):
    @property
    def by_line(self) -> Any: ...

    def score_of(self, sums: Any, lines: int) -> Floats: ...


def resampled_scores(
    results: Sequence[Scored], samples: int = SAMPLES, seed: int = SEED, progress: Progress | None = None
) -> list[Floats]:
    """For each result, its score on each sample. All see the same samples, so their differences are paired."""
    Whole(10, 100_000).check("samples", samples)
    generator = np.random.default_rng(Whole(0, 2**63).check("seed", seed))
    parts = [part for result in results for part in result.by_line]
    figures = np.column_stack(parts).astype(float)
    lines = len(figures)
    block = min(max(DRAWS_AT_ONCE // lines, 8), samples)
    times_drawn, totals = np.empty((block, lines)), []
    for done in range(0, samples, block):
        for row, drawn in zip(times_drawn, generator.integers(lines, size=(block, lines)), strict=True):
            row[:] = np.bincount(drawn, minlength=lines)
        totals.append(times_drawn @ figures)
        if progress:
            progress(min((done + block) / samples, 1))
    # One product summed the columns of every field of every result, and each field now gets its own back.
    columns = np.hsplit(np.vstack(totals)[:samples], np.cumsum([part.size // lines for part in parts])[:-1])
    sums = (summed.reshape(samples, *part.shape[1:]) for part, summed in zip(parts, columns, strict=True))
    return [result.score_of(result.by_line._make(islice(sums, len(result.by_line))), lines) for result in results]


def middle_95(scores: Floats) -> tuple[float, float]:
    low, high = np.percentile(scores, [2.5, 97.5])
    return float(low), float(high)
