"""Bootstrap resampling (Koehn, 2004): score many test sets drawn, with replacement, from the one we have."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from metrics_core.support.arrays import Floats
from metrics_core.support.progress import Progress
from metrics_core.support.rules import Whole

if TYPE_CHECKING:
    from metrics_core.scoring.result import Result

SAMPLES, SEED = 1000, 12345
DRAWS_AT_ONCE = 200_000


def resampled_scores(
    results: Sequence["Result[Any]"], samples: int = SAMPLES, seed: int = SEED, progress: Progress | None = None
) -> list[Floats]:
    """For each result, its score on each sample. All see the same samples, so their differences are paired."""
    Whole(10, 100_000).check("samples", samples)
    generator = np.random.default_rng(Whole(0, 2**63).check("seed", seed))
    counts = np.hstack([result.counts for result in results], dtype=float)
    lines = len(counts)
    block = min(max(DRAWS_AT_ONCE // lines, 8), samples)
    times_drawn, totals = np.empty((block, lines)), []
    for done in range(0, samples, block):
        for row, drawn in zip(times_drawn, generator.integers(lines, size=(block, lines)), strict=True):
            row[:] = np.bincount(drawn, minlength=lines)
        totals.append(times_drawn @ counts)
        if progress:
            progress(min((done + block) / samples, 1))
    edges = np.cumsum([result.counts.shape[1] for result in results])[:-1]
    sums = np.hsplit(np.vstack(totals)[:samples], edges)
    return [result.scores_of(own) for result, own in zip(results, sums, strict=True)]


def middle_95(scores: Floats) -> tuple[float, float]:
    low, high = np.percentile(scores, [2.5, 97.5])
    return float(low), float(high)
