"""The one thing that every language model does: given a prefix, the distribution of the next token."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from metrics_core.language_models.chain_rule import Chain, Factor, log_probability, perplexity
from metrics_core.support.arrays import Floats, Ints
from metrics_core.support.messages import InputError, Notice
from metrics_core.support.ratio import Ratio
from metrics_core.support.rules import listed
from metrics_core.text.numbering import Tokens

START, END = "<s>", "</s>"


@dataclass(frozen=True, eq=False)
class Distribution:
    tokens: Sequence[str]
    probabilities: Floats
    denominator: float | None = None
    """What the probabilities are fractions of, if they were counted."""

    def of(self, token: str) -> float:
        return float(self.probabilities[self.tokens.index(token)]) if token in self.tokens else 0.0

    def top(self, most: int | None = None) -> list[tuple[str, float]]:
        return [(self.tokens[at], float(self.probabilities[at])) for at in likeliest_first(self.probabilities, most)]


def likeliest_first(p: Floats, most: int | None = None) -> Ints:
    """The indices of the possible tokens. Of equals, the earlier comes first."""
    floor = np.partition(p, -most)[-most] if most and most < len(p) else 0
    chosen = np.flatnonzero((p >= floor) & (p > 0))
    return chosen[np.argsort(-p[chosen], kind="stable")][:most]


def counted_ratio(probability: float, denominator: float | None) -> Ratio | None:
    return None if denominator is None else Ratio(round(probability * denominator, 9), denominator)


class LanguageModel(ABC):
    end = END
    usual_length = 20
    """How far a search goes unless it is told."""

    @property
    def notices(self) -> tuple[Notice, ...]:
        return ()

    @abstractmethod
    def next_tokens(self, prefixes: Sequence[Tokens]) -> list[Distribution]:
        """For each prefix, what may follow. They come in a batch, so that a network can take a beam at once."""

    def is_finished(self, tokens: Tokens) -> bool:
        return tokens[-1:] == (self.end,)

    def tokenize(self, sentence: str) -> Tokens:
        """The tokens that the model predicts for a sentence."""
        return tuple(sentence.split())

    def text(self, tokens: Sequence[str]) -> str:
        return " ".join(token for token in tokens if token != self.end)

    def shown(self, token: str) -> str:
        """One token, for reading."""
        return token

    def hypotheses_up_to(self, length: int) -> int:
        """How many an exhaustive search could have to examine."""
        choices = len(self.next_tokens([()])[0].tokens)
        return sum(choices * (choices - 1) ** depth for depth in range(length))

    def factors(self, tokens: Tokens) -> list[Factor]:
        distributions = self.next_tokens([tokens[:at] for at in range(len(tokens))])
        pairs = [(found.of(token), found.denominator) for token, found in zip(tokens, distributions, strict=True)]
        return [
            Factor(self.shown(token), Fraction(p), ratio=counted_ratio(p, below))
            for token, (p, below) in zip(tokens, pairs, strict=True)
        ]

    def remarks_on(self, sentence: str) -> tuple[Notice, ...]:
        """Whatever the model did to the sentence that its factors do not show."""
        return ()

    def chain(self, sentence: str) -> Chain:
        """The sentence's probability, factor by factor."""
        if not (tokens := self.tokenize(sentence)):
            raise InputError("no_words")
        return Chain(tuple(self.factors(tokens)), self.remarks_on(sentence))

    def token_probabilities(self, sentences: list[str]) -> Floats:
        return np.array([float(f.probability) for text in sentences for f in self.factors(self.tokenize(text))])

    def perplexity(self, sentences: str | Iterable[str]) -> float:
        """Over every predicted token of these sentences."""
        probabilities = self.token_probabilities(
            sentence_list([sentences] if isinstance(sentences, str) else sentences)
        )
        if not len(probabilities):
            raise InputError("no_words")
        return perplexity(log_probability(probabilities.tolist()), len(probabilities))


def sentence_list(sentences: Iterable[str]) -> list[str]:
    texts = listed("sentences", sentences)
    for kind in set(map(type, texts)):
        if not issubclass(kind, str):
            raise InputError("not_text", name="sentence", type=kind.__name__)
    return texts
