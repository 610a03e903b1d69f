"""What the result of every metric has in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

import numpy as np

from metrics_core.scoring.caveats import text_caveats
from metrics_core.scoring.presets import PRESETS
from metrics_core.scoring.resampling import SAMPLES, SEED, middle_95, resampled_scores
from metrics_core.scoring.settings import signature
from metrics_core.support.arrays import Flags, Floats
from metrics_core.support.caching import cached_property
from metrics_core.support.display import Displayable
from metrics_core.support.messages import Notice, notice
from metrics_core.text.numbering import Tokens, tokenize_all
from metrics_core.text.segments import Lengths, Segments
from metrics_core.text.tokenization import Tokenization

if TYPE_CHECKING:
    import pandas as pd

S = TypeVar("S", bound=Tokenization)


@dataclass(frozen=True, eq=False, repr=False)
class Result(Displayable, ABC, Generic[S]):
    metric: str
    preset: str
    settings: S
    segments: Segments
    lengths: Lengths
    by_line: Any
    """A named tuple of arrays with an entry for each line. Their sums over any lines give those lines' score."""

    measures: ClassVar[tuple[str, ...]] = ("score",)
    """The attributes that someone might report as the score."""

    @abstractmethod
    def score_of(self, sums: Any, lines: int) -> Floats:
        """From `by_line` summed over that many lines. Its arrays may hold many such sums."""

    def sums(self, lines: slice | Flags = slice(None)) -> Any:
        """`by_line`, summed over the chosen lines."""
        totals = []
        for counts in self.by_line:
            totals.append(counts[lines].sum(axis=0))
        return self.by_line._make(totals)

    def score_on(self, lines: slice | Flags) -> float:
        """The score of a part of the corpus."""
        return float(self.score_of(self.sums(lines), len(self.lengths.candidate[lines])))

    @cached_property
    def score(self) -> float:
        """On 0–1."""
        return self.score_on(slice(None))

    @cached_property
    def line_scores(self) -> Floats:
        """Each line, scored on its own."""
        return self.score_of(self.by_line, 1)

    def line_details(self) -> dict[str, Any]:
        """More columns for `to_frame`."""
        return {}

    def to_frame(self) -> "pd.DataFrame":
        """A row for each line, in the order given."""
        import pandas as pd

        lines = range(len(self.segments))
        texts = {
            "candidate": [self.segments.candidate(line) for line in lines],
            "references": [self.segments.references(line) for line in lines],
        }
        return pd.DataFrame({**texts, "score": self.line_scores, **self.line_details()})

    def confidence_interval(self, samples: int = SAMPLES, seed: int = SEED) -> tuple[float, float]:
        """The middle 95% of the scores of resampled test sets."""
        return middle_95(resampled_scores([self], samples, seed)[0])

    @abstractmethod
    def textbook_score(self) -> float:
        """The same input under the default convention."""

    def own_notices(self) -> Iterator[Notice]:
        """Those that are particular to the metric."""
        yield from ()

    def own_caveats(self) -> Iterator[Notice]:
        """The ways, particular to the metric, in which these settings mislead on this input."""
        yield from ()

    @cached_property
    def notices(self) -> tuple[Notice, ...]:
        caveats = self.own_caveats() if PRESETS[self.preset].is_tool else ()
        return (*self.counting_notices, *self._with_textbook_value(caveats), *self.own_notices())

    @cached_property
    def counting_notices(self) -> tuple[Notice, ...]:
        """The notices that are about the tokens, and so concern every step."""
        return (*self._emptiness(), *self._with_textbook_value(text_caveats(self.segments.texts, self.settings)))

    def _with_textbook_value(self, caveats: Iterable[Notice]) -> list[Notice]:
        found = list(caveats)
        textbook = {"textbook": self.textbook_score()} if found else {}
        return [Notice(caveat.code, {**caveat.values, **textbook}) for caveat in found]

    @property
    def reference_count(self) -> str:
        counts = np.diff(self.segments.first) - 1
        return str(counts[0]) if counts.min() == counts.max() else "var"

    @property
    def signature(self) -> str:
        return signature(self.metric, self.preset, self.settings, self.reference_count)

    @cached_property
    def tokens(self) -> list[Tokens]:
        """What was counted in each text: every candidate, followed by its references."""
        return tokenize_all(self.segments.texts, self.settings)

    def _emptiness(self) -> Iterator[Notice]:
        for side, lengths in (("candidate", self.lengths.candidate), ("reference", self.lengths.longest_reference)):
            [empty] = (lengths == 0).nonzero()
            if len(empty) and len(self.segments) == 1:
                yield notice(f"empty_{side}")
            elif len(empty):
                yield notice(f"empty_{side}_lines", count=len(empty), line=int(empty[0]) + 1)
        references = self.segments.references(0)
        one_word_each = len(references) >= 3 and all(len(text.split()) == 1 for text in references)
        if one_word_each and len(self.segments.candidate(0).split()) >= 3:
            yield notice("references_look_like_words", count=len(references))

    def __repr__(self) -> str:
        return f"<{self.metric} {self.score:.4f} ({self.preset})>"


def joined(chunks: Sequence[Any]) -> Any:
    """The named tuples of arrays by line that the chunks of a corpus gave, as one."""
    return chunks[0]._make(map(np.concatenate, zip(*chunks, strict=True)))
