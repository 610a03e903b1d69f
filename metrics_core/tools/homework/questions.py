"""A question, its sheet of steps, and the other ways in which it might have been read."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

from metrics_core.language_models.chain_rule import chain_rule
from metrics_core.language_models.language_model import NgramModel
from metrics_core.scoring.bleu import SentenceBleu
from metrics_core.scoring.catalogue import presets_defining, sentence_score
from metrics_core.scoring.overlaps import VARIANTS
from metrics_core.scoring.presets import PRESETS
from metrics_core.support.messages import InputError
from metrics_core.support.numerals import split_numbers
from metrics_core.support.rules import OneOf
from metrics_core.tools.homework.bleu_sheet import bleu_sheet
from metrics_core.tools.homework.chain_sheet import chain_sheet
from metrics_core.tools.homework.model_sheets import (
    Conditional,
    Searched,
    beam_sheet,
    conditional_sheet,
    perplexity_sheet,
)
from metrics_core.tools.homework.rouge_sheet import rouge_sheet
from metrics_core.tools.homework.sheet import Sheet
from metrics_core.tools.homework.vector_sheets import Windowed, cosine_sheet, pairs_sheet, two_vectors

BLEU_TOPICS = ("precision", "brevity-penalty", "bleu")


@dataclass(frozen=True)
class Topic:
    """One that is not a score. `work` takes the question's two texts and its settings."""

    work: Callable[..., Any]
    sheet: Callable[[Any], Sheet]
    main_steps: tuple[str, ...]


OTHER_TOPICS = {
    "chain-rule": Topic(
        lambda typed, _, tokens=None: chain_rule(split_numbers(typed), tokens),
        chain_sheet,
        ("probability", "perplexity"),
    ),
    "ngram-probability": Topic(
        partial(Conditional.of, smoothing="none"), conditional_sheet, ("ngram_count", "context_count", "conditional")
    ),
    "add-one": Topic(
        partial(Conditional.of, smoothing="add-k"),
        conditional_sheet,
        ("context_count", "vocabulary_size", "conditional"),
    ),
    "perplexity": Topic(
        lambda sentence, corpus: (NgramModel(corpus), sentence),
        lambda pair: perplexity_sheet(*pair),
        ("probability", "n", "perplexity"),
    ),
    "beam-search": Topic(Searched.of, beam_sheet, ("greedy_probability", "output", "beam_probability")),
    "cosine": Topic(two_vectors, cosine_sheet, ("dot", "length_a", "length_b", "cosine")),
    "training-pairs": Topic(Windowed.of, pairs_sheet, ("cbow_examples", "pairs")),
}
TOPICS = (*BLEU_TOPICS, *VARIANTS, *OTHER_TOPICS)
MAX_CHARACTERS = 1_000
"""In one text of a question."""
MAX_REFERENCES = 40

OTHER_CONVENTION = "other_convention"


@dataclass(frozen=True, eq=False)
class Question:
    topic: str
    candidate: str
    """For another topic than a score: the probabilities, the n-gram, the sentence or the beam's width."""
    references: tuple[str, ...] = ()
    preset: str = "textbook"
    settings: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        OneOf(TOPICS).check("topic", self.topic)
        if max(map(len, (self.candidate, *self.references))) > MAX_CHARACTERS or len(self.references) > MAX_REFERENCES:
            raise InputError("question_too_long", limit=MAX_CHARACTERS, references=MAX_REFERENCES)

    @property
    def metric(self) -> str | None:
        return "bleu" if self.topic in BLEU_TOPICS else self.topic if self.topic in VARIANTS else None

    @cached_property
    def result(self) -> Any:
        if self.metric:
            return sentence_score(self.metric, self.candidate, self.references, self.preset, **self.settings)
        try:
            return OTHER_TOPICS[self.topic].work(self.candidate, self.references, **self.settings)
        except TypeError:
            raise InputError("unknown_setting", name=", ".join(self.settings), options="–") from None

    @cached_property
    def sheet(self) -> Sheet:
        if isinstance(self.result, SentenceBleu):
            return bleu_sheet(self.result)
        return rouge_sheet(self.result) if self.metric else OTHER_TOPICS[self.topic].sheet(self.result)

    @cached_property
    def main_steps(self) -> list[str]:
        """The steps that a worksheet asks for. The last is the final answer."""
        if self.metric == "bleu":
            precisions = [f"p{order.n}" for order in self.result.orders if order.weight]
            return {"precision": precisions or ["p1"], "brevity-penalty": ["c", "r", "bp"]}.get(
                self.topic, [*precisions, "bp", "bleu"]
            )
        if self.metric:
            return ["lcs" if self.topic == "rougeL" else "overlap", "recall", "precision", "f_measure"]
        return list(OTHER_TOPICS[self.topic].main_steps)

    @cached_property
    def misreadings(self) -> dict[str, "Question"]:
        """By mistake, the question that the learner then answered in place of this one."""
        if not self.metric:
            return {}
        found = {"characters_as_tokens": self._with(tokenizer="char")}
        # A library that is handed strings counts the spaces too.
        spaced = [" ".join(text.split()).replace(" ", "␣") for text in (self.candidate, *self.references)]
        found["characters_as_tokens/with spaces"] = replace(
            found["characters_as_tokens"], candidate=spaced[0], references=tuple(spaced[1:])
        )
        if len(self.references) > 1 and self.metric == "bleu":
            found["shortest_reference"] = self._with(reference_length="shortest")
            if self.result.settings.reference_length == "closest":
                found["longer_on_tie"] = self._with(reference_length="closest-longer")
        elif len(self.references) > 1:
            found["summed_references"] = self._with(multi_reference="pooled")
        for preset in presets_defining(self.metric):
            if preset != self.preset:
                # A library runs with its own defaults; another course would still be asked for the same orders.
                kept = self.settings if self.metric != "bleu" or preset in ("koehn", "d2l") else {}
                if self.metric == "bleu" and not PRESETS[preset].is_tool and kept is self.settings:
                    kept = {"max_order": self.result.settings.max_order}
                found[f"{OTHER_CONVENTION}/{preset}"] = replace(self, preset=preset, settings=kept)
        return found

    def _with(self, **settings: Any) -> "Question":
        return replace(self, settings={**self.settings, **settings})
