"""A tiny sentiment classifier: the mean of a sentence's word vectors, then logistic regression."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from metrics_core.embeddings.vectors import WordVectors
from metrics_core.metrics.tokens import tokenize
from metrics_core.support.arrays import Floats
from metrics_core.support.messages import InputError, excerpt
from metrics_core.text.numbering import Tokens

STEPS, RATE, DECAY = 300, 2.0, 0.002


@dataclass(frozen=True)
class Labelled:
    tokens: Tokens
    is_positive: bool


def read_labelled(lines: Sequence[str]) -> list[Labelled]:
    """Each line starts with + or −."""
    for line in lines:
        if line.strip()[0] not in "+-−–" or not tokenize(line):
            raise InputError("unlabelled_line", text=excerpt(line))
    if not lines:
        raise InputError("no_words")
    return [Labelled(tokenize(line), line.strip()[0] == "+") for line in lines]


def one_hot(words: Sequence[str]) -> WordVectors:
    vocabulary = list(dict.fromkeys(words))
    return WordVectors(vocabulary, np.eye(len(vocabulary)))


def sigmoid(x: Floats) -> Floats:
    return 0.5 * (1 + np.tanh(x / 2))  # Equal to 1 / (1 + e^−x), and it cannot overflow.


class Classifier:
    def __init__(self, table: WordVectors, examples: Sequence[Labelled]) -> None:
        if len({example.is_positive for example in examples}) < 2:
            raise InputError("one_class")
        self.table = table
        x = np.array([self.features(example.tokens) for example in examples])
        labels = np.array([example.is_positive for example in examples])
        self.weights, self.bias = np.zeros(x.shape[1]), 0.0
        for _ in range(STEPS):
            errors = sigmoid(x @ self.weights + self.bias) - labels
            self.weights -= RATE * (errors @ x / len(x) + DECAY * self.weights)
            self.bias -= RATE * float(errors.mean())

    def known(self, tokens: Tokens) -> list[str]:
        return [token for token in tokens if self.table.find(token) is not None]

    def features(self, tokens: Tokens) -> Floats:
        known = [self.table.unit(token) for token in self.known(tokens)]
        return np.mean(known, axis=0) if known else np.zeros(self.table.vectors.shape[1])

    def chance_positive(self, tokens: Tokens) -> float:
        return float(sigmoid(self.features(tokens) @ self.weights + self.bias))

    def is_right(self, example: Labelled) -> bool:
        return (round(self.chance_positive(example.tokens), 9) >= 0.5) == example.is_positive
