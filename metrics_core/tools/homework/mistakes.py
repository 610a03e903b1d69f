"""The three sorts of mistake. Each has a `code`, by which it is counted and worded."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Slip:
    """A wrong formula for a step, or a wrong reading of the question."""

    code: str
    way: str = ""
    """Tells apart two ways to make one mistake."""
    cells_only: bool = False
    """Seen only in the cells of a table, and not worth trying on what is worked out from them."""


@dataclass(frozen=True)
class Miscount:
    step: str
    by: int
    code = "miscounted_by_one"


@dataclass(frozen=True)
class OtherConvention:
    preset: str
    code = "other_convention"


Mistake = Slip | Miscount | OtherConvention
Mistakes = tuple[Mistake, ...]
"""One mistake, or two made together."""
