"""Drafts of exercises on interpolation and Kneser-Ney."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from metrics_core.text.ngrams import ngrams
from metrics_core.text.numbering import Tokens
from metrics_core.tools.homework.questions import Record
from metrics_core.tools.homework.recipes.models import related_sentences
from metrics_core.tools.homework.recipes.phrasebook import Phrasebook

FURTHER_SENTENCES = 6
LEAST_UNIGRAM_SHARE = 0.3
WEIGHTS = {
    2: [{"lambdas": pair} for pair in ([0.3, 0.7], [0.4, 0.6], [0.6, 0.4], [0.7, 0.3])],
    3: [{"lambdas": three} for three in ([0.2, 0.3, 0.5], [0.25, 0.15, 0.6], [0.3, 0.2, 0.5], [0.4, 0.35, 0.25])],
}
DISCOUNTS = [{"discount": d} for d in (0.5, 0.75, 0.8)]


@dataclass(frozen=True)
class SmoothingRecipe:
    """The n-gram is from a sentence like the corpus's own, so it reads naturally even if the corpus lacks it."""

    topic: str
    mistakes: tuple[str, ...]
    sentences: int
    is_seen: bool
    order: int = 2

    def draft(self, draw: random.Random, book: Phrasebook, preset: str) -> Record:
        choices: Sequence[Mapping[str, Any]] = WEIGHTS[self.order] if self.topic == "interpolation" else DISCOUNTS
        while True:
            sentences = related_sentences(draw, book, self.sentences + FURTHER_SENTENCES)
            corpus = sentences[: self.sentences]
            counts = Counter(gram for text in corpus for n in (1, 2, 3) for gram in ngrams(text.split(), n))
            # With a context or a word that occurs once, most mistakes would give the right answer.
            grams = [
                gram
                for text in sentences
                for gram in ngrams(text.split(), self.order)
                if (gram in counts) == self.is_seen and min(counts[gram[:-1]], counts[gram[-1:]]) > 1
            ]
            settings = dict(draw.choice(choices))
            if lambdas := settings.get("lambdas"):
                size = sum(len(text.split()) + 1 for text in corpus)
                grams = [gram for gram in grams if _unigram_matters(gram, counts, size, lambdas)]
            if grams:
                candidate = " ".join(draw.choice(grams))
                return Record(topic=self.topic, candidate=candidate, references=corpus, settings=settings)


def _unigram_matters(gram: Tokens, counts: Counter[Tokens], size: int, lambdas: Sequence[float]) -> bool:
    """Otherwise a wrong number of tokens would change the answer by no more than rounding does."""
    terms = [weight * counts[gram[-n:]] / (counts[gram[-n:-1]] or size) for n, weight in enumerate(lambdas, start=1)]
    return terms[0] >= LEAST_UNIGRAM_SHARE * sum(terms)
