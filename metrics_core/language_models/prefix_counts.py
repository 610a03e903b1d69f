"""The chain rule with no assumption made: each factor is counted from the whole history."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from metrics_core.language_models.next_token import Distribution, LanguageModel
from metrics_core.support.messages import InputError
from metrics_core.text.numbering import Tokens, tokenize_all
from metrics_core.text.tokenization import Tokenization


@dataclass
class PrefixModel(LanguageModel):
    """Of the corpus sentences that begin with the prefix, the share that go on with each token."""

    corpus: Sequence[str]
    tokenization: Tokenization

    def __post_init__(self) -> None:
        self._sentences = [tokens for tokens in tokenize_all(self.corpus, self.tokenization) if tokens]
        if not self._sentences:
            raise InputError("empty_corpus")

    def tokenize(self, sentence: str) -> Tokens:
        return tokenize_all([sentence], self.tokenization)[0]

    def next_tokens(self, prefixes: Sequence[Tokens]) -> list[Distribution]:
        return list(map(self._after, prefixes))

    def _after(self, prefix: Tokens) -> Distribution:
        at = len(prefix)
        counts = Counter((*tokens[at : at + 1], self.end)[0] for tokens in self._sentences if tokens[:at] == prefix)
        return Distribution(
            list(counts), np.array(list(counts.values()), float) / (counts.total() or 1), counts.total()
        )
