"""Which known mistakes, alone or in pairs, lead to a wrong answer."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations

from metrics_core.support.caching import cached_property
from metrics_core.support.numerals import Rounded
from metrics_core.tools.homework.calculator import USUAL_DIGITS, Kept
from metrics_core.tools.homework.mistakes import Miscount, Mistake, Mistakes, OtherConvention
from metrics_core.tools.homework.questions import Question
from metrics_core.tools.homework.rounding import is_within_drift
from metrics_core.tools.homework.sheet import Form, Sheet, Step

MOST_CHANCE = 0.04
"""Miscounts and pairs are tried only while a number picked at random would match one this seldom."""

Values = Mapping[Mistakes, float]


@dataclass(frozen=True, eq=False)
class Outcomes:
    """What one step comes to under each mistake, starting from the learner's own earlier values."""

    question: Question
    name: str
    given: Mapping[str, float]

    @property
    def step(self) -> Step:
        return self.question.sheet.steps[self.name]

    def _sheet_for(self, mistakes: Mistakes) -> Sheet:
        misreadings = self.question.misreadings
        return next((misreadings[mistake] for mistake in mistakes if mistake in misreadings), self.question).sheet

    def under(self, *mistakes: Mistake) -> float:
        sheet = self._sheet_for(mistakes)
        return sheet.working(self.given, mistakes)(self.name) if self.name in sheet.steps else math.nan

    @cached_property
    def _on_the_way(self) -> list[Step]:
        sheet = self.question.sheet
        return [sheet.steps[name] for name in sheet.upstream(self.name, self.given) if name not in self.given]

    @cached_property
    def slips(self) -> Values:
        """Under a wrong formula for this step, or for one on the way to it."""
        slips = dict.fromkeys(slip for step in self._on_the_way for slip in step.slips)
        return self._changed_by((slip,) for slip in slips if not slip.cells_only or self.step.form is Form.CELL)

    @cached_property
    def single(self) -> Values:
        """Under any one slip or misreading."""
        # Reading the question differently changes little once every count has been given, and it is slow to try.
        recounts = any(not self.question.sheet.sources[step.name] for step in self._on_the_way)
        misreadings = self.question.misreadings if recounts or self.step.varies_by_convention else {}
        return {**self.slips, **self._changed_by((mistake,) for mistake in misreadings)}

    @cached_property
    def miscounts(self) -> Values:
        counts = [s for s in self._on_the_way if s.form is Form.COUNT or (s.is_counted and s is self.step)]
        return self._changed_by((Miscount(step.name, by),) for step in counts for by in (1, -1))

    @cached_property
    def pairs(self) -> Values:
        return self._changed_by(self._pairs())

    def _pairs(self) -> Iterator[Mistakes]:
        misreadings = self.question.misreadings
        mistakes = [mistake for (mistake,) in self.single if not isinstance(mistake, OtherConvention)]
        for a, b in combinations(mistakes, 2):
            if a.code != b.code and not (a in misreadings and b in misreadings):
                yield a, b

    def _changed_by(self, options: Iterable[Mistakes]) -> Values:
        unchanged = Rounded(self.under())
        values = {mistakes: self.under(*mistakes) for mistakes in options}
        return {mistakes: v for mistakes, v in values.items() if not (math.isnan(v) or unchanged.stands_for(v))}

    def explanations(self, answer: Rounded, kept: Kept) -> list[Mistakes]:
        """Every simplest one."""
        found = matching(answer, self.single)
        if self.step.is_counted:
            return self._simplest(found) + matching(answer, self.miscounts)
        if not found or (answer.digits or math.inf) <= USUAL_DIGITS:  # With so few, a match may be chance.
            found = list(dict.fromkeys(found + self._after_rounding(answer, kept)))
        found = self._simplest(found)
        if _is_telling(answer, self.single, self.miscounts):
            found += matching(answer, self.miscounts)
        if not found and _is_telling(answer, self.single, self.miscounts, self.pairs):
            return matching(answer, self.pairs)
        return found

    def _after_rounding(self, answer: Rounded, kept: Kept) -> list[Mistakes]:
        """The mistakes that lead to the answer if each line is rounded. With two digits, too many would."""
        if not answer.leeway or kept.digits < USUAL_DIGITS:
            return []
        given = {name: [value] for name, value in self.given.items()}
        return [
            mistakes
            for mistakes, value in self.single.items()
            if is_within_drift(answer, value)
            and self._sheet_for(mistakes).reach(self.name, given, kept, mistakes).meets(answer)
        ]

    def _simplest(self, found: list[Mistakes]) -> list[Mistakes]:
        if self.step.form is Form.SCORE:
            return found
        # A whole other convention is no simple account of one step that a single slip explains.
        return [mistakes for mistakes in found if not isinstance(mistakes[0], OtherConvention)] or found


def matching(answer: Rounded, outcomes: Values) -> list[Mistakes]:
    return [mistakes for mistakes, value in outcomes.items() if answer.stands_for(value)]


def _is_telling(answer: Rounded, *tried: Values) -> bool:
    values = {round(value, 9) for outcomes in tried for value in outcomes.values() if math.isfinite(value)}
    return len(values) * 2 * answer.leeway <= MOST_CHANCE * max(1, abs(answer.value))
