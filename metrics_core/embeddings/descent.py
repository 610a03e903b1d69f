"""word2vec's update (Mikolov and others, 2013), forward pass and backward pass."""

import math

import numpy as np

from metrics_core.support.arrays import Floats, Ints
from metrics_core.support.kernels import INDEX, Kernel


def _descend(
    w: Floats,
    w_out: Floats,
    inputs: Ints,
    outputs: Ints,
    softmax: bool,
    rate: float,
    hidden: Floats,
    scores: Floats,
    errors: Floats,
    gradient: Floats,
) -> float:
    """One step of gradient descent for each example in turn; returns their total loss.

    outputs[e] is the true word and then its negatives. With `softmax`, every word is scored instead.
    The last four arrays are working space, and are left holding the last example's working.
    """
    loss, unlogged, size, zero = 0.0, 1.0, w.shape[1], np.float32(0)
    for e in range(len(inputs)):
        # Forward: h is the mean of the input words' rows of W, and each score is h · a row of W′.
        count = 0
        for d in range(size):
            hidden[d] = gradient[d] = zero
        for word in inputs[e]:
            if word >= 0:
                count += 1
                for d in range(size):
                    hidden[d] += w[word, d]
        share = np.float32(1 / count)
        for d in range(size):
            hidden[d] *= share
        for k in range(len(scores)):
            row, score = k if softmax else outputs[e, k] & INDEX, zero
            for d in range(size):
                score += hidden[d] * w_out[row, d]
            scores[k] = score

        # The loss, and its gradient with respect to each score: the prediction minus the label.
        true_word = outputs[e, 0]
        if softmax:
            top, total = scores[0], 0.0
            for score in scores:
                top = max(top, score)
            for k in range(len(scores)):
                errors[k] = math.exp(scores[k] - top)
                total += errors[k]
            for k in range(len(scores)):
                errors[k] = errors[k] / total - (k == true_word)
            loss += top + math.log(total) - scores[true_word]
        else:
            likelihood = 1.0
            for k in range(len(scores)):
                sigmoid = 1 / (1 + np.float64(np.exp(-max(scores[k], np.float32(-80)))))
                is_noise = k > 0 and outputs[e, k] != true_word  # Drawing the true word by chance teaches nothing.
                errors[k] = sigmoid - 1 if k == 0 else sigmoid * is_noise
                likelihood *= sigmoid if k == 0 else 1 - sigmoid * is_noise
            unlogged *= max(likelihood, 1e-200)
            if unlogged < 1e-100:  # One logarithm serves many examples, taken before their product underflows.
                loss, unlogged = loss - math.log(unlogged), 1.0

        # Backward: ∂L/∂h = Σ error · row of W′, and ∂L/∂(row of W′) = error · h. Then a step against each.
        for k in range(len(scores)):
            row, error = k if softmax else outputs[e, k] & INDEX, errors[k]
            for d in range(size):
                gradient[d] += error * w_out[row, d]
        for k in range(len(scores)):
            row, step = k if softmax else outputs[e, k] & INDEX, np.float32(rate) * errors[k]
            for d in range(size):
                w_out[row, d] -= step * hidden[d]
        step = np.float32(rate) * share
        for word in inputs[e]:
            if word >= 0:
                for d in range(size):
                    w[word, d] -= step * gradient[d]
    return loss - math.log(unlogged)


descend = Kernel(_descend, fastmath=True)
