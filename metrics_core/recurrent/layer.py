"""A cell unrolled through time, and backpropagation through time."""

from dataclasses import dataclass

import numpy as np

from metrics_core.recurrent.rnn import CELLS, State
from metrics_core.support.arrays import Floats


@dataclass(frozen=True, eq=False)
class Layer:
    kind: str
    wx: Floats
    wh: Floats
    b: Floats

    @classmethod
    def random(
        cls, kind: str, inputs: int, size: int, draw: np.random.Generator, scale: float = 1, forget_bias: float = 1
    ) -> "Layer":
        width = len(CELLS[kind].gates) * size
        b = np.zeros(width)
        b[:size] = forget_bias if kind == "lstm" else 0
        return cls(
            kind, draw.normal(0, inputs**-0.5, (inputs, width)), scale * draw.normal(0, size**-0.5, (size, width)), b
        )

    @property
    def weights(self) -> list[Floats]:
        return [self.wx, self.wh, self.b]

    @property
    def size(self) -> int:
        return len(self.wh)

    def zeros(self, batch: int) -> State:
        """The state before anything has been read."""
        nothing = np.zeros((batch, self.size), self.wh.dtype)
        return State(nothing, nothing)

    def forward(self, xs: Floats, start: State | None = None) -> list[State]:
        """xs is [time, batch, input]. Returns the starting state and the one after each step."""
        cell = CELLS[self.kind].forward
        Wx, Wh, b = self.weights
        state = start or self.zeros(xs.shape[1])
        states = [state]
        for x in xs:
            state = cell(x, state, Wx, Wh, b)
            states.append(state)
        return states

    def step_back(self, gradient: State, before: State, after: State) -> tuple[Floats, State]:
        """Multiplies by one step's Jacobian. Returns the gradients of z and of the state before."""
        return CELLS[self.kind].backward(gradient, before, after, self.wh)

    def backward(
        self, xs: Floats, states: list[State], last: State, outputs: Floats | None = None
    ) -> tuple[list[Floats], Floats, State]:
        """From the gradients of the last state and of each h, to those of the weights, xs and the first state."""
        gradient, dzs = last, np.empty((*xs.shape[:2], len(self.b)), self.b.dtype)
        for time in reversed(range(len(xs))):
            if outputs is not None:
                gradient = State(gradient.h + outputs[time], gradient.c)
            dzs[time], gradient = self.step_back(gradient, states[time], states[time + 1])
        dz, earlier = _rows(dzs), np.concatenate([state.h for state in states[:-1]])
        dwh = earlier.T @ dz
        if self.kind == "gru":  # Its candidate reads h through the reset gate.
            resets = np.concatenate([state.gates[0] for state in states[1:]])
            dwh[:, -self.size :] = (resets * earlier).T @ dz[:, -self.size :]
        return [_rows(xs).T @ dz, dwh, dz.sum(axis=0)], (dz @ self.wx.T).reshape(xs.shape), gradient


def _rows(by_time: Floats) -> Floats:
    return by_time.reshape(-1, by_time.shape[-1])
