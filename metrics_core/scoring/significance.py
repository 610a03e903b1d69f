"""Does system B really beat system A?"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from metrics_core.scoring.catalogue import corpus_scores, merit
from metrics_core.scoring.resampling import SAMPLES, SEED, middle_95, resampled_scores
from metrics_core.scoring.result import Result
from metrics_core.support.arrays import Floats
from metrics_core.support.rules import listed
from metrics_core.text.segments import References

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, repr=False)
class PairedTest:
    a: Result[Any]
    b: Result[Any]
    differences: Floats
    """B − A on each sample."""

    @property
    def difference(self) -> float:
        return self.b.score - self.a.score

    @property
    def better(self) -> str | None:
        """`a` or `b`, or None for a tie. Of two error rates, the lower is the better."""
        gain = merit(self.a.metric, self.difference)
        return None if not gain else "b" if gain > 0 else "a"

    @property
    def interval(self) -> tuple[float, float]:
        return middle_95(self.differences)

    @property
    def p_value(self) -> float:
        """Two-sided: how often resampling alone moves the difference by as much as the difference itself."""
        as_large = np.abs(self.differences - self.difference) >= abs(self.difference) - 1e-12
        # Resampling a handful of lines understates luck: k lines that differ all fall one way 2^(1−k) of the time.
        differing = int((np.column_stack(self.a.by_line) != np.column_stack(self.b.by_line)).any(axis=1).sum())
        return max((int(as_large.sum()) + 1) / (len(as_large) + 1), min(2.0 ** (1 - differing), 1))

    def to_frame(self) -> "pd.DataFrame":
        """Each line's score under both systems."""
        import pandas as pd

        a, b = self.a.line_scores, self.b.line_scores
        return pd.DataFrame({"a": a, "b": b, "difference": b - a})

    def __repr__(self) -> str:
        return f"<{self.a.metric}: B − A = {self.difference:+.4f}, p = {self.p_value:.3f}>"


def paired_bootstrap(
    system_a: Iterable[str],
    system_b: Iterable[str],
    references: Iterable[References],
    metric: str = "bleu",
    preset: str = "textbook",
    *,
    samples: int = SAMPLES,
    seed: int = SEED,
    **settings: Any,
) -> PairedTest:
    """
    >>> paired_bootstrap(["a b", "c d"], ["a b", "c d"], ["a b", "c e"]).p_value
    1.0
    """
    # Each is read twice, so an iterator must be kept.
    wanted = [list(given) if hasattr(given, "__next__") else given for given in listed("references", references)]
    [a], [b] = (corpus_scores([metric], system, wanted, preset, **settings).values() for system in (system_a, system_b))
    scores_a, scores_b = resampled_scores([a, b], samples, seed)
    return PairedTest(a, b, scores_b - scores_a)
