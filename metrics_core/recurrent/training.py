"""What training needs beside the network: a loss, clipping and an optimiser."""

import math
from collections.abc import Sequence

import numpy as np

from metrics_core.recurrent.vanishing_gradients import clipping_factor
from metrics_core.support.arrays import Floats, Ints


def cross_entropy(probabilities: Floats, targets: Ints) -> tuple[float, Floats]:
    """The mean of −ln P(target) over the rows, and its gradient for the scores: the prediction minus the label."""
    labels = np.eye(probabilities.shape[1])[targets]
    of_targets = (probabilities * labels).sum(axis=1)
    loss = -np.log(np.maximum(of_targets, 1e-30)).mean()
    return float(loss), (probabilities - labels) / len(targets)


class Adam:
    """Kingma and Ba (2015), after clipping. It changes the weights in place."""

    def __init__(self, weights: Sequence[Floats], rate: float, clip: float = 5) -> None:
        self.weights, self.rate, self.clip, self.steps = weights, rate, clip, 0
        self._moments = [(np.zeros_like(w), np.zeros_like(w)) for w in weights]

    def step(self, gradients: Sequence[Floats]) -> None:
        self.steps += 1
        factor = clipping_factor(math.sqrt(sum(float(np.vdot(g, g)) for g in gradients)), self.clip)
        rate = self.rate * math.sqrt(1 - 0.999**self.steps) / (1 - 0.9**self.steps)
        for w, gradient, (mean, square) in zip(self.weights, gradients, self._moments, strict=True):
            clipped = gradient * factor
            mean += 0.1 * (clipped - mean)
            square += 0.001 * (clipped * clipped - square)
            w -= rate * mean / (np.sqrt(square) + 1e-8)
