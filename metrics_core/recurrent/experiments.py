"""Small networks to look at: one that reads a sentence, the gradient's way back, and a test of memory."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from metrics_core.recurrent.layer import Layer
from metrics_core.recurrent.rnn import State
from metrics_core.recurrent.training import Adam, cross_entropy
from metrics_core.recurrent.vanishing_gradients import way_back
from metrics_core.support.activations import softmax
from metrics_core.support.arrays import Floats
from metrics_core.support.progress import Progress
from metrics_core.support.rules import Between, Whole

LENGTH, SCALE, FORGET_BIAS = Whole(2, 200), Between(0.1, 10), Between(-5, 8)
DISTANCE = Whole(1, 150)
FLOW_SIZE, MEMORY_SIZE, RATE = 24, 16, 0.02
CLASSES, NOISE_TOKENS, BATCH, TRAINING_STEPS, STEPS_A_REPORT = 4, 4, 32, 200, 10


@dataclass(frozen=True, eq=False)
class Reading:
    layer: Layer
    xs: Floats
    states: list[State]


def read_sentence(kind: str, tokens: Sequence[str], size: int, seed: int) -> Reading:
    """Untrained. A word's vector depends on its spelling alone, so editing one word leaves the others' as they are."""
    vectors = [np.random.default_rng([seed, zlib.crc32(token.encode())]).uniform(-1, 1, size) for token in tokens]
    drawn = Layer.random(kind, size, size, np.random.default_rng(seed))
    layer, xs = Layer(kind, drawn.wx.round(2), drawn.wh.round(2), drawn.b), np.round(vectors, 2)[:, None]
    return Reading(layer, xs, layer.forward(xs))


def one_unit_gradients(kind: str, hs: Sequence[float], w: float, forget_bias: float) -> list[float]:
    """A gradient of 1 at the last of these states, and what is left of it at each earlier one, going back.

    The RNN's unit has the recurrent weight w. The LSTM's gates have only a bias, so all goes by its cell state.
    """
    one, nothing = np.ones((1, 1)), np.zeros((1, 1))
    if kind == "rnn":
        layer, gradient = Layer(kind, one, w * one, np.zeros(1)), State(one, nothing)
        states = [State(h * one, nothing) for h in hs]
    else:
        layer = Layer(kind, np.zeros((1, 4)), np.zeros((1, 4)), np.array([forget_bias, 0.0, 0, 0]))
        gradient, states = State(nothing, one), layer.forward(np.zeros((len(hs) - 1, 1, 1)))
    sizes = [1.0]
    for t in reversed(range(1, len(states))):
        _, gradient = layer.step_back(gradient, states[t - 1], states[t])
        sizes.append((gradient.h if kind == "rnn" else gradient.c).item())
    return sizes


def gradient_flow(kind: str, length: int, scale: float, forget_bias: float, seed: int) -> list[float]:
    """`way_back` through an untrained network that has read `length` random inputs."""
    draw = np.random.default_rng(seed)
    layer = Layer.random(
        kind, 4, FLOW_SIZE, draw, SCALE.check("scale", scale), FORGET_BIAS.check("forget_bias", forget_bias)
    )
    states = layer.forward(draw.normal(0, 0.3, (LENGTH.check("length", length), 1, 4)))
    return list(way_back(layer, states))


def remember_first(kind: str, distance: int, seed: int, progress: Progress | None = None) -> list[float]:
    """Trains a network to name the first token after `distance` tokens of noise. Returns its accuracy as it goes."""
    draw, tokens = np.random.default_rng(seed), np.eye(CLASSES + NOISE_TOKENS)
    layer = Layer.random(kind, len(tokens), MEMORY_SIZE, draw, scale=0.7, forget_bias=6)
    if kind == "lstm":  # The input gate starts nearly shut, so that noise does not flood the cell.
        layer.b[MEMORY_SIZE : 2 * MEMORY_SIZE] = -4
    readout = draw.normal(0, MEMORY_SIZE**-0.5, (MEMORY_SIZE, CLASSES))
    optimiser, right = Adam([*layer.weights, readout], RATE, clip=1), []
    for step in range(TRAINING_STEPS):
        first = draw.integers(CLASSES, size=BATCH)
        noise = CLASSES + draw.integers(NOISE_TOKENS, size=(DISTANCE.check("distance", distance), BATCH))
        xs = tokens[np.vstack([first, noise])]
        states = layer.forward(xs)
        scores = states[-1].h @ readout
        right.append((scores.argmax(axis=1) == first).mean())  # Every batch is new, so this is held-out accuracy.
        errors = cross_entropy(softmax(scores), first)[1]
        gradients = layer.backward(xs, states, State(errors @ readout.T, np.zeros_like(states[-1].c)))[0]
        optimiser.rate = RATE * (1 - step / TRAINING_STEPS)
        optimiser.step([*gradients, states[-1].h.T @ errors])
        if progress:
            progress((step + 1) / TRAINING_STEPS)
    return [float(mean) for mean in np.reshape(right, (-1, STEPS_A_REPORT)).mean(axis=1)]
