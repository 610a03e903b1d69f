"""Which known mistakes, alone or in pairs, lead to a wrong answer."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from metrics_core.tools.homework.answers import Answer
from metrics_core.tools.homework.questions import OTHER_CONVENTION, Question
from metrics_core.tools.homework.sheet import MISCOUNT

MOST_CHANCE = 0.04
"""Miscounts and pairs are tried only while a number picked at random would match one this seldom."""

Mistakes = tuple[str, ...]


def code_of(mistake: str) -> str:
    return mistake.partition("/")[0]


@dataclass(frozen=True, eq=False)
class Outcomes:
    """What one step comes to under each mistake, starting from the learner's own earlier values."""

    question: Question
    step: str
    given: Mapping[str, float]

    def under(self, *mistakes: str) -> float:
        misreadings = self.question.misreadings
        sheet = next((misreadings[name] for name in mistakes if name in misreadings), self.question).sheet
        return sheet.working(self.given, mistakes)(self.step) if self.step in sheet.steps else math.nan

    @cached_property
    def _on_the_way(self) -> list[str]:
        return self.question.sheet.upstream(self.step, self.given)[1]

    @cached_property
    def _slips(self) -> list[str]:
        steps = self.question.sheet.steps
        slips = dict.fromkeys(name for step in self._on_the_way for name in steps[step].slips)
        return [name for name in slips if "in the matrix" not in name or steps[self.step].kind == "cell"]

    @cached_property
    def single(self) -> dict[Mistakes, float]:
        # Reading the question differently changes nothing once every count has been given, and it is slow to try.
        sources = self.question.sheet.sources
        recounts = any(not sources[name] for name in self._on_the_way) or not self.given or self.step in ("bp", "bleu")
        return self._changed_by([(name,) for name in (*self._slips, *(self.question.misreadings if recounts else ()))])

    @cached_property
    def miscounts(self) -> dict[Mistakes, float]:
        steps = self.question.sheet.steps
        counts = [
            name
            for name in self._on_the_way
            if steps[name].kind == "count" or (name == self.step and steps[name].kind == "cell")
        ]
        return self._changed_by([(f"{MISCOUNT}/{sign}{name}",) for name in counts for sign in "+-"])

    @cached_property
    def pairs(self) -> dict[Mistakes, float]:
        return self._changed_by(list(self._pairs()))

    def _pairs(self) -> Iterator[Mistakes]:
        misreadings = self.question.misreadings
        names = [name for (name,) in self.single if not name.startswith(OTHER_CONVENTION)]
        for a, b in combinations(names, 2):
            if code_of(a) != code_of(b) and not (a in misreadings and b in misreadings):
                yield a, b

    def _changed_by(self, options: Sequence[Mistakes]) -> dict[Mistakes, float]:
        unchanged = Answer(self.under())
        values = {mistakes: self.under(*mistakes) for mistakes in options}
        return {mistakes: v for mistakes, v in values.items() if not (math.isnan(v) or unchanged.stands_for(v))}

    def explanations(self, answer: Answer) -> list[Mistakes]:
        """Every simplest one."""

        def matching(outcomes: Mapping[Mistakes, float]) -> list[Mistakes]:
            return [mistakes for mistakes, value in outcomes.items() if answer.stands_for(value)]

        def is_telling(*tried: Mapping[Mistakes, float]) -> bool:
            values = {round(value, 9) for outcomes in tried for value in outcomes.values() if math.isfinite(value)}
            return len(values) * 2 * answer.leeway <= MOST_CHANCE * max(1, abs(answer.value))

        found = matching(self.single)
        if self.question.sheet.steps[self.step].kind != "score":
            # A whole other convention is no simple account of one step that a single slip explains.
            found = [mistakes for mistakes in found if code_of(mistakes[0]) != OTHER_CONVENTION] or found
        is_count = self.question.sheet.steps[self.step].kind in ("count", "cell")
        if not is_count and not is_telling(self.single, self.miscounts):
            return found
        found += matching(self.miscounts)
        if found or is_count:
            return found
        return matching(self.pairs) if is_telling(self.single, self.miscounts, self.pairs) else []
