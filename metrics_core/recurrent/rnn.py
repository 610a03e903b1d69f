"""The RNN and LSTM cells, each with its backward pass. Arrays have a row for each sequence in the batch."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from metrics_core.support.activations import sigmoid
from metrics_core.support.arrays import Floats


def rnn_cell(x: Floats, before: State, Wx: Floats, Wh: Floats, b: Floats) -> State:
    from_word = x @ Wx + b
    from_past = before.h @ Wh
    h = np.tanh(from_word + from_past)
    return State(h, before.c)


def lstm_cell(x: Floats, before: State, Wx: Floats, Wh: Floats, b: Floats) -> State:
    """Each gate has weights of its own: a quarter of the columns of Wx, Wh and b."""
    z = x @ Wx + b + before.h @ Wh
    z_f, z_i, z_o, z_g = quarters(z)
    f = sigmoid(z_f)  # The forget gate.
    i = sigmoid(z_i)  # The input gate.
    o = sigmoid(z_o)  # The output gate.
    g = np.tanh(z_g)  # The candidate.
    c = f * before.c + i * g
    h = o * np.tanh(c)
    return State(h, c, gates=(f, i, o, g))


def rnn_backward(gradient: State, before: State, after: State) -> tuple[Floats, Floats]:
    """From the gradient of the new state, those of z = x·Wx + h·Wh + b and of the cell state before."""
    dz = gradient.h * (1 - after.h**2)
    return dz, np.zeros_like(gradient.c)


def lstm_backward(gradient: State, before: State, after: State) -> tuple[Floats, Floats]:
    f, i, o, g = after.gates
    tanh_c = np.tanh(after.c)
    dc = gradient.c + gradient.h * o * (1 - tanh_c**2)
    dz_f = dc * before.c * f * (1 - f)
    dz_i = dc * g * i * (1 - i)
    dz_o = gradient.h * tanh_c * o * (1 - o)
    dz_g = dc * i * (1 - g**2)
    dz = np.concatenate([dz_f, dz_i, dz_o, dz_g], axis=1)
    dc_before = dc * f  # Only f stands in its way back.
    return dz, dc_before


def quarters(z: Floats) -> list[Floats]:
    size = z.shape[1] // 4
    return [z[:, start : start + size] for start in range(0, 4 * size, size)]


@dataclass(frozen=True, eq=False)
class State:
    h: Floats
    c: Floats
    """An RNN has no cell state, and leaves it at 0."""
    gates: tuple[Floats, ...] = ()
    """An LSTM's f, i, o and g."""


@dataclass(frozen=True)
class Cell:
    forward: Callable[[Floats, State, Floats, Floats, Floats], State]
    backward: Callable[[State, State, State], tuple[Floats, Floats]]
    blocks: int
    """How many sets of weights it has."""


CELLS = {"rnn": Cell(rnn_cell, rnn_backward, blocks=1), "lstm": Cell(lstm_cell, lstm_backward, blocks=4)}
