"""The whole working of an edit distance for one pair: the matrix, the backtrace and the edits."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from metrics_core.metrics.edit_distance import trace_edits
from metrics_core.metrics.rouge_l import Cell
from metrics_core.support.arrays import Ints
from metrics_core.support.caching import cached_property
from metrics_core.text.numbering import Tokens


class Edit(NamedTuple):
    kind: str
    """What became of the reference on its way to the candidate: `keep`, `substitute`, `delete` or `insert`."""
    i: int
    j: int
    """The cell that it leads to."""
    reference: str
    candidate: str
    """One of the two is empty in a deletion or an insertion."""


@dataclass(frozen=True, eq=False)
class Alignment:
    reference: Tokens
    candidate: Tokens
    matrix: Ints
    substitution_cost: int = 1

    @property
    def distance(self) -> int:
        return int(self.matrix[-1, -1])

    @cached_property
    def path(self) -> list[Cell]:
        """The backtrace, from the last cell to the first."""
        return trace_edits(self.matrix, self.reference, self.candidate, self.substitution_cost)

    @cached_property
    def edits(self) -> list[Edit]:
        """In reading order. Other lists may cost as little."""
        edits = []
        for (i_before, j_before), (i, j) in pairwise(self.path[::-1]):
            x = self.reference[i - 1] if i_before < i else ""
            y = self.candidate[j - 1] if j_before < j else ""
            kind = "keep" if x == y else "substitute" if x and y else "delete" if x else "insert"
            edits.append(Edit(kind, i, j, x, y))
        return edits

    def count(self, kind: str) -> int:
        return sum(edit.kind == kind for edit in self.edits)
