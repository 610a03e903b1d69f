"""Questions on edit distance, WER and TER."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import product, zip_longest
from typing import Any, Self

from metrics_core.metrics.edit_distance import cheapest, edit_distance, error_rate
from metrics_core.metrics.ter import ter
from metrics_core.scoring.alignment import Alignment
from metrics_core.scoring.catalogue import presets_defining
from metrics_core.scoring.ter import SentenceTer
from metrics_core.scoring.wer import SentenceWer
from metrics_core.support.caching import cached_property
from metrics_core.tools.homework.calculator import Formula, Value
from metrics_core.tools.homework.kinds.scores import Result, ScoreQuestion
from metrics_core.tools.homework.mistakes import Mistake, OtherConvention, Slip
from metrics_core.tools.homework.questions import Question, Record
from metrics_core.tools.homework.sheet import Form, Sheet, Step, fixed

LONGEST_SIDE = 20
"""Of a matrix that is asked for."""
ZERO_EDGES, OTHER_COST = Slip("edges_left_at_zero"), Slip("other_substitution_cost")
BY_WORD = Slip("shift_charged_by_word")


class EditQuestion(ScoreQuestion[Result]):
    @property
    def metric(self) -> str:
        return self.topic

    @cached_property
    def misreadings(self) -> dict[Mistake, Question]:
        others = (preset for preset in presets_defining(self.metric) if preset != self.preset)
        return {OtherConvention(preset): replace(self, preset=preset, has_cells=False) for preset in others}

    def misread_references(self) -> Mapping[Slip, Question]:
        return {}


class DistanceQuestion(EditQuestion[SentenceWer]):
    """By character."""

    @property
    def metric(self) -> str:
        return "cer"

    @property
    def main_steps(self) -> list[str]:
        return ["distance"]

    @cached_property
    def alignment(self) -> Alignment:
        return self.result.alignment()

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet(self.distance_steps())

    def distance_steps(self) -> list[Step]:
        X, Y, cost = self.alignment.reference, self.alignment.candidate, self.alignment.substitution_cost
        slips = {Slip("compared_place_by_place"): fixed(sum(x != y for x, y in zip_longest(X, Y)))}
        if not (X and Y and self.has_cells and max(len(X), len(Y)) <= LONGEST_SIDE):
            return [Step("distance", fixed(self.alignment.distance), slips, Form.COUNT)]
        cells = [_cell(self.alignment, i, j) for i, j in product(range(1, len(X) + 1), range(1, len(Y) + 1))]
        slips[OTHER_COST] = fixed(edit_distance({}, X, Y, 3 - cost))
        slips[ZERO_EDGES] = fixed(_from_zero_edges(self.alignment))
        return [*cells, Step("distance", lambda value: value(cells[-1].name), slips, Form.COUNT)]


class WerQuestion(DistanceQuestion):
    @property
    def metric(self) -> str:
        return "wer"

    @property
    def main_steps(self) -> list[str]:
        return ["distance", "reference_length", "wer"]

    @cached_property
    def sheet(self) -> Sheet:
        length = Step("reference_length", fixed(self.result.reference_length), form=Form.COUNT)
        return Sheet([*self.distance_steps(), length, _rate("wer", error_rate, "distance", len(self.result.tokens[0]))])


class TerQuestion(EditQuestion[SentenceTer]):
    """Only the total is asked for, since it can be split between shifts and other edits in more than one way."""

    @classmethod
    def read(cls, record: Record) -> Self:
        question = super().read(record)
        _ = question.sheet
        return question

    @property
    def main_steps(self) -> list[str]:
        return ["edits", "average_length", "ter"]

    @cached_property
    def sheet(self) -> Sheet:
        result, working = self.result, self.result.working()
        left = working.alignments[-1].distance
        # Moving a phrase past some words is the same as moving those words past the phrase.
        passed = sum(start - to if to < start else abs(to - start - length) for start, length, to in working.shifts)
        counts = {
            Slip("no_shifts"): working.alignments[0].distance,
            Slip("shifts_not_counted"): left,
            BY_WORD: left + sum(length for _, length, _ in working.shifts),
            Slip(BY_WORD.code, "the words passed"): left + passed,
        }
        nearest = {Slip("nearest_reference_length"): fixed(len(result.tokens[1 + result.best_reference]))}
        edits = Step("edits", fixed(result.edits), {slip: fixed(n) for slip, n in counts.items()}, Form.COUNT)
        length = Step("average_length", fixed(result.reference_length), nearest)
        return Sheet([edits, length, _rate("ter", ter, "edits", len(result.tokens[0]), "average_length")])


def _rate(name: str, definition: Any, edits: str, candidate_length: int, length: str = "reference_length") -> Step:
    def rate(value: Value) -> float:
        return float(definition(value(edits), value(length)))

    slips: dict[Slip, Formula] = {
        Slip("divided_by_candidate_length"): lambda value: value(edits) / candidate_length,
        Slip("rate_capped"): lambda value: min(rate(value), 1),
    }
    return Step(name, rate, slips, Form.SCORE)


def _from_zero_edges(alignment: Alignment) -> int:
    X, Y = alignment.reference, alignment.candidate
    D = dict.fromkeys(product(range(len(X) + 1), range(len(Y) + 1)), 0)
    for i, j in product(range(1, len(X) + 1), range(1, len(Y) + 1)):
        D[i, j] = cheapest(D, X, Y, i, j, alignment.substitution_cost)
    return D[len(X), len(Y)]


def _cell(alignment: Alignment, i: int, j: int) -> Step:
    def worked(cost: int, edge: int = 1) -> Formula:
        def formula(value: Value) -> float:
            near = ((i - 1, j - 1), (i - 1, j), (i, j - 1))
            D = {(r, c): value(f"D[{r},{c}]") if r and c else edge * (r + c) for r, c in near}
            return cheapest(D, alignment.reference, alignment.candidate, i, j, cost)

        return formula

    cost = alignment.substitution_cost
    wrong = {ZERO_EDGES: worked(cost, edge=0), OTHER_COST: worked(3 - cost)}
    slips = {Slip(slip.code, "in the matrix", cells_only=True): formula for slip, formula in wrong.items()}
    return Step("D", worked(cost), slips, Form.CELL, (i, j))
