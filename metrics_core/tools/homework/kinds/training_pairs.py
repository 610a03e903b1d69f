"""A question on how many training examples word2vec takes from a corpus."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from metrics_core.embeddings.word2vec_corpus import NONE, Corpus, contexts_of
from metrics_core.support.caching import cached_property
from metrics_core.support.numerals import whole_if_digits
from metrics_core.support.rules import Whole
from metrics_core.tools.homework.mistakes import Slip
from metrics_core.tools.homework.questions import Question, Record
from metrics_core.tools.homework.sheet import Form, Sheet, Step, fixed


@dataclass(frozen=True, eq=False)
class PairsQuestion(Question):
    window: int
    sentences: tuple[str, ...]
    corpus: Corpus

    @classmethod
    def read(cls, record: Record) -> Self:
        record.refuse_settings()
        window = Whole(1, 20).check("window", whole_if_digits(record.candidate))
        return cls(record, window, record.references, Corpus.of(list(record.references)))

    @property
    def main_steps(self) -> list[str]:
        return ["cbow_examples", "pairs"]

    @cached_property
    def sheet(self) -> Sheet:
        ids, window = self.corpus.ids, self.window
        present = contexts_of(ids, self.corpus.sentence_of, np.arange(len(ids)), window, window) != NONE
        with_context, with_full_window = int(present.any(axis=1).sum()), int(present.all(axis=1).sum())
        slips = {
            Slip("one_side_only"): fixed(int(present[:, window:].sum())),
            Slip("edges_ignored"): fixed(2 * window * len(ids)),
            Slip("edges_skipped"): fixed(2 * window * with_full_window),
        }
        return Sheet(
            [
                Step(
                    "cbow_examples", fixed(with_context), {Slip("edges_skipped"): fixed(with_full_window)}, Form.COUNT
                ),
                Step("pairs", fixed(int(present.sum())), slips, Form.COUNT),
            ]
        )
