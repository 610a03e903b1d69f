"""Questions on modified precision, the brevity penalty and BLEU. All three have BLEU's whole sheet."""

from collections.abc import Mapping
from typing import Any

from metrics_core.scoring.bleu import SentenceBleu
from metrics_core.support.caching import cached_property
from metrics_core.tools.homework.kinds.bleu_steps import mean_steps, penalty_steps
from metrics_core.tools.homework.kinds.clipping_steps import precision_step, table_steps, total_steps
from metrics_core.tools.homework.kinds.scores import ScoreQuestion
from metrics_core.tools.homework.mistakes import Slip
from metrics_core.tools.homework.questions import Question
from metrics_core.tools.homework.sheet import Sheet, Step


class BleuQuestion(ScoreQuestion[SentenceBleu]):
    metric = "bleu"

    @cached_property
    def sheet(self) -> Sheet:
        return self._sheet(self.has_cells)

    @property
    def asked(self) -> dict[str, Step]:
        """Without laying out the tables, which for a long candidate take megabytes."""
        steps = self._sheet(has_cells=False).steps
        return {name: steps[name] for name in self.main_steps}

    def _sheet(self, has_cells: bool) -> Sheet:
        precisions: list[Step] = []
        for order in self.result.orders:
            counts = table_steps(self.result, order) if has_cells else total_steps(order)
            precisions += [*counts, precision_step(self.result, order.n)]
        return Sheet([*precisions, *penalty_steps(self.result), *mean_steps(self.result)])

    @property
    def main_steps(self) -> list[str]:
        return [*self.precisions, "bp", "bleu"]

    @property
    def precisions(self) -> list[str]:
        return [f"p{order.n}" for order in self.result.orders if order.weight]

    def misread_references(self) -> Mapping[Slip, Question]:
        found = {Slip("shortest_reference"): self.changed(reference_length="shortest")}
        if self.result.settings.reference_length == "closest":
            found[Slip("longer_on_tie")] = self.changed(reference_length="closest-longer")
        return found

    def changes_under(self, preset: str) -> Mapping[str, Any]:
        """A library runs with its own defaults; another book's reader would be asked for the same orders."""
        return {"max_order": self.result.settings.max_order} if preset in ("koehn", "d2l") else {}


class PrecisionQuestion(BleuQuestion):
    @property
    def main_steps(self) -> list[str]:
        return self.precisions or ["p1"]


class PenaltyQuestion(BleuQuestion):
    @property
    def main_steps(self) -> list[str]:
        return ["c", "r", "bp"]
