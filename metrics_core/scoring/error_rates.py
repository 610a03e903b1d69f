"""What WER, CER and TER share: edits over a length, where lower is better and 1 is no ceiling."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from metrics_core.scoring.result import Result
from metrics_core.support.arrays import Floats, Ints
from metrics_core.support.messages import Notice
from metrics_core.text.tokenization import Tokenization

S = TypeVar("S", bound=Tokenization)


class Errors(NamedTuple):
    edits: Ints
    reference_length: Ints | Floats


@dataclass(frozen=True, eq=False, repr=False)
class ErrorRate(Result[S]):
    by_line: Errors

    @property
    def edits(self) -> int:
        return int(self.by_line.edits.sum())

    @property
    def reference_length(self) -> float:
        return float(self.by_line.reference_length.sum())

    def line_details(self) -> dict[str, Any]:
        return self.by_line._asdict()

    def _emptiness(self) -> Iterator[Notice]:
        """An empty text does not score 0 here, so these have their own words."""
        for found in super()._emptiness():
            yield Notice(f"{found.code}_edited", found.values) if found.code.startswith("empty") else found
