"""word2vec (Mikolov and others, 2013): the forward pass, the two losses and the update.

An example has input words and a target. Skip-gram's one input is the centre word, and its target a word near it;
CBOW's inputs are the words around the centre, and its target the centre. A word is its row in the tables.
Python runs these functions as they stand on a small corpus, and numba compiles them for a large one.
"""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np

from metrics_core.support.arrays import Floats, Ints


def forward(net: Network, inputs: Ints, outputs: Ints) -> None:
    """h is the mean of the inputs' rows of W, and an output's score u is h · its row of W′."""
    clear(net.h)
    share = np.float32(1 / len(inputs))
    for word in inputs:
        add_row(net.h, share, net.W, word)
    for j in range(len(outputs)):
        net.u[j] = dot(net.h, net.W_out, outputs[j])


def softmax_loss(u: Floats, target: int, errors: Floats) -> float:
    """−ln P(target), where every word has been scored. A score's error, ∂L/∂u, is its prediction minus its label."""
    top = largest(u)  # Taken off, so exp cannot overflow.
    total = 0.0
    for j in range(len(u)):
        total += math.exp(u[j] - top)
    for j in range(len(u)):
        prediction = math.exp(u[j] - top) / total
        label = 1 if j == target else 0
        errors[j] = prediction - label
    return math.log(total) - (u[target] - top)


def negative_sampling_loss(u: Floats, outputs: Ints, errors: Floats) -> float:
    """−ln σ(u) for the target, which is the first output, and −ln(1 − σ(u)) for each noise word after it."""
    prediction = sigmoid(u[0])
    errors[0] = prediction - 1
    likelihood = prediction
    for k in range(1, len(u)):
        prediction = sigmoid(u[k])
        if outputs[k] == outputs[0]:
            prediction = 0.0  # The target is no noise.
        errors[k] = prediction - 0
        likelihood *= 1 - prediction
    return -math.log(max(likelihood, 1e-200))


def update(net: Network, inputs: Ints, outputs: Ints, rate: float) -> None:
    """∂L/∂h is Σ error × row of W′, and ∂L/∂(row of W′) is error × h. Each row takes a step against its gradient."""
    clear(net.dh)
    for j in range(len(outputs)):
        add_row(net.dh, net.errors[j], net.W_out, outputs[j])
    for j in range(len(outputs)):
        step = -rate * net.errors[j]
        move_row(net.W_out, outputs[j], step, net.h)
    share = np.float32(1 / len(inputs))
    for word in inputs:
        move_row(net.W, word, -rate * share, net.dh)


def learn(net: Network, examples: Examples, rate: float) -> float:
    """One update for each example in turn. Returns their total loss."""
    loss = 0.0
    for e in range(len(examples.targets)):
        inputs = examples.inputs[examples.starts[e] : examples.starts[e + 1]]
        first = e * len(net.u) if examples.sampled else 0
        outputs = examples.outputs[first : first + len(net.u)]
        forward(net, inputs, outputs)
        if examples.sampled:
            loss += negative_sampling_loss(net.u, outputs, net.errors)
        else:
            loss += softmax_loss(net.u, examples.targets[e], net.errors)
        update(net, inputs, outputs, rate)
    return loss


class Network(NamedTuple):
    """The two tables, and the working of the latest example."""

    W: Floats
    W_out: Floats
    h: Floats
    u: Floats
    errors: Floats
    dh: Floats
    """∂L/∂h."""


class Examples(NamedTuple):
    inputs: Ints
    starts: Ints
    """The inputs of example e are those from starts[e] up to starts[e + 1]."""
    targets: Ints
    outputs: Ints
    """The words to score. If `sampled`, each example's target and noise words in turn; if not, every word, once."""
    sampled: bool


# The arithmetic of vectors, in place and in single precision: a new array for each step would triple the time.


def clear(vector: Floats) -> None:
    for d in range(len(vector)):
        vector[d] = 0


def largest(vector: Floats) -> float:
    top = vector[0]
    for d in range(len(vector)):
        top = max(top, vector[d])
    return top


def dot(vector: Floats, table: Floats, row: int) -> float:
    """vector · table[row]"""
    total = vector[0] - vector[0]  # 0, in the vector's own precision.
    for d in range(len(vector)):
        total += vector[d] * table[row, d]
    return total


def add_row(vector: Floats, factor: float | np.float32, table: Floats, row: int) -> None:
    """vector += factor × table[row]"""
    for d in range(len(vector)):
        vector[d] += factor * table[row, d]


def move_row(table: Floats, row: int, factor: float | np.float32, vector: Floats) -> None:
    """table[row] += factor × vector"""
    for d in range(len(vector)):
        table[row, d] += factor * vector[d]


def sigmoid(score: float) -> float:
    """Of one number. Below −80, e^−score would overflow single precision."""
    bounded: Any = max(score, np.float32(-80))
    return 1 / (1 + float(math.exp(-bounded)))
