"""A question on greedy and beam search through a table of next-word probabilities."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from metrics_core.language_models.decoding import Search, beam_search, exhaustive_search, greedy_search
from metrics_core.language_models.next_token import START
from metrics_core.language_models.table import END_SYMBOLS, TableModel
from metrics_core.support.caching import cached_property
from metrics_core.support.numerals import whole_if_digits
from metrics_core.text.numbering import Tokens
from metrics_core.tools.homework.calculator import Route
from metrics_core.tools.homework.kinds.chain_rule import ADDED, product_routes
from metrics_core.tools.homework.mistakes import Slip
from metrics_core.tools.homework.questions import Question, Record
from metrics_core.tools.homework.sheet import Form, Judged, Sheet, Step, Words, fixed


@dataclass(frozen=True, eq=False)
class BeamQuestion(Question):
    width: int
    rows: tuple[str, ...]
    model: TableModel
    beam: Search

    @classmethod
    def read(cls, record: Record) -> Self:
        record.refuse_settings()
        width, model = whole_if_digits(record.candidate), TableModel.parse(record.references)
        return cls(record, width, record.references, model, beam_search(model, width))

    @property
    def main_steps(self) -> list[str]:
        return ["greedy_probability", "output", "beam_probability"]

    @cached_property
    def sheet(self) -> Sheet:
        best, greedy, every_path = self.beam.best, greedy_search(self.model).best, exhaustive_search(self.model)
        others = {Slip("greedy_not_beam"): greedy, Slip("no_pruning"): every_path.best}
        equally_good = [found for found in self.beam.results if math.isclose(found.probability, best.probability)]

        def judge(written: str) -> Judged:
            return Judged(
                any(self._says(written, found.tokens) for found in equally_good),
                next(
                    (found.probability for found in every_path.results if self._says(written, found.tokens)), math.nan
                ),
                tuple(slip for slip, found in others.items() if self._says(written, found.tokens)),
            )

        slips = {slip: fixed(found.probability) for slip, found in others.items()} | {ADDED: fixed(sum(best.factors))}
        greedy_slips, routes = {ADDED: fixed(sum(greedy.factors))}, _along(greedy.factors)
        return Sheet(
            [
                Step("greedy_probability", fixed(greedy.probability), greedy_slips, routes=routes),
                Step("output", fixed(best.probability), form=Form.WORDS, words=Words(" ".join(best.tokens), judge)),
                Step("beam_probability", lambda value: value("output"), slips, routes=_along(best.factors)),
            ]
        )

    def _says(self, written: str, tokens: Tokens) -> bool:
        words = [word for word in written.replace(",", " ").split() if word.lower() not in {START, *END_SYMBOLS}]
        return " ".join(words).casefold() == self.model.text(tokens).casefold()


def _along(factors: Sequence[float]) -> list[Route]:
    return product_routes(lambda keys: list(map(keys.number, factors)))
