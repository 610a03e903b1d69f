"""A question's working as named steps. A typical mistake is another formula for one of the steps."""

import math
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache

from metrics_core.support.caching import cached_property
from metrics_core.support.numerals import Rounded
from metrics_core.tools.homework.calculator import Calculator, Formula, Kept, Route, Span, Value
from metrics_core.tools.homework.mistakes import Miscount, Mistake, Mistakes, Slip


class Form(Enum):
    """What sort of answer a step has."""

    NUMBER = auto()
    SHARE = auto()
    """On 0–1, though it may be given on 0–100."""
    SCORE = auto()
    """A share or a rate that tools report, each by its own convention."""
    COUNT = auto()
    CELL = auto()
    """A count in a table."""
    WORDS = auto()
    GIVEN = auto()
    """A number that the question itself states."""


@dataclass(frozen=True)
class Judged:
    is_right: bool
    value: float
    """The number that later steps take from the words."""
    slips: tuple[Slip, ...] = ()


@dataclass(frozen=True)
class Words:
    example: str
    """One right answer."""
    judge: Callable[[str], Judged | None]
    """None where a person must read the words."""


@dataclass(frozen=True)
class Step:
    family: str
    """The name that steps of one sort share: `p` for p1, p2 and so on."""
    formula: Formula
    slips: Mapping[Slip, Formula] = field(default_factory=dict)
    form: Form = Form.NUMBER
    which: int | str | tuple[int, int] | None = None
    """Its number, its n-gram, or its row and column."""
    routes: Sequence[Route] = ()
    """Sound ways to it by calculator, other than keying the formula in whole."""
    slip_routes: Mapping[Slip, Sequence[Route]] = field(default_factory=dict)
    """For a wrong formula that has lines of its own, which may be rounded too."""
    words: Words | None = None
    varies_by_convention: bool = False
    """Whether another preset may have another formula for it."""
    true: float | None = None
    """As the core worked it out, where the formula is only for going on from a learner's own numbers."""

    @cached_property
    def name(self) -> str:
        """As answers, links and columns name it: bp, p2, clip:the cat, L[2,3]."""
        match self.which:
            case int(number):
                return f"{self.family}{number}"
            case str(ngram):
                return f"{self.family}:{ngram}"
            case (row, column):
                return f"{self.family}[{row},{column}]"
        return self.family

    def formula_with(self, mistakes: Iterable[Mistake]) -> Formula:
        formula = self.formula
        for mistake in mistakes:
            if isinstance(mistake, Slip):
                formula = self.slips.get(mistake, formula)
        return formula

    def routes_with(self, mistakes: Mistakes) -> list[Route]:
        own = [route for slip, routes in self.slip_routes.items() if slip in mistakes for route in routes]
        return [lambda keys: keys.in_one_go(self.formula_with(mistakes)), *(own or self.routes)]

    @property
    def is_counted(self) -> bool:
        return self.form in (Form.COUNT, Form.CELL)


def fixed(value: float) -> Formula:
    return lambda _: value


class Sheet:
    def __init__(self, steps: Iterable[Step]) -> None:
        """The steps come in the order of working."""
        self.steps = {step.name: step for step in steps}

    @cached_property
    def truth(self) -> dict[str, float]:
        value = self.working({name: step.true for name, step in self.steps.items() if step.true is not None})
        return {name: value(name) for name in self.steps}

    def expected(self, name: str) -> float | str:
        words = self.steps[name].words
        return words.example if words else self.truth[name]

    @cached_property
    def sources(self) -> dict[str, list[str]]:
        """The steps that each step's formulas read."""

        def read_by(step: Step) -> list[str]:
            names: list[str] = []

            def note(name: str) -> float:
                names.append(name)
                return self.truth[name]

            for formula in (step.formula, *step.slips.values()):
                _safely(formula, note)
            return list(dict.fromkeys(names))

        return {name: read_by(step) for name, step in self.steps.items()}

    def upstream(self, name: str, given: Collection[str] = ()) -> list[str]:
        """A step, then all that it rests on, going no further back than a step that was given."""
        reached, pending = {name: None}, [name]
        while pending:
            for source in self.sources[pending.pop()]:
                if source not in reached and source not in given:
                    pending.append(source)
                reached[source] = None
        return list(reached)

    def upstream_of_all(self, names: Collection[str]) -> list[str]:
        """These steps and all that they rest on, in the order of working."""
        reached = {step for name in names for step in self.upstream(name)}
        return [name for name in self.steps if name in reached]

    def working(self, given: Mapping[str, float], mistakes: Collection[Mistake] = ()) -> Value:
        """The steps as someone would get them who had these values so far and made these mistakes."""
        known = dict(given)
        off_by = {mistake.step: mistake.by for mistake in mistakes if isinstance(mistake, Miscount)}

        def value(name: str) -> float:
            if name not in known:
                known[name] = _safely(self.steps[name].formula_with(mistakes), value) + off_by.get(name, 0)
            return known[name]

        return value

    def reach(self, name: str, given: Mapping[str, Sequence[float]], kept: Kept, mistakes: Mistakes = ()) -> Span:
        """All that sound routes make of a step. Of a given step's possible values, the first is the most exact."""
        exact = self.working({step: values[0] for step, values in given.items()}, mistakes)

        @cache
        def span_of(name: str) -> Span:
            step, values = self.steps[name], list(given.get(name, [exact(name)]))
            if name not in given and not step.is_counted and math.isfinite(exact(name)):
                for route in step.routes_with(mistakes):
                    with suppress(ArithmeticError, ValueError):  # No route leads through the logarithm of 0.
                        span = route(Calculator(span_of, kept))
                        # A route that passes by a step which the learner got wrong is not the one that they took.
                        if span.meets(Rounded(exact(name))):
                            values += [span.low, span.high]
            return Span.around(values, kept)

        return span_of(name)


def _safely(formula: Formula, value: Value) -> float:
    """A mistake may lead to a division by zero or the log of a negative, which then matches no answer."""
    try:
        return formula(value)
    except (ArithmeticError, ValueError):
        return math.nan
