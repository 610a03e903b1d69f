"""Attention: a weighted average of values, weighted by how well each one's key matches a query.

Q, K and V have a row for each query, key and value. Any axes before those are a batch.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt

import numpy as np

from metrics_core.support.activations import softmax
from metrics_core.support.arrays import Floats


def attend(Q: Floats, K: Floats, V: Floats, score: Score, causal: bool = False) -> Attention:
    scores = score(Q, K)
    masked = hide_later(scores) if causal else scores
    weights = softmax(masked)  # Each row adds up to 1.
    output = weights @ V
    return Attention(Q, K, V, scores, masked, weights, output)


def dot(Q: Floats, K: Floats) -> Floats:
    """Luong, Pham and Manning (2015)."""
    K_transposed = K.swapaxes(-1, -2)
    return Q @ K_transposed


def scaled_dot(Q: Floats, K: Floats) -> Floats:
    """Vaswani and others (2017)."""
    d = K.shape[-1]  # How many numbers a key has.
    return dot(Q, K) / sqrt(d)


def additive(Q: Floats, K: Floats, Wq: Floats, Wk: Floats, u: Floats) -> Floats:
    """Bahdanau, Cho and Bengio (2015): a network with one hidden layer judges each pair."""
    from_query = (Q @ Wq)[..., :, None, :]
    from_key = (K @ Wk)[..., None, :, :]
    hidden = np.tanh(from_query + from_key)
    return hidden @ u


def hide_later(scores: Floats) -> Floats:
    """The causal mask: query i may use keys 1 to i. Since exp(−∞) = 0, the others get no weight."""
    allowed = np.tri(*scores.shape[-2:], dtype=np.bool)
    return np.where(allowed, scores, -np.inf)


def dot_backward(d_output: Floats, result: Attention, scale: float = 1) -> tuple[Floats, Floats, Floats]:
    """From the gradient of the output, those of Q, K and V, where the scores were `scale` times the dot products."""
    weights = result.weights
    d_weights = dot(d_output, result.values)
    average = (weights * d_weights).sum(axis=-1, keepdims=True)
    d_dots = scale * weights * (d_weights - average)
    dQ = d_dots @ result.keys
    dK = d_dots.swapaxes(-1, -2) @ result.queries
    dV = weights.swapaxes(-1, -2) @ d_output
    return dQ, dK, dV


Score = Callable[[Floats, Floats], Floats]


@dataclass(frozen=True, eq=False)
class Attention:
    queries: Floats
    keys: Floats
    values: Floats
    scores: Floats
    """A row for each query, and a column for each key."""
    masked: Floats
    """The scores, with −∞ for each key that its query may not use."""
    weights: Floats
    output: Floats
    """Each query's context vector."""
