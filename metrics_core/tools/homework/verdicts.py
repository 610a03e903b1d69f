"""What is said of one step's answer."""

import math
from dataclasses import dataclass

from metrics_core.tools.homework.mistakes import Mistakes, OtherConvention

RIGHT, FOLLOWS, WRONG, UNREADABLE = "right", "follows", "wrong", "unreadable"


@dataclass(frozen=True)
class Checked:
    verdict: str
    expected: float | str
    explanations: tuple[Mistakes, ...] = ()
    """Each alone would account for a wrong answer."""
    is_near: bool = False
    """Wrong, but only by keeping too few digits or by cutting digits off in place of rounding."""
    look_alikes: tuple[Mistakes, ...] = ()
    """The answer is credited, but each of these gives the same digits."""
    is_ambiguous: bool = False
    """Unreadable because it states two values that disagree."""
    read_as: float = math.nan
    """The number that the answer was taken for: 0.0736 for a BLEU of 7.36."""

    @property
    def causes(self) -> list[str]:
        return list(dict.fromkeys(mistake.code for mistakes in self.explanations for mistake in mistakes))

    @property
    def conventions(self) -> list[str]:
        """The presets under which the answer would be right."""
        return [first.preset for first, *_ in self.explanations if isinstance(first, OtherConvention)]

    @property
    def is_credited(self) -> bool:
        return self.verdict in (RIGHT, FOLLOWS)

    @property
    def shows_method(self) -> bool:
        """For one that follows. Zeros follow from zeros, and a share above 1 should have been noticed."""
        is_share = not isinstance(self.expected, str) and self.expected <= 1
        return self.read_as != 0 and not (is_share and self.read_as > 1)
