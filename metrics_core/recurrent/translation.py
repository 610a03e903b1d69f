"""An LSTM encoder–decoder (Sutskever, Vinyals and Le, 2014). A word is its number, one for each sentence of a batch."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from metrics_core.recurrent.layer import Layer
from metrics_core.recurrent.rnn import State, lstm_cell
from metrics_core.support.activations import softmax
from metrics_core.support.arrays import Floats, Ints

EMBEDDING, HIDDEN = 24, 64


def encode(network: Seq2seq, source: Ints) -> list[State]:
    """The state before the first word and after each. The last is the context: all that the decoder will know."""
    state = network.encoder.zeros(source.shape[1])
    states = [state]
    for word in source:
        x = network.source_embeddings[word]
        state = lstm_cell(x, state, *network.encoder.weights)
        states.append(state)
    return states


def decoder_step(network: Seq2seq, word: Ints, before: State) -> tuple[State, Floats]:
    """Reads one word. Returns the new state, and P(y | the words so far, the source) for every next word y."""
    x = network.target_embeddings[word]
    state = lstm_cell(x, before, *network.decoder.weights)
    scores = state.h @ network.w_out + network.b_out
    probabilities = softmax(scores.astype(float))
    return state, probabilities


@dataclass(frozen=True, eq=False)
class Seq2seq:
    source_words: list[str]
    target_words: list[str]
    """The start symbol is last, since it is read but never predicted."""
    source_embeddings: Floats
    encoder: Layer
    target_embeddings: Floats
    decoder: Layer
    w_out: Floats
    b_out: Floats
    losses: list[float]

    @property
    def weights(self) -> list[Floats]:
        reading = [self.source_embeddings, *self.encoder.weights]
        return [*reading, self.target_embeddings, *self.decoder.weights, self.w_out, self.b_out]

    @classmethod
    def of(
        cls, source_words: list[str], target_words: list[str], weights: list[Floats], losses: list[float]
    ) -> Seq2seq:
        """From arrays in the order of `weights`."""
        source, *encoder = weights[:4]
        target, *decoder, w_out, b_out = weights[4:]
        encoding, decoding = Layer("lstm", *encoder), Layer("lstm", *decoder)
        return cls(source_words, target_words, source, encoding, target, decoding, w_out, b_out, losses)

    @classmethod
    def random(
        cls, source_words: list[str], target_words: list[str], seed: int, sizes: tuple[int, int] = (EMBEDDING, HIDDEN)
    ) -> Seq2seq:
        embedding, hidden = sizes
        draw, predicted, weights = np.random.default_rng(seed), len(target_words) - 1, []
        for words in (source_words, target_words):
            weights += [draw.normal(0, 1, (len(words), embedding)), *Layer.random("lstm", *sizes, draw).weights]
        weights += [draw.normal(0, hidden**-0.5, (hidden, predicted)), np.zeros(predicted)]
        return cls.of(source_words, target_words, [w.astype(np.float32) for w in weights], [])

    def save(self, path: Path) -> None:
        np.savez(path, np.array(self.source_words), np.array(self.target_words), np.array(self.losses), *self.weights)

    @classmethod
    def load(cls, path: Path) -> Seq2seq:
        with np.load(path) as stored:
            source, target, losses, *weights = stored.values()
        return cls.of(source.tolist(), target.tolist(), weights, losses.tolist())
