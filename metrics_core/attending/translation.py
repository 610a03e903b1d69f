"""The encoder–decoder with attention (Luong, Pham and Manning, 2015): it looks back at the source for each word."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from metrics_core.attending.attention import Attention, attend, dot, dot_backward
from metrics_core.recurrent.rnn import State, lstm_cell
from metrics_core.recurrent.training import cross_entropy
from metrics_core.recurrent.translation import Seq2seq, encode
from metrics_core.recurrent.translation_training import table_gradient
from metrics_core.support.activations import softmax
from metrics_core.support.arrays import Floats, Ints


def attentive_step(network: Seq2seq, word: Ints, before: State, H: Floats) -> tuple[State, Floats, Attention]:
    """H has the encoder's state at each source word. Returns the new state, P(next word), and where it looked."""
    x = network.target_embeddings[word]
    state = lstm_cell(x, before, *network.decoder.weights)
    query = state.h[:, None]
    looked = attend(query, H, H, dot)
    context = looked.output[:, 0]
    both = np.hstack([state.h, context])
    scores = both @ network.w_out + network.b_out
    probabilities = softmax(scores.astype(float))
    return state, probabilities, looked


def memory_of(encoded: list[State]) -> Floats:
    """H, as [sentence, source word, unit]."""
    return np.stack([state.h for state in encoded[1:]], axis=1)


def with_attention(network: Seq2seq) -> Seq2seq:
    """The same network, with rows in its output layer for the context vector. They start at 0."""
    return replace(network, w_out=np.vstack([network.w_out, np.zeros_like(network.w_out)]))


def loss_and_gradients(network: Seq2seq, source: Ints, target: Ints) -> tuple[float, list[Floats]]:
    """As for the plain network, but each word's error also goes straight to the source words that were looked at."""
    read, wanted = target[:-1], target[1:]
    encoded = encode(network, source)
    H = memory_of(encoded)
    decoded = network.decoder.forward(network.target_embeddings[read], encoded[-1])
    # With teacher forcing every query is known, so all the steps look at once.
    looked = attend(memory_of(decoded), H, H, dot)
    both = np.concatenate([looked.queries, looked.output], axis=2).reshape(wanted.size, -1)
    loss, errors = cross_entropy(softmax(both @ network.w_out + network.b_out), wanted.T.ravel())

    errors = errors.astype(network.w_out.dtype)
    d_state, d_context = np.split((errors @ network.w_out.T).reshape(*wanted.T.shape, -1), 2, axis=2)
    dQ, dK, dV = dot_backward(d_context, looked)
    nothing = network.decoder.zeros(target.shape[1])
    xs, dhs = network.target_embeddings[read], (d_state + dQ).swapaxes(0, 1)
    decoder, d_read, d_last = network.decoder.backward(xs, decoded, nothing, dhs)
    xs, dhs = network.source_embeddings[source], (dK + dV).swapaxes(0, 1)
    encoder, d_source, _ = network.encoder.backward(xs, encoded, d_last, dhs)
    source_table = table_gradient(network.source_embeddings, source, d_source)
    target_table = table_gradient(network.target_embeddings, read, d_read)
    return loss, [source_table, *encoder, target_table, *decoder, both.T @ errors, errors.sum(axis=0)]
