"""One LSTM unit, trained to say after each word whether a "not" is in force. A "but" ends it."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from metrics_core.recurrent.experiments import Reading
from metrics_core.recurrent.layer import Layer
from metrics_core.recurrent.training import Adam

KINDS = OTHER, NOT, BUT = range(3)
NEGATIONS, CONTRASTS = {"not", "never", "cannot", "안", "못"}, {"but", "하지만", "그러나", "그런데"}
LENGTH, BATCH, TRAINING_STEPS, RATE = 12, 32, 120, 0.2


def kind_of(token: str) -> int:
    """All that the unit is shown of a word."""
    if token in NEGATIONS or token.endswith("n't"):
        return NOT
    return BUT if token in CONTRASTS else OTHER


@cache
def trained_unit() -> Layer:
    """It is given the right h, never the gates. Wh stays 0, so whatever it remembers must be in its cell state."""
    draw = np.random.default_rng(0)
    layer = Layer("lstm", np.zeros((len(KINDS), 4)), np.zeros((1, 4)), np.zeros(4))
    optimiser = Adam([layer.wx], RATE)
    for _ in range(TRAINING_STEPS):
        kinds = draw.choice(KINDS, (LENGTH, BATCH), p=[0.76, 0.12, 0.12])
        in_force = np.zeros(kinds.shape)
        for t, kind in enumerate(kinds):
            in_force[t] = np.where(kind == OTHER, in_force[t - 1], kind == NOT)
        xs = np.eye(len(KINDS))[kinds]
        states = layer.forward(xs)
        errors = np.array([state.h for state in states[1:]]) - in_force[..., None]
        (dwx, _, _), _, _ = layer.backward(xs, states, layer.zeros(BATCH), errors / errors.size)
        optimiser.step([dwx])
    return layer


def read_negation(tokens: Sequence[str]) -> Reading:
    layer, xs = trained_unit(), np.eye(len(KINDS))[[kind_of(token) for token in tokens]][:, None]
    return Reading(layer, xs, layer.forward(xs))
