"""Training the encoder–decoder by teacher forcing."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from metrics_core.language_models.next_token import END, START
from metrics_core.recurrent.rnn import State
from metrics_core.recurrent.training import Adam, cross_entropy
from metrics_core.recurrent.translation import EMBEDDING, HIDDEN, Seq2seq, decoder_step, encode
from metrics_core.support.arrays import Floats, Ints
from metrics_core.support.progress import Progress
from metrics_core.text.numbering import Tokens, tokenize_all
from metrics_core.text.tokenization import Tokenization

BATCH, EPOCHS, RATE = 32, 24, 0.01

Pairs = Sequence[tuple[str, str]]
Gradients = Callable[[Seq2seq, Ints, Ints], tuple[float, list[Floats]]]


def teacher_forcing(network: Seq2seq, context: State, target: Ints) -> tuple[list[State], Floats]:
    """The decoder reads the true words, whatever it would have written. Returns its states and its predictions."""
    states, predictions = [context], []
    for true_word in target[:-1]:
        state, p = decoder_step(network, true_word, states[-1])
        states.append(state)
        predictions.append(p)
    return states, np.concatenate(predictions)


def loss_and_gradients(network: Seq2seq, source: Ints, target: Ints) -> tuple[float, list[Floats]]:
    """Words are [time, batch], and `target` runs from the start symbol to the end symbol.

    The gradients are in the order of the network's `weights`.
    """
    read, wanted = target[:-1], target[1:]
    encoded = encode(network, source)
    decoded, predictions = teacher_forcing(network, encoded[-1], target)
    loss, errors = cross_entropy(predictions, wanted.ravel())

    errors = errors.astype(network.w_out.dtype)
    hs = np.concatenate([state.h for state in decoded[1:]])
    dhs = (errors @ network.w_out.T).reshape(*wanted.shape, -1)
    nothing = network.decoder.zeros(target.shape[1])
    decoder, d_read, d_context = network.decoder.backward(network.target_embeddings[read], decoded, nothing, dhs)
    encoder, d_source, _ = network.encoder.backward(network.source_embeddings[source], encoded, d_context)
    source_table = table_gradient(network.source_embeddings, source, d_source)
    target_table = table_gradient(network.target_embeddings, read, d_read)
    return loss, [source_table, *encoder, target_table, *decoder, hs.T @ errors, errors.sum(axis=0)]


def table_gradient(table: Floats, ids: Ints, gradient: Floats) -> Floats:
    """A lookup is one-hot × table, so its gradient is one-hot transposed × gradient."""
    return np.eye(len(table), dtype=table.dtype)[ids.ravel()].T @ gradient.reshape(ids.size, -1)


def train_translator(pairs: Pairs, seed: int = 1, epochs: int = EPOCHS, progress: Progress | None = None) -> Seq2seq:
    return fit(untrained(pairs, seed), loss_and_gradients, pairs, seed, epochs, progress)


def untrained(pairs: Pairs, seed: int, sizes: tuple[int, int] = (EMBEDDING, HIDDEN)) -> Seq2seq:
    source_words, target_words = (sorted({word for tokens in side for word in tokens}) for side in _tokenized(pairs))
    return Seq2seq.random(source_words, [*target_words, END, START], seed, sizes)


def _tokenized(pairs: Pairs) -> list[list[Tokens]]:
    return [tokenize_all(side, Tokenization()) for side in zip(*pairs, strict=True)]


def fit(
    network: Seq2seq, gradients_of: Gradients, pairs: Pairs, seed: int, epochs: int, progress: Progress | None = None
) -> Seq2seq:
    """Trains the network in place, and returns it."""
    # Sentences of the same two lengths share a batch, so that none needs padding.
    by_shape = defaultdict(list)
    for source, target in zip(*_tokenized(pairs), strict=True):
        ids = [*map(network.source_words.index, source), *map(network.target_words.index, (START, *target, END))]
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
            loss, gradients = gradients_of(network, *batches[index])
            optimiser.step(gradients)
            losses.append(loss)
        network.losses.append(float(np.mean(losses)))
        if progress:
            progress((epoch + 1) / epochs)
    return network
