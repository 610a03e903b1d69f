"""What the result of every metric has in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np

from metrics_core.scoring.caveats import text_caveats
from metrics_core.scoring.presets import PRESETS
from metrics_core.scoring.resampling import SAMPLES, SEED, middle_95, resampled_scores
from metrics_core.scoring.settings import signature
from metrics_core.support.arrays import Floats, Ints
from metrics_core.support.display import Displayable
from metrics_core.support.messages import Notice, notice
from metrics_core.text.numbering import Tokens, tokenize_all
from metrics_core.text.segments import Batch, Segments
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
    lengths: Ints
    """[segment]: the tokens in its candidate and in its longest reference."""
    counts: Ints | Floats
    """[segment]: figures that add up over any set of lines to what `scores_of` needs."""

    @abstractmethod
    def scores_of(self, counts: Ints | Floats) -> Floats:
        """The score for each row of counts."""

    @cached_property
    def score(self) -> float:
        """On 0–1."""
        return float(self.scores_of(self.counts.sum(axis=0)))

    @cached_property
    def line_scores(self) -> Floats:
        """Each line, scored on its own."""
        return self.scores_of(self.counts)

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
        for side, lengths in zip(("candidate", "reference"), self.lengths.T, strict=True):
            empty = np.flatnonzero(lengths == 0)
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


def token_lengths(batch: Batch) -> Ints:
    lengths = batch.texts.lengths
    longest_reference = np.maximum.reduceat(lengths[batch.references], batch.first_reference)
    return np.column_stack([lengths[batch.candidates], longest_reference])
