"""A question's working as named steps. A typical mistake is another formula for one of the steps."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property

Value = Callable[[str], float]
Formula = Callable[[Value], float]
"""Works a step out from the values of earlier ones."""

MISCOUNT = "miscounted_by_one"


@dataclass(frozen=True)
class Step:
    formula: Formula
    slips: Mapping[str, Formula] = field(default_factory=dict)
    """By mistake. Two ways to make one mistake are named `code` and `code/other way`."""
    kind: str = "number"
    """`count`, `cell`, `words` or `number`; or `share` or `score`, which may be given on 0–100."""
    judge: Callable[[str], tuple[bool, float, tuple[str, ...]]] | None = None
    """For words: whether they are right, the number that later steps take from them, and any causes."""
    words: str = ""
    """For words: one right answer."""


def fixed(value: float) -> Formula:
    return lambda _: value


@dataclass(frozen=True, eq=False)
class Sheet:
    steps: dict[str, Step]
    """In the order of working."""

    @cached_property
    def truth(self) -> dict[str, float]:
        value = self.working({}, ())
        return {name: value(name) for name in self.steps}

    @cached_property
    def sources(self) -> dict[str, list[str]]:
        """The steps that each formula reads."""

        def read_by(step: Step) -> list[str]:
            names: list[str] = []

            def note(name: str) -> float:
                names.append(name)
                return self.truth[name]

            for formula in (step.formula, *step.slips.values()):
                _safely(formula, note)
            return list(dict.fromkeys(names))

        return {name: read_by(step) for name, step in self.steps.items()}

    def upstream(self, name: str, given: Collection[str]) -> tuple[list[str], list[str]]:
        """What a step rests on: the nearest steps that were given, and those worked out on the way."""
        reached, pending = {name: None}, [name]
        while pending:
            for source in self.sources[pending.pop()]:
                if source not in reached:
                    reached[source] = None
                    pending += [source] * (source not in given)
        return [n for n in reached if n in given and n != name], [n for n in reached if n not in given or n == name]

    def upstream_of_all(self, names: Collection[str]) -> list[str]:
        """These steps and all that they rest on, in the order of working."""
        reached = {step for name in names for step in self.upstream(name, ())[1]}
        return [name for name in self.steps if name in reached]

    def working(self, given: Mapping[str, float], mistakes: Collection[str]) -> Value:
        """The steps as someone would get them who had these values so far and made these mistakes."""
        known = dict(given)

        def value(name: str) -> float:
            if name not in known:
                step = self.steps[name]
                formula, miscount = step.formula, 0
                for mistake in mistakes:
                    formula = step.slips.get(mistake, formula)
                    if mistake.startswith(MISCOUNT) and mistake[len(MISCOUNT) + 2 :] == name:
                        miscount = 1 if mistake[len(MISCOUNT) + 1] == "+" else -1
                known[name] = _safely(formula, value) + miscount
            return known[name]

        return value


def _safely(formula: Formula, value: Value) -> float:
    """A mistake may lead to a division by zero or the log of a negative, which then matches no answer."""
    try:
        return formula(value)
    except (ArithmeticError, ValueError):
        return math.nan


def ln(value: float) -> float:
    return math.log(value) if value else -math.inf
