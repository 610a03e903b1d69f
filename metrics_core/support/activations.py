"""The two functions that turn a network's scores into probabilities."""

import numpy as np

from metrics_core.support.arrays import Floats


def sigmoid(x: Floats) -> Floats:
    return 0.5 * (1 + np.tanh(x / 2))  # Equal to 1 / (1 + e^−x), and it cannot overflow.


def softmax(scores: Floats) -> Floats:
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return raised / raised.sum(axis=-1, keepdims=True)
