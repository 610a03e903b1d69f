"""Drafts of exercises on an RNN's step and on attention."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from metrics_core.support.arrays import Floats
from metrics_core.support.matrices import written
from metrics_core.tools.homework.questions import Record
from metrics_core.tools.homework.recipes.phrasebook import Phrasebook

TENTHS = [tenths / 10 for tenths in range(-6, 10) if tenths]


def _drawn(draw: random.Random, entries: Sequence[float], rows: int, columns: int) -> Floats:
    return np.array([draw.choices(entries, k=columns) for _ in range(rows)], dtype=float)


@dataclass(frozen=True)
class RnnRecipe:
    inputs: int
    size: int
    mistakes: tuple[str, ...] = ("no_past", "no_bias", "no_activation", "sigmoid_for_tanh")

    def draft(self, draw: random.Random, book: Phrasebook, preset: str) -> Record:
        while True:
            x, before = _drawn(draw, (-1, 1, 2), 1, self.inputs), _drawn(draw, TENTHS, 1, self.size)
            Wx, Wh = _drawn(draw, TENTHS, self.size, self.inputs), _drawn(draw, TENTHS, self.size, self.size)
            b = _drawn(draw, TENTHS, 1, self.size)
            # Nearer to 0 tanh changes nothing, and further out it hides a slip.
            if (np.abs(x @ Wx.T + before @ Wh.T + b - 0.9) < 0.5).all():
                weights = tuple(f"{name} = {written(W)}" for name, W in (("Wx", Wx), ("Wh", Wh), ("b", b)))
                return Record(
                    topic="rnn-step", candidate=f"x = {written(x)}, h0 = {written(before)}", references=weights
                )


@dataclass(frozen=True)
class AttentionRecipe:
    keys: int
    size: int
    value_size: int
    score: str
    mistakes: tuple[str, ...]
    position: int | None = None

    def draft(self, draw: random.Random, book: Phrasebook, preset: str) -> Record:
        while True:
            query, K = _drawn(draw, (-1, 1, 2), 1, self.size), _drawn(draw, (-1, 0, 1, 1, 2), self.keys, self.size)
            dots = K @ query[0]
            # Different scores, and none so far ahead that the others' weights vanish.
            if len(set(dots)) == self.keys and dots.min() >= 0 and dots.max() <= 4 and K.any(axis=1).all():
                V = np.transpose([draw.sample(range(1, 10), self.keys) for _ in range(self.value_size)])
                settings = {"score": self.score} | ({"position": self.position} if self.position else {})
                given = f"K = {written(K)}", f"V = {written(V)}"
                return Record(topic="attention", candidate=written(query), references=given, settings=settings)
