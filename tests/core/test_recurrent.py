import json
import math

import numpy as np
import pytest

import metrics_core as mc
from metrics_core.recurrent.experiments import gradient_flow, remember_first
from metrics_core.recurrent.layer import Layer
from metrics_core.recurrent.rnn import State
from metrics_core.recurrent.translation import Seq2seq
from metrics_core.recurrent.translation_training import loss_and_gradients, train_translator
from metrics_core.recurrent.translator import Translator, held_out_bleu
from metrics_core.recurrent.vanishing_gradients import way_back
from metrics_core.tools.pretrained.transformer import has_transformers
from metrics_ui import shipped
from metrics_ui.paths import asset
from tests.support import agrees, missing, published_cases

SOURCE, TARGET = np.array([[0, 1], [2, 1], [1, 0]]), np.array([[3, 3], [0, 1], [1, 1], [2, 2]])


def small_network():
    network = Seq2seq.random(list("abc"), list("wxyz"), 0, (2, 3))
    return Seq2seq.of(network.source_words, network.target_words, [w.astype(float) for w in network.weights], [])


def assert_slopes(loss, arrays, gradients):
    for array, gradient in zip(arrays, gradients, strict=True):
        for place in np.ndindex(array.shape):
            array[place] += 1e-6
            above = loss()
            array[place] -= 2e-6
            assert gradient[place] == pytest.approx((above - loss()) / 2e-6, abs=1e-6)
            array[place] += 1e-6


def test_published_cells():
    for case in published_cases("rnn", "lstm").values():
        draw = np.random.RandomState(1)
        v = {name: draw.randn(*shape) for name, shape in case["inputs"]["randn_draw_order"].items()}
        if case["topic"] == "rnn":
            layer = Layer("rnn", v["Wax"].T, v["Waa"].T, v["ba"][:, 0])
        else:
            w = np.vstack([v[f"W{gate}"] for gate in "fioc"]).T
            layer = Layer("lstm", w[5:], w[:5], np.vstack([v[f"b{gate}"] for gate in "fioc"])[:, 0])
        state = layer.forward(v["xt"].T[None], State(v["a_prev"].T, v.get("c_prev", v["a_prev"]).T))[-1]
        for name, published in case["published"].items():
            assert all(map(agrees, state.h[:3, 4] if name.startswith("a") else state.c[:3, 2], published))


@pytest.mark.parametrize("kind", ["rnn", "lstm", "gru"])
def test_a_layers_gradients_by_finite_differences(kind):
    draw = np.random.default_rng(0)
    layer, xs, weights = Layer.random(kind, 2, 3, draw), draw.normal(size=(4, 2, 2)), draw.normal(size=(4, 2, 3))
    gradients, dxs, _ = layer.backward(xs, layer.forward(xs), State(np.zeros((2, 3)), np.zeros((2, 3))), weights)
    assert_slopes(
        lambda: (np.array([s.h for s in layer.forward(xs)[1:]]) * weights).sum(),
        [*layer.weights, xs],
        [*gradients, dxs],
    )


def test_the_translators_gradients_by_finite_differences():
    network = small_network()
    assert_slopes(
        lambda: loss_and_gradients(network, SOURCE, TARGET)[0],
        network.weights,
        loss_and_gradients(network, SOURCE, TARGET)[1],
    )


