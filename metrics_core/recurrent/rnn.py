"""The RNN, LSTM and GRU cells, each with its backward pass. Arrays have a row for each sequence in the batch."""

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
    z_f, z_i, z_o, z_g = blocks(z, 4)
    f = sigmoid(z_f)  # The forget gate.
    i = sigmoid(z_i)  # The input gate.
    o = sigmoid(z_o)  # The output gate.
    g = np.tanh(z_g)  # The candidate.
    c = f * before.c + i * g
    h = o * np.tanh(c)
    return State(h, c, gates=(f, i, o, g))


def gru_cell(x: Floats, before: State, Wx: Floats, Wh: Floats, b: Floats) -> State:
    """As in Cho et al. (2014). PyTorch applies r after multiplying by Whn, not before."""
    x_r, x_z, x_n = blocks(x @ Wx + b, 3)
    Whr, Whz, Whn = blocks(Wh, 3)
    r = sigmoid(x_r + before.h @ Whr)  # Reset.
    z = sigmoid(x_z + before.h @ Whz)  # Update.
    n = np.tanh(x_n + (r * before.h) @ Whn)
    h = z * before.h + (1 - z) * n
    return State(h, before.c, gates=(r, z, n))


def rnn_backward(gradient: State, before: State, after: State, Wh: Floats) -> tuple[Floats, State]:
    """From the gradient of the new state, those of z = x·Wx + h·Wh + b and of the state before."""
    slope = 1 - after.h**2  # That of tanh.
    dz = gradient.h * slope
    dh_before = dz @ Wh.T
    return dz, State(dh_before, np.zeros_like(dz))


def lstm_backward(gradient: State, before: State, after: State, Wh: Floats) -> tuple[Floats, State]:
    f, i, o, g = after.gates
    tanh_c = np.tanh(after.c)
    dc = gradient.c + gradient.h * o * (1 - tanh_c**2)
    dz_f = dc * before.c * f * (1 - f)
    dz_i = dc * g * i * (1 - i)
    dz_o = gradient.h * tanh_c * o * (1 - o)
    dz_g = dc * i * (1 - g**2)
    dz = np.concatenate([dz_f, dz_i, dz_o, dz_g], axis=1)
    dc_before = dc * f  # Only f stands in its way back.
    return dz, State(dz @ Wh.T, dc_before)


def gru_backward(gradient: State, before: State, after: State, Wh: Floats) -> tuple[Floats, State]:
    r, z, n = after.gates
    Whr, Whz, Whn = blocks(Wh, 3)
    d_n = gradient.h * (1 - z) * (1 - n**2)
    d_z = gradient.h * (before.h - n) * z * (1 - z)
    d_recalled = d_n @ Whn.T  # That of r * before.h.
    d_r = d_recalled * before.h * r * (1 - r)
    dh_before = gradient.h * z + d_recalled * r + d_r @ Whr.T + d_z @ Whz.T
    return np.concatenate([d_r, d_z, d_n], axis=1), State(dh_before, np.zeros_like(dh_before))


def blocks(columns: Floats, count: int) -> list[Floats]:
    """The columns in equal parts, one for each gate."""
    size = columns.shape[1] // count
    return [columns[:, start : start + size] for start in range(0, count * size, size)]


@dataclass(frozen=True, eq=False)
class State:
    h: Floats
    c: Floats
    """Only an LSTM has a cell state. The others leave it at 0."""
    gates: tuple[Floats, ...] = ()
    """An LSTM's f, i, o and g, or a GRU's r, z and n."""


@dataclass(frozen=True)
class Cell:
    forward: Callable[[Floats, State, Floats, Floats, Floats], State]
    backward: Callable[[State, State, State, Floats], tuple[Floats, State]]
    gates: tuple[str, ...]
    """The letter of each set of weights, in the order of their columns."""


CELLS = {
    "rnn": Cell(rnn_cell, rnn_backward, ("",)),
    "lstm": Cell(lstm_cell, lstm_backward, ("f", "i", "o", "g")),
    "gru": Cell(gru_cell, gru_backward, ("r", "z", "n")),
}
