"""The GRU, typed exercises, and the unit that remembers "not"."""

import numpy as np
import pytest

import metrics_core as mc
from metrics_core.recurrent.layer import Layer
from metrics_core.recurrent.negation import read_negation
from metrics_core.recurrent.rnn import State
from metrics_core.recurrent.typed_weights import read_exercise
from metrics_core.tools.pretrained.transformer import has_transformers
from tests.support import agrees, missing, published_cases


def test_the_gru_against_pytorch_where_their_definitions_agree():
    """PyTorch applies the reset gate after Whn and the paper before it, which is the same if Whn is diagonal."""
    if not has_transformers():
        missing("the models extra is not installed")
    import torch

    draw = np.random.default_rng(0)
    layer, xs = Layer.random("gru", 2, 3, draw), draw.normal(size=(5, 2, 2))
    layer.wh[:, 6:], layer.b[:] = np.diag(draw.normal(size=3)), draw.normal(size=9)
    wx, wh, b, x = tensors = [torch.tensor(array, requires_grad=True) for array in (*layer.weights, xs)]
    named = {"weight_ih_l0": wx.T, "weight_hh_l0": wh.T, "bias_ih_l0": b, "bias_hh_l0": torch.zeros_like(b)}
    hs, last = torch.func.functional_call(torch.nn.GRU(2, 3).double(), named, (x,))
    states = layer.forward(xs)
    assert np.allclose([state.h for state in states[1:]], hs.detach())

    gradients, dxs, _ = layer.backward(xs, states, State(np.ones((2, 3)), np.zeros((2, 3))))
    theirs = [gradient.numpy() for gradient in torch.autograd.grad(last.sum(), tensors)]
    for dwh in (gradients[1], theirs[1]):
        dwh[:, 6:] *= np.eye(3)
    assert all(map(np.allclose, [*gradients, dxs], theirs))


def test_the_gru_resets_before_its_weights():
    # r = (1, 0) and z = 0, so h = tanh((0.5, 0) · Whn) = (0, tanh 0.5). Reset afterwards, it would be (tanh 0.25, 0).
    zeros = " ".join(f"{name} = 0 0" for name in ("Wxr", "Wxz", "Wxn")) + " Whr = 0 0; 0 0 Whz = 0 0; 0 0"
    text = f"x = 0 h0 = 0.5 0.25 {zeros} br = 50 -50 bz = -50 -50 Whn = 0 1; 1 0"
    assert read_exercise(text)["gru"].states[-1].h[0] == pytest.approx([0, 0.462117], abs=1e-6)


def test_published_exercises_can_be_typed():
    for case in published_cases("rnn", "lstm").values():
        draw = np.random.RandomState(1)
        drawn = {name: draw.randn(*shape) for name, shape in case["inputs"]["randn_draw_order"].items()}
        for column in range(3):
            given = {name: array for name, array in drawn.items() if name[0] in "Wb" and "y" not in name}
            vectors = {"x": "xt", "a0": "a_prev", "c0": "c_prev"}
            given |= {name: drawn[theirs][:, column] for name, theirs in vectors.items() if theirs in drawn}
            text = "\n".join(f"{name} = {array.tolist()}" for name, array in given.items())
            state = read_exercise(text, columns=True)[case["topic"]].states[-1]
            for name, published in case["published"].items():
                assert agrees(state.h[0, 4] if name.startswith("a") else state.c[0, 2], published[column])


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("x = 1 2  Wx = 0.5 -1; 0 0.25  Wh = 1 0; 0 1", True),
        ("x = 1 2  Wx = 0.5 0; -1 0.25  Wh = 1 0; 0 1", False),
        ("x=[1,2], W_xh=[[1/2,−1],[0,.25]], W_{hh}=[[1,0],[0,1]], b=[0;0]", True),
        ("X = (1, 2)\r\nh₀ = 0 0\r\nW =\r\n1 0 0.5 -1\r\n0 1 0 0.25\r\n", True),
    ],
)
def test_an_exercise_however_it_is_written(text, columns):
    # tanh(0.5 − 2) and tanh(0.5).
    assert read_exercise(text, columns)["rnn"].states[-1].h[0] == pytest.approx([-0.905148, 0.462117], abs=1e-6)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "x is missing"),
        ("x = 1", "Wx is missing"),
        ("x = 1 Wx = 1", "Wh is missing"),
        ("x = 1 bf = 1", "Whf is missing"),
        ("1 2", "no name before it"),
        ("x = 1 Uf = 1", "“Uf” is not one of"),
        ("x = 1 x = 2", "given twice"),
        ("x = 1 W = 1; 1 Wx = 1", "given twice"),
        ("x = 1 2; 3", "equally many"),
        ("x =", "no numbers"),
        ("x = one", "one"),
        ("x = 1e999", "1,?000"),
        ("x = " + "1;" * 41, "up to 40 rows"),
        ("x = 1 Wx = " + "1 " * 9, "up to 8 numbers"),
        ("x = 1 2 Wx = 1 Wh = 1", "Wx is 1 × 1 .* must be 2 × 1"),
        ("x = 1 Wx = 1 Wh = 1 b = 1 2", "b is 1 × 2"),
    ],
)
def test_a_faulty_exercise_is_refused_with_its_cause(text, cause):
    with pytest.raises(mc.InputError, match=cause):
        read_exercise(text)


@pytest.mark.parametrize(
    ("sentence", "flags"),
    [
        ("it is not very good but it isn’t bad", "001110011"),
        ("못 간다 하지만 안 운다", "11011"),
        ("never " + "so " * 39, "1" * 40),
        ("so " * 40, "0" * 40),
    ],
)
def test_the_trained_unit_remembers_a_negation_until_but(sentence, flags):
    states = read_negation(mc.tokenize(sentence)).states[1:]
    assert "".join(str(int(state.h.item() > 0.5)) for state in states) == flags


def test_a_comma_in_brackets_is_no_decimal_comma():
    assert read_exercise("x = [[0,1],[0,2]] Wx = 1; 1 Wh = 0")["rnn"].xs[:, 0].tolist() == [[0, 1], [0, 2]]
