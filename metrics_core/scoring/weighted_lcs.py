"""The weighted LCS of ROUGE-W (Lin, 2004), in which a run of k neighbouring matches is worth f(k) = k^w."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from metrics_core.scoring.lcs import MAX_CELLS, MAX_STORED_CELLS, Cell, refuse_beyond
from metrics_core.support.arrays import Floats, Ints
from metrics_core.support.kernels import Kernel
from metrics_core.text.segments import Batch


@Kernel
def _fill(
    ids: Ints, starts: Ints, references: Ints, candidates: Ints, f: Floats, c: Floats, run: Ints, keep: int, out: Floats
) -> None:
    """Lin's tables: c is the score so far, and run is the length of the run of matches that ends in a cell."""
    for pair in range(len(references)):
        reference = ids[starts[references[pair]] : starts[references[pair] + 1]]
        candidate = ids[starts[candidates[pair]] : starts[candidates[pair] + 1]]
        for j in range(len(candidate) + 1):
            c[0, j], run[0, j] = 0.0, 0
        for i in range(1, len(reference) + 1):
            row, above = i & keep, (i - 1) & keep
            for j in range(1, len(candidate) + 1):
                if reference[i - 1] == candidate[j - 1]:
                    k = run[above, j - 1]
                    c[row, j], run[row, j] = c[above, j - 1] + f[k + 1] - f[k], k + 1
                else:
                    c[row, j], run[row, j] = max(c[above, j], c[row, j - 1]), 0
        out[pair] = c[len(reference) & keep, len(candidate)]


def _run(batch: Batch, chosen: slice, weight: float, shape: Cell, keep: int) -> tuple[Floats, Floats, Ints]:
    texts, references = batch.texts, batch.references[chosen]
    rows, columns = texts.lengths[references], texts.lengths[batch.candidate_of[chosen]]
    refuse_beyond(MAX_CELLS if keep == 1 else MAX_STORED_CELLS, rows, columns)
    f = np.arange(shape[1] + 1.0) ** weight
    out, c, run = np.empty(len(references)), np.zeros(shape), np.zeros(shape, np.int32)
    _fill(
        3 * int(rows @ columns), texts.ids, texts.starts, references, batch.candidate_of[chosen], f, c, run, keep, out
    )
    return out, c, run


def weighted_lcs_scores(batch: Batch, weight: float) -> Floats:
    """By reference, WLCS with its candidate."""
    return _run(batch, slice(None), weight, (2, int(batch.texts.lengths.max()) + 1), 1)[0]


@dataclass(frozen=True, eq=False)
class WeightedLcs:
    """The whole working for one reference of a batch of one segment."""

    matrix: Floats
    runs: Ints

    @classmethod
    def of(cls, batch: Batch, reference: int, weight: float) -> "WeightedLcs":
        shape = (int(batch.texts.lengths[reference + 1]) + 1, int(batch.texts.lengths[0]) + 1)
        return cls(*_run(batch, slice(reference, reference + 1), weight, shape, -1)[1:])

    @cached_property
    def path(self) -> list[Cell]:
        """The cells that the final value came through, from the last cell to the edge."""
        i, j = self.matrix.shape[0] - 1, self.matrix.shape[1] - 1
        path = [(i, j)]
        while i and j:
            if self.runs[i, j]:
                i, j = i - 1, j - 1
            else:
                i, j = (i, j - 1) if self.matrix[i, j - 1] > self.matrix[i - 1, j] else (i - 1, j)
            path.append((i, j))
        return path

    @property
    def matches(self) -> list[Cell]:
        return [cell for cell in reversed(self.path) if self.runs[cell]]

    @property
    def runs_of_matches(self) -> list[list[Cell]]:
        runs: list[list[Cell]] = []
        for i, j in self.matches:
            if not runs or runs[-1][-1] != (i - 1, j - 1):
                runs.append([])
            runs[-1].append((i, j))
        return runs
