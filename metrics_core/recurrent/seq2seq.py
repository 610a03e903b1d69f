"""An LSTM encoder–decoder (Sutskever, Vinyals and Le, 2014), and its training by teacher forcing."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from metrics_core.language_models.next_token import END, START
from metrics_core.recurrent.layer import Layer
from metrics_core.recurrent.rnn import State
from metrics_core.recurrent.training import Adam, cross_entropy
from metrics_core.support.arrays import Floats, Ints
from metrics_core.support.progress import Progress
from metrics_core.text.numbering import tokenize_all
from metrics_core.text.tokenization import Tokenization

EMBEDDING, HIDDEN, BATCH, EPOCHS, RATE = 24, 64, 32, 24, 0.01

Pairs = Sequence[tuple[str, str]]


@dataclass(frozen=True, eq=False)
class Seq2seq:
    source_words: list[str]
    target_words: list[str]
    """The start symbol is last, since it is read but never predicted."""
    weights: list[Floats]
    """Source embeddings, the encoder's three, target embeddings, the decoder's three, and the output's two."""
    losses: list[float]

    @classmethod
    def random(
        cls, source_words: list[str], target_words: list[str], seed: int, sizes: tuple[int, int] = (EMBEDDING, HIDDEN)
    ) -> "Seq2seq":
        draw, predicted, weights = np.random.default_rng(seed), len(target_words) - 1, []
        for words in (source_words, target_words):
            weights += [draw.normal(0, 1, (len(words), sizes[0])), *Layer.random("lstm", *sizes, draw).weights]
        weights += [draw.normal(0, sizes[1] ** -0.5, (sizes[1], predicted)), np.zeros(predicted)]
        return cls(source_words, target_words, [w.astype(np.float32) for w in weights], [])

    @property
    def encoder(self) -> Layer:
        return Layer("lstm", *self.weights[1:4])

    @property
    def decoder(self) -> Layer:
        return Layer("lstm", *self.weights[5:8])

    def encode(self, source: Ints) -> list[State]:
        """Tokens are [time, batch]. The last state is the context."""
        return self.encoder.forward(self.weights[0][source])

    def decode(self, context: State, read: Ints) -> list[State]:
        return self.decoder.forward(self.weights[4][read], context)

    def scores(self, h: Floats) -> Floats:
        return h @ self.weights[8] + self.weights[9]

    def loss_and_gradients(self, source: Ints, target: Ints) -> tuple[float, list[Floats]]:
        """`target` runs from the start symbol to the end symbol. The decoder reads the true words: teacher forcing."""
        source_table, target_table, output = self.weights[0], self.weights[4], self.weights[8]
        encoded = self.encode(source)
        decoded = self.decode(encoded[-1], target[:-1])
        hs = np.concatenate([state.h for state in decoded[1:]])
        loss, errors = cross_entropy(self.scores(hs), target[1:].ravel())

        nothing, by_step = np.zeros_like(encoded[-1].h), (errors @ output.T).reshape(*target[1:].shape, -1)
        decoder, read, context = self.decoder.backward(
            target_table[target[:-1]], decoded, State(nothing, nothing), by_step
        )
        encoder, words, _ = self.encoder.backward(source_table[source], encoded, context)
        tables = _table_gradient(source_table, source, words), _table_gradient(target_table, target[:-1], read)
        return loss, [tables[0], *encoder, tables[1], *decoder, hs.T @ errors, errors.sum(axis=0)]

    def save(self, path: Path) -> None:
        np.savez(path, np.array(self.source_words), np.array(self.target_words), np.array(self.losses), *self.weights)

    @classmethod
    def load(cls, path: Path) -> "Seq2seq":
        with np.load(path) as stored:
            source, target, losses, *weights = stored.values()
        return cls(source.tolist(), target.tolist(), weights, losses.tolist())


def _table_gradient(table: Floats, ids: Ints, gradient: Floats) -> Floats:
    """A lookup is one-hot × table, so its gradient is one-hot transposed × gradient."""
    return np.eye(len(table), dtype=table.dtype)[ids.ravel()].T @ gradient.reshape(ids.size, -1)


def train_translator(pairs: Pairs, seed: int = 1, epochs: int = EPOCHS, progress: Progress | None = None) -> Seq2seq:
    sources, targets = (tokenize_all(side, Tokenization()) for side in zip(*pairs, strict=True))
    source_words, target_words = (sorted({word for tokens in side for word in tokens}) for side in (sources, targets))
    network = Seq2seq.random(source_words, [*target_words, END, START], seed)
    # Sentences of the same two lengths share a batch, so that none needs padding.
    by_shape = defaultdict(list)
    for source, target in zip(sources, targets, strict=True):
        ids = [*map(source_words.index, source), *map(network.target_words.index, (START, *target, END))]
        by_shape[len(source), len(target)].append(ids)

    draw, optimiser = np.random.default_rng(seed), Adam(network.weights, RATE)
    for epoch in range(epochs):
        batches = [
            np.split(rows.T, [length])
            for (length, _), group in by_shape.items()
            for rows in np.array_split(draw.permutation(group), -(-len(group) // BATCH))
        ]
        optimiser.rate, losses = RATE * (1 - epoch / epochs), []
        for index in draw.permutation(len(batches)):
            loss, gradients = network.loss_and_gradients(*batches[index])
            optimiser.step(gradients)
            losses.append(loss)
        network.losses.append(float(np.mean(losses)))
        if progress:
            progress((epoch + 1) / epochs)
    return network
