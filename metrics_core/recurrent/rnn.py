"""The RNN and LSTM cells. Arrays have a row for each sequence in the batch.

Both start from z = x·Wx + h·Wh + b. `forward` turns z into the new state; `backward` turns the gradient of
that state into the gradient of z, and of the cell state before.
"""

from dataclasses import dataclass

import numpy as np

from metrics_core.support.activations import sigmoid
from metrics_core.support.arrays import Floats


@dataclass(frozen=True, eq=False)
class State:
    h: Floats
    c: Floats
    """An RNN has no cell state, and leaves it at 0."""
    gates: tuple[Floats, ...] = ()
    """An LSTM's forget, input and output gates, and its candidate."""


class Rnn:
    blocks = 1

    def forward(self, z: Floats, before: State) -> State:
        return State(np.tanh(z), before.c)

    def backward(self, dh: Floats, dc: Floats, before: State, after: State) -> tuple[Floats, Floats]:
        return dh * (1 - after.h**2), np.zeros_like(dc)


class Lstm:
    blocks = 4

    def forward(self, z: Floats, before: State) -> State:
        size = before.c.shape[1]
        opened, candidate = sigmoid(z[:, : 3 * size]), np.tanh(z[:, 3 * size :])
        forget, write, read = opened[:, :size], opened[:, size : 2 * size], opened[:, 2 * size :]
        c = forget * before.c + write * candidate
        return State(read * np.tanh(c), c, (forget, write, read, candidate))

    def backward(self, dh: Floats, dc: Floats, before: State, after: State) -> tuple[Floats, Floats]:
        forget, write, read, candidate = after.gates
        squashed = np.tanh(after.c)
        dc = dc + dh * read * (1 - squashed**2)
        dz = (
            dc * before.c * forget * (1 - forget),
            dc * candidate * write * (1 - write),
            dh * squashed * read * (1 - read),
            dc * write * (1 - candidate**2),
        )
        return np.concatenate(dz, axis=1), dc * forget  # Only the forget gate stands in the cell state's way back.


CELLS: dict[str, Rnn | Lstm] = {"rnn": Rnn(), "lstm": Lstm()}
