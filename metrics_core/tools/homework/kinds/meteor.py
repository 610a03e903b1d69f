"""A question on METEOR, worked against the reference that gives the score."""

from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import Any

from metrics_core.scoring.meteor import SentenceMeteor
from metrics_core.support.caching import cached_property
from metrics_core.support.ratio import Ratio
from metrics_core.tools.homework.calculator import Formula
from metrics_core.tools.homework.kinds.rouge import SWAPPED
from metrics_core.tools.homework.kinds.scores import ScoreQuestion
from metrics_core.tools.homework.mistakes import Mistake, Slip
from metrics_core.tools.homework.questions import Question
from metrics_core.tools.homework.sheet import Form, Sheet, Step, fixed

Working = Callable[[Callable[[str], Any]], Any]
"""It reads a step as a plain number or as a span, so it is both a formula and a route."""


class MeteorQuestion(ScoreQuestion[SentenceMeteor]):
    @property
    def metric(self) -> str:
        return "meteor"

    @property
    def main_steps(self) -> list[str]:
        return ["word_pairs", "precision", "recall", "f_mean", "chunks", "penalty", "meteor"]

    @cached_property
    def sheet(self) -> Sheet:
        result, settings = self.result, self.result.settings
        c, r = len(result.tokens[0]), len(result.tokens[1 + result.best_reference])
        turns_back = sum(after[1] < before[1] for before, after in pairwise(sorted(result.pairs)))
        across_gaps = {Slip("chunks_across_gaps"): fixed(1 + turns_back)}

        def share_of(length: int) -> Formula:
            return lambda value: float(Ratio(value("word_pairs"), length))

        def mean(alpha: float) -> Working:
            return lambda step: (
                step("precision") * step("recall") / (alpha * step("precision") + (1 - alpha) * step("recall"))
            )

        def penalty(beta: float) -> Working:
            return lambda step: settings.gamma * (step("chunks") / step("word_pairs")) ** beta

        def by_reciprocals(step: Callable[[str], Any]) -> Any:
            return 1 / (settings.alpha / step("recall") + (1 - settings.alpha) / step("precision"))

        weights = {"weights_swapped": mean(1 - settings.alpha), "equal_weights": mean(0.5)}
        return Sheet(
            [
                Step("word_pairs", fixed(result.matches), form=Form.COUNT),
                Step("precision", share_of(c), {SWAPPED: share_of(r)}, Form.SHARE),
                Step("recall", share_of(r), {SWAPPED: share_of(c)}, Form.SHARE),
                _step("f_mean", result.f_mean, [mean(settings.alpha), by_reciprocals], weights),
                Step("chunks", fixed(len(result.chunks)), across_gaps, Form.COUNT),
                _step("penalty", result.penalty, [penalty(settings.beta)], {"no_cube": penalty(1)}),
                _step(
                    "meteor",
                    result.score,
                    [lambda step: step("f_mean") * (1 - step("penalty"))],
                    {"multiplied_by_penalty": lambda step: step("f_mean") * step("penalty")},
                ),
            ]
        )

    @cached_property
    def misreadings(self) -> dict[Mistake, Question]:
        return {
            Slip("synonyms_ignored"): self.changed(synonyms=""),
            Slip("not_fewest_chunks"): self.changed(alignment="from-the-end"),
        }

    def misread_references(self) -> Mapping[Slip, Question]:
        return {}


def _step(name: str, true: float, sound: list[Working], wrong: Mapping[str, Working]) -> Step:
    def route(working: Working) -> Any:
        return lambda keys: working(keys.step)

    def formula(working: Working) -> Formula:
        """With no pairs there is nothing to divide by, and every figure is 0."""
        return lambda value: working(value) if true else 0.0

    return Step(
        name,
        formula(sound[0]),
        {Slip(code): formula(working) for code, working in wrong.items()},
        Form.SCORE if name == "meteor" else Form.SHARE,
        routes=[route(working) for working in sound if true],
        slip_routes={Slip(code): [route(working)] for code, working in wrong.items() if true},
        true=true,
    )
