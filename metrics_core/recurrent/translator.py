"""The encoder–decoder behind the next-token interface: P(y | x) for one source sentence."""

from collections.abc import Sequence

import numpy as np

from metrics_core.language_models.decoding import beam_search
from metrics_core.language_models.next_token import START, Distribution, LanguageModel
from metrics_core.recurrent.rnn import State
from metrics_core.recurrent.translation import Seq2seq, decoder_step, encode
from metrics_core.recurrent.translation_training import Pairs
from metrics_core.scoring.bleu import corpus_bleu
from metrics_core.scoring.tokens import tokenize
from metrics_core.support.arrays import Floats
from metrics_core.support.messages import InputError, excerpt
from metrics_core.text.numbering import Tokens

MAX_TOKENS = 20


def _known(sentence: str, vocabulary: Sequence[str]) -> Tokens:
    if not (tokens := tokenize(sentence)):
        raise InputError("no_words")
    if len(tokens) > MAX_TOKENS:
        raise InputError("too_many_tokens", count=len(tokens), limit=MAX_TOKENS)
    for token in tokens:
        _number_of(token, vocabulary)
    return tokens


def _number_of(word: str, vocabulary: Sequence[str]) -> int:
    if word not in vocabulary:
        raise InputError("outside_toy_vocabulary", word=excerpt(word), vocabulary=", ".join(vocabulary))
    return vocabulary.index(word)


class Translator(LanguageModel):
    usual_length = 14

    def __init__(self, network: Seq2seq, source: str) -> None:
        self.network, self.source = network, _known(source, network.source_words)
        self.encoded = encode(network, np.array([[network.source_words.index(token)] for token in self.source]))
        self._steps: dict[Tokens, tuple[State, Floats]] = {}

    def tokenize(self, sentence: str) -> Tokens:
        return (*_known(sentence, self.network.target_words[:-2]), self.end)

    def next_tokens(self, prefixes: Sequence[Tokens]) -> list[Distribution]:
        return [Distribution(self.network.target_words[:-1], self._after(prefix)[1]) for prefix in prefixes]

    def state_after(self, prefix: Tokens) -> State:
        return self._after(prefix)[0]

    def _after(self, prefix: Tokens) -> tuple[State, Floats]:
        """The decoder's state and prediction, once it has read the start symbol and this prefix."""
        if prefix not in self._steps:
            before = self._after(prefix[:-1])[0] if prefix else self.encoded[-1]
            word = _number_of(prefix[-1] if prefix else START, self.network.target_words)
            state, [probabilities] = decoder_step(self.network, np.array([word]), before)
            self._steps[prefix] = state, probabilities
        return self._steps[prefix]


def held_out_bleu(network: Seq2seq, pairs: Pairs, widths: Sequence[int]) -> list[float]:
    models, references = [Translator(network, source) for source, _ in pairs], [target for _, target in pairs]
    return [
        corpus_bleu([model.text(beam_search(model, width).best.tokens) for model in models], references).score
        for width in widths
    ]
