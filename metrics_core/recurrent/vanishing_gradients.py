"""The gradient's way back through time, and clipping it."""

import math
from collections.abc import Iterator

import numpy as np

from metrics_core.recurrent.layer import Layer
from metrics_core.recurrent.rnn import State
from metrics_core.support.arrays import Floats

TINY = 1e-300


def way_back(layer: Layer, states: list[State]) -> Iterator[float]:
    """log₁₀ of the norm of ∂(last state)/∂(the state k steps earlier), for k = 1, 2, …

    The product is rescaled at every step and its logarithm kept apart, so that nothing overflows.
    """
    product = np.eye(2 * layer.size)
    log_norm = 0.0
    for t in reversed(range(1, len(states))):
        J = jacobian(layer, states[t - 1], states[t])
        product = product @ J
        stretch = max(norm(product), TINY)
        log_norm = log_norm + math.log10(stretch)
        product = product / stretch
        yield log_norm


def clipping_factor(norm: float, tau: float) -> float:
    """What shortens a gradient of this norm to τ at most, keeping its direction."""
    if norm <= tau:
        return 1
    return tau / norm


def jacobian(layer: Layer, before: State, after: State) -> Floats:
    """∂after/∂before, with h and c side by side. Row j is the gradient of the new state's jth number."""
    dh, dc = np.hsplit(np.eye(2 * layer.size), 2)
    _, gradient = layer.step_back(State(dh, dc), before, after)
    return np.hstack([gradient.h, gradient.c])


def norm(matrix: Floats) -> float:
    """The most that it can stretch a vector."""
    return float(np.linalg.norm(matrix, 2))