def test_gradients_against_pytorch():
    if not has_transformers():
        missing("the models extra is not installed")
    import torch

    def run(kind, weights, xs, state=None):
        wx, wh, b = weights
        # PyTorch's gates are input, forget, candidate, output; ours are forget, input, output, candidate.
        order = np.arange(12).reshape(4, 3)[[1, 0, 3, 2]].ravel() if kind is torch.nn.LSTM else np.arange(3)
        named = {
            "weight_ih_l0": wx.T[order],
            "weight_hh_l0": wh.T[order],
            "bias_ih_l0": b[order],
            "bias_hh_l0": torch.zeros_like(b),
        }
        return torch.func.functional_call(kind(2, 3).double(), named, (xs, state))

    network = small_network()
    w = [torch.tensor(array, requires_grad=True) for array in network.weights]
    hs = run(torch.nn.LSTM, w[5:8], w[4][TARGET[:-1]], run(torch.nn.LSTM, w[1:4], w[0][SOURCE])[1])[0]
    loss = torch.nn.functional.cross_entropy((hs @ w[8] + w[9]).reshape(-1, 3), torch.tensor(TARGET[1:].ravel()))
    ours, gradients = loss_and_gradients(network, SOURCE, TARGET)
    assert ours == pytest.approx(loss.item())
    assert all(map(np.allclose, gradients, (g.numpy() for g in torch.autograd.grad(loss, w))))

    layer, xs = Layer.random("rnn", 2, 3, np.random.default_rng(0)), network.weights[0][SOURCE]
    w = [torch.tensor(array, requires_grad=True) for array in layer.weights]
    theirs = torch.autograd.grad(run(torch.nn.RNN, w, torch.tensor(xs))[1].sum(), w)
    assert all(
        map(
            np.allclose,
            layer.backward(xs, layer.forward(xs), State(np.ones((2, 3)), np.zeros((2, 3))))[0],
            (g.numpy() for g in theirs),
        )
    )


def test_vanishing_surviving_and_exploding_are_all_reachable_and_never_nan():
    assert gradient_flow("rnn", 50, 0.7, 1, 1)[-1] < -4 < -1 < gradient_flow("lstm", 50, 0.7, 3, 1)[-1]
    assert gradient_flow("rnn", 50, 4, 1, 1)[-1] > 2
    assert all(
        math.isfinite(log)
        for kind in ("rnn", "lstm")
        for scale in (0.1, 10)
        for log in gradient_flow(kind, 200, scale, 8, 1)
    )


def test_the_lstm_remembers_where_the_rnn_cannot():
    outcomes = [(remember_first("rnn", 100, seed)[-1], remember_first("lstm", 100, seed)[-1]) for seed in range(10)]
    assert sum(rnn < 0.6 and lstm > 0.95 for rnn, lstm in outcomes) >= 9, outcomes


def test_the_translator_generalises_and_its_figures_are_as_measured():
    network, training, held_out = shipped.translator(), shipped.pairs("training"), shipped.pairs("held-out")
    bleu_by_width = json.loads(asset("translator/held-out-bleu.json"))
    assert not {english for _, english in held_out} & {english for _, english in training}
    assert held_out_bleu(network, held_out, [1, 2]) == pytest.approx(bleu_by_width[:2])
    assert min(bleu_by_width) >= 0.9
    model = Translator(network, "학생을 고양이가 따라간다")
    assert model.text(mc.beam_search(model).best.tokens) == "the cat follows the student"
    assert train_translator(training, epochs=1).losses[0] == pytest.approx(network.losses[0], rel=0.01)
    with pytest.raises(mc.InputError, match=r"“토끼가”.*고양이가"):
        Translator(network, "토끼가 본다")


@pytest.mark.parametrize("kind", ["rnn", "lstm"])
def test_the_way_back_by_finite_differences(kind):
    draw = np.random.default_rng(0)
    layer, xs = Layer.random(kind, 2, 3, draw), draw.normal(size=(6, 1, 2))

    def last_state(first):
        state = layer.forward(xs, State(first[None, :3], first[None, 3:]))[-1]
        return np.append(state.h, state.c if kind == "lstm" else np.zeros(3))

    slopes = [(last_state(nudge) - last_state(-nudge)) / 2e-6 for nudge in 1e-6 * np.eye(6)]
    *_, log_norm = way_back(layer, layer.forward(xs))
    assert 10**log_norm == pytest.approx(np.linalg.svd(slopes)[1][0], rel=1e-5)
