"""Questions on P(an n-gram's last word | the others), by counting alone or with add-k smoothing."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from metrics_core.language_models.language_model import NgramModel
from metrics_core.language_models.next_token import END, START
from metrics_core.language_models.smoothing import add_k
from metrics_core.support.caching import cached_property
from metrics_core.support.messages import InputError
from metrics_core.text.numbering import Tokens
from metrics_core.tools.homework.calculator import Formula
from metrics_core.tools.homework.mistakes import Slip
from metrics_core.tools.homework.questions import Question, Record
from metrics_core.tools.homework.sheet import Form, Sheet, Step, fixed

SYMBOLS = 3
"""The start, the end and the unknown word, which a model numbers before its words."""


@dataclass(frozen=True, eq=False)
class CountingQuestion(Question):
    ngram: Tokens
    corpus: tuple[str, ...]
    model: NgramModel
    smoothing: ClassVar[str] = "none"
    conventions: ClassVar[Mapping[str, Any]] = {}
    """The model's settings that the topic itself fixes."""

    @classmethod
    def read(cls, record: Record) -> Self:
        corpus, ngram = record.references, list[str]()
        probe = NgramModel(corpus, 1, padding="start")
        for word in record.candidate.split():
            ngram += [word] if word in (START, END) else probe.tokenize(word)
        cls.refuse(tuple(ngram), record.settings)
        try:
            model = NgramModel(corpus, len(ngram), cls.smoothing, "textbook", **cls.conventions, **record.settings)
        except TypeError:  # The n-gram and the topic have already settled the order and the smoothing.
            raise InputError("unknown_setting", name=", ".join(record.settings), options="–") from None
        return cls(record, tuple(ngram), corpus, model)

    @classmethod
    def refuse(cls, ngram: Tokens, settings: Mapping[str, Any]) -> None:
        if not ngram:
            raise InputError("no_words")

    @property
    def main_steps(self) -> list[str]:
        return ["ngram_count", "context_count", "conditional"]

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet([*self._counts(), Step("conditional", _estimate(k=0, V=fixed(0)))])

    @property
    def _corpus_size(self) -> float:
        return float(self.model.counts.levels[0].counts[SYMBOLS:].sum())

    def _counts(self) -> list[Step]:
        seen, word = (self.model.evidence(self.model.encoded([gram])) for gram in (self.ngram, self.ngram[-1:]))
        slips = {
            Slip("divided_by_word_count"): fixed(word.count[0]),
            Slip("divided_by_corpus_size"): fixed(self._corpus_size),
            Slip("divided_by_corpus_size", "with end symbols"): fixed(word.context_count[0]),
        }
        return [
            Step("ngram_count", fixed(seen.count[0]), form=Form.COUNT),
            Step("context_count", fixed(seen.context_count[0]), slips, Form.COUNT),
        ]


class AddOneQuestion(CountingQuestion):
    smoothing = "add-k"

    @property
    def main_steps(self) -> list[str]:
        return ["context_count", "vocabulary_size", "conditional"]

    @cached_property
    def sheet(self) -> Sheet:
        k, words = self.model.added, len(self.model.spellings) - SYMBOLS
        sizes = {Slip("other_vocabulary", f"{extra} symbols"): fixed(words + extra) for extra in range(SYMBOLS + 1)}
        sizes[Slip("tokens_as_vocabulary")] = fixed(self._corpus_size)
        slips = {Slip("no_smoothing"): _estimate(0, fixed(0)), Slip("vocabulary_not_added"): _estimate(k, fixed(1))}
        return Sheet(
            [
                *self._counts(),
                Step("vocabulary_size", fixed(len(self.model.vocabulary)), sizes, Form.COUNT),
                Step("conditional", _estimate(k, lambda value: value("vocabulary_size")), slips),
            ]
        )


def _estimate(k: float, V: Formula) -> Formula:
    return lambda value: float(add_k(value("ngram_count"), value("context_count"), k, V(value)))
