"""Questions on ROUGE, worked against the reference that gives the score."""

from collections.abc import Mapping
from functools import lru_cache, partial

from metrics_core.metrics.rouge import f_measure, rouge
from metrics_core.metrics.rouge_w import f_inverse
from metrics_core.scoring.overlaps import NGRAM_ORDERS
from metrics_core.scoring.rouge import SentenceRouge
from metrics_core.support.caching import cached_property
from metrics_core.tools.homework.calculator import Calculator, Formula, Route, Span, Value
from metrics_core.tools.homework.kinds.scores import ScoreQuestion
from metrics_core.tools.homework.mistakes import Slip
from metrics_core.tools.homework.questions import Question
from metrics_core.tools.homework.sheet import Form, Sheet, Step, fixed

SWAPPED = Slip("swapped_precision_recall")


class RougeQuestion(ScoreQuestion[SentenceRouge]):
    overlap = "overlap"
    """The name of the step that recall and precision both divide."""

    @property
    def metric(self) -> str:
        return self.topic

    @property
    def main_steps(self) -> list[str]:
        return [self.overlap, "recall", "precision", "f_measure"]

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet([*self.counts(), *self._shares(), _f_step(self.result.settings.beta)])

    @property
    def is_pooled(self) -> bool:
        """Then no one reference's table explains the counts."""
        return self.result.final != self.result.comparisons[self.result.best_reference]

    def counts(self) -> list[Step]:
        if self.metric in NGRAM_ORDERS and not self.is_pooled:
            return _ngram_counts(self.result)
        final = self.result.final
        return [
            Step(self.overlap, fixed(final.overlap), form=Form.COUNT),
            Step("reference_total", fixed(final.reference_size), form=Form.COUNT),
            Step("candidate_total", fixed(final.candidate_size), form=Form.COUNT),
        ]

    def _shares(self) -> list[Step]:
        w = self.result.settings.weight if self.metric == "rougeW" else 1

        def step(name: str, whole: str, other: str) -> Step:
            routes = [lambda keys: (keys.step(self.overlap) / keys.step(whole)) ** (1 / w)] if w != 1 else []
            return Step(name, share_of(whole), {SWAPPED: share_of(other)}, Form.SCORE, routes=routes)

        def share_of(whole: str) -> Formula:
            return lambda value: _share(value(self.overlap), value(whole), w)

        return [
            step("recall", "reference_total", "candidate_total"),
            step("precision", "candidate_total", "reference_total"),
        ]

    def misread_references(self) -> Mapping[Slip, Question]:
        return {Slip("summed_references"): self.changed(multi_reference="pooled")}


@lru_cache(maxsize=4096)
def _share(overlap: float, size: float, w: float) -> float:
    """Recall or precision, by which side's size it is given. A learner's numbers may be negative."""
    return float(f_inverse(rouge(max(overlap, 0), size, size).recall, w)) if size > 0 else 0.0


def _f_step(beta: float) -> Step:
    def f(used_beta: float) -> Formula:
        return lambda value: float(f_measure(value("precision"), value("recall"), used_beta))

    def ordinary_mean(value: Value) -> float:
        return (value("precision") + value("recall")) / 2

    def above_over_below(weight: float, keys: Calculator) -> Span:
        p, r = keys.step("precision"), keys.step("recall")
        return p * r * (1 + weight) / (r + p * weight)

    def by_reciprocals(keys: Calculator) -> Span:
        return (1 + beta**2) / (1 / keys.step("precision") + beta**2 / keys.step("recall"))

    slips = {Slip("beta_not_squared"): f(beta**0.5), Slip("arithmetic_mean"): ordinary_mean}
    slip_routes: dict[Slip, list[Route]] = {
        Slip("beta_not_squared"): [partial(above_over_below, beta)],
        Slip("arithmetic_mean"): [lambda keys: (keys.step("precision") + keys.step("recall")) / 2],
    }
    routes: list[Route] = [partial(above_over_below, beta**2), by_reciprocals]
    return Step("f_measure", f(beta), slips, Form.SCORE, routes=routes, slip_routes=slip_routes)


def _ngram_counts(result: SentenceRouge) -> list[Step]:
    table, text, distinct = result.table(), 1 + result.best_reference, Slip("distinct_ngrams_only")
    shared = [row for row in table.rows_of(text) if row.count_clip]
    slips = {
        Slip("no_clipping"): fixed(sum(row.count for row in shared)),
        Slip("no_clipping", "in the reference"): fixed(sum(len(row.positions[text]) for row in shared)),
        distinct: fixed(len(shared)),
        Slip(distinct.code, "above the line"): fixed(len(shared)),
    }
    totals = {"reference_total": table.ngrams[text], "candidate_total": table.ngrams[0]}
    return [
        Step("overlap", fixed(result.final.overlap), slips, Form.COUNT),
        *(
            Step(name, fixed(len(grams)), {distinct: fixed(len(set(grams)))}, Form.COUNT)
            for name, grams in totals.items()
        ),
    ]
