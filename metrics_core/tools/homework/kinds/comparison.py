"""Which of two candidates scores higher?"""

import math
import re
from dataclasses import dataclass
from typing import Any, Self

from metrics_core.support.caching import cached_property
from metrics_core.support.rules import OneOf
from metrics_core.tools.homework.headings import plain
from metrics_core.tools.homework.kinds.bleu import BleuQuestion
from metrics_core.tools.homework.kinds.rouge import RougeQuestion
from metrics_core.tools.homework.kinds.rouge_l import LcsQuestion
from metrics_core.tools.homework.kinds.scores import ScoreQuestion
from metrics_core.tools.homework.questions import Question, Record
from metrics_core.tools.homework.sheet import Form, Judged, Sheet, Step, Words, fixed

COMPARED_BY: dict[str, type[ScoreQuestion[Any]]] = {
    "bleu": BleuQuestion,
    "rouge1": RougeQuestion,
    "rouge2": RougeQuestion,
    "rougeL": LcsQuestion,
}
CHOICES = {
    "A": r"(?:candidate |후보 ?(?:문장)? ?)?a",
    "B": r"(?:candidate |후보 ?(?:문장)? ?)?b",
    "A = B": r"a ?= ?b|=|(?:the )?same|equal|tie|neither|같음|같다|동점",
}
"""Each answer, and the ways to write it."""


def choice_in(text: str) -> str | None:
    return next((choice for choice, ways in CHOICES.items() if re.fullmatch(ways, plain(text).strip("."))), None)


@dataclass(frozen=True, eq=False)
class ComparisonQuestion(Question):
    """Its record's settings hold the `metric` and the `rival`, which is candidate B, beside the metric's own."""

    a: ScoreQuestion[Any]
    b: ScoreQuestion[Any]

    @classmethod
    def read(cls, record: Record) -> Self:
        settings = dict(record.settings)
        metric = OneOf(COMPARED_BY).check("metric", settings.pop("metric", "bleu"))
        rival = str(settings.pop("rival", ""))

        def scored(candidate: str) -> ScoreQuestion[Any]:
            own = record.model_copy(update={"topic": metric, "candidate": candidate, "settings": settings})
            own.refuse_long()
            return COMPARED_BY[metric].read(own)

        return cls(record, scored(record.candidate), scored(rival))

    @cached_property
    def scores(self) -> list[float]:
        return [question.sheet.truth[question.main_steps[-1]] for question in (self.a, self.b)]

    @property
    def higher(self) -> str:
        a, b = self.scores
        return "A = B" if math.isclose(a, b) else "A" if a > b else "B"

    def _judge(self, text: str) -> Judged | None:
        return Judged(chosen == self.higher, 0) if (chosen := choice_in(text)) else None

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet([Step("higher", fixed(0), form=Form.WORDS, words=Words(self.higher, self._judge))])

    @property
    def main_steps(self) -> list[str]:
        return ["higher"]
