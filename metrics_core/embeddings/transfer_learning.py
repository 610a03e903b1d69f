"""A tiny sentiment classifier: the mean of a sentence's word vectors, then logistic regression."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from metrics_core.embeddings.vectors import WordVectors
from metrics_core.scoring.tokens import tokenize
from metrics_core.support.activations import sigmoid
from metrics_core.support.arrays import Flags, Floats
from metrics_core.support.messages import InputError, excerpt
from metrics_core.text.numbering import Tokens

STEPS, RATE, DECAY = 300, 2.0, 0.002


def chance_positive(x: Floats, theta: Floats, b: float) -> Floats:
    """P(+), where x is the mean of a sentence's word vectors. It may be many sentences, one to a row."""
    score = x @ theta + b
    return sigmoid(score)


def fit(x: Floats, labels: Flags) -> tuple[Floats, float]:
    """Gradient descent on θ and b alone. The word vectors stay as they came, which is the transfer."""
    theta, b = np.zeros(x.shape[1]), 0.0
    for _ in range(STEPS):
        errors = chance_positive(x, theta, b) - labels
        gradient = errors @ x / len(x) + DECAY * theta
        theta = theta - RATE * gradient
        b = b - RATE * float(errors.mean())
    return theta, b


def is_right(chance: float, is_positive: bool) -> bool:
    """A chance of 0.5, give or take the computer's rounding, counts as +."""
    says_positive = round(chance, 9) >= 0.5
    return says_positive == is_positive


@dataclass(frozen=True)
class Labelled:
    tokens: Tokens
    is_positive: bool


class Classifier:
    def __init__(self, table: WordVectors, examples: Sequence[Labelled]) -> None:
        if len({example.is_positive for example in examples}) < 2:
            raise InputError("one_class")
        self.table = table
        x = np.array([self.mean_vector(example.tokens) for example in examples])
        self.theta, self.b = fit(x, np.array([example.is_positive for example in examples]))

    def known(self, tokens: Tokens) -> list[str]:
        return [token for token in tokens if self.table.find(token) is not None]

    def mean_vector(self, tokens: Tokens) -> Floats:
        known = [self.table.unit(token) for token in self.known(tokens)]
        return np.mean(known, axis=0) if known else np.zeros(self.table.vectors.shape[1])

    def chance_positive(self, tokens: Tokens) -> float:
        return float(chance_positive(self.mean_vector(tokens), self.theta, self.b))

    def is_right(self, example: Labelled) -> bool:
        return is_right(self.chance_positive(example.tokens), example.is_positive)


def read_labelled(lines: Sequence[str]) -> list[Labelled]:
    """Each line starts with + or −."""
    for line in lines:
        if line.strip()[0] not in "+-−–" or not tokenize(line):
            raise InputError("unlabelled_line", text=excerpt(line))
    if not lines:
        raise InputError("no_words")
    return [Labelled(tokenize(line), line.strip()[0] == "+") for line in lines]
