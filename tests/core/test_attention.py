"""Attention against published values, PyTorch, transformers and finite differences."""

import json
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import metrics_core as mc
from metrics_core.attending import comparison, translation
from metrics_core.attending.attention import attend, dot_backward, scaled_dot
from metrics_core.attending.self_attention import head
from metrics_core.recurrent.translation import Seq2seq
from metrics_core.support.matrices import read_matrix
from metrics_core.tools.pretrained import heads, transformer
from metrics_ui import shipped
from metrics_ui.paths import asset
from scripts import make_attention, make_self_attention
from tests.support import fetched, shared_file


def random(*shapes):
    draw = np.random.default_rng(0)
    return [draw.normal(size=shape) for shape in shapes]


def published(kind):
    cases = json.loads(shared_file("cases/next-lessons.json").read_text(encoding="utf-8"))
    [case] = [case for case in cases if case["topic"] == "attention" and case["input"]["kind"] == kind]
    return case["input"], {
        name: pytest.approx(np.array(v), abs=case["tolerance"]) for name, v in case["expected"].items()
    }


def assert_gradients(loss, weights, gradients):
    """Along a random direction in each array."""
    for w, gradient, direction in zip(weights, gradients, random(*(w.shape for w in weights)), strict=True):
        w += 1e-6 * direction
        above = loss()
        w -= 2e-6 * direction
        below = loss()
        w += 1e-6 * direction
        assert (gradient * direction).sum() == pytest.approx((above - below) / 2e-6, rel=1e-5, abs=1e-8)


def test_raschkas_worked_examples():
    given, expected = published("dot")
    result = mc.attention(given["Q"], given["K"], given["V"], score="dot")
    assert result.weights[1] == expected["weights_row_1"] and result.output == expected["output"]
    given, expected = published("scaled_dot")
    assert (
        head(np.array(given["X"]), np.array([given[f"W_{name}"] for name in "qkv"]), True).weights
        == expected["weights"]
    )


def test_d2ls_identical_keys_average_the_values():
    given, expected = published("additive")
    outputs = [
        mc.attention([0.3, -2], given["K"][:n], given["V"][:n], "additive").output[0] for n in given["valid_lens"]
    ]
    assert np.array(outputs) == expected["output"]


@pytest.mark.parametrize("causal", [False, True])
@pytest.mark.parametrize(("queries", "keys"), [(1, 1), (4, 4), (2, 5), (5, 2)])
def test_the_dot_scores_equal_pytorchs(queries, keys, causal):
    torch = pytest.importorskip("torch")
    arrays = random((queries, 3), (keys, 3), (keys, 6))
    for score, scale in (("dot", 1.0), ("scaled-dot", None)):
        peer = torch.nn.functional.scaled_dot_product_attention(
            *map(torch.tensor, arrays), is_causal=causal, scale=scale
        )
        assert mc.attention(*arrays, score, causal).output == pytest.approx(peer.numpy())


def test_the_additive_score_by_hand():
    # tanh(1 + 0) + tanh(0 + 0) = 0.76159, and tanh(1 + 1) + tanh(0 − 2) = 0.
    assert mc.attention([1, 0], [[0, 0], [1, -2]], [[1], [0]], "additive").scores[0] == pytest.approx(
        [0.76159, 0], abs=1e-5
    )
    # q·Wq = (2, −1). The keys add (0, 1) and (0, 2): 3 tanh 2 − tanh 0, and 3 tanh 2 − tanh 1.
    result = mc.attention([1, 1], [[1], [2]], [[1], [0]], "additive", Wq=[[1, 0], [1, -1]], Wk=[[0, 1]], u=[3, -1])
    assert result.scores[0] == pytest.approx([2.89208, 2.13049], abs=1e-5)


@settings(max_examples=40, derandomize=True)
@given(st.lists(st.tuples(*[st.floats(-1000, 1000)] * 2), min_size=1, max_size=5), st.sampled_from(["dot", "additive"]))
def test_a_row_is_a_distribution_over_the_past_however_large_the_scores(rows, score):
    result = mc.attention(rows, rows, rows, score, causal=True)
    assert result.weights.sum(axis=1) == pytest.approx(1) and not np.triu(result.weights, 1).any()
    assert (np.abs(result.output) <= np.abs(rows).max() + 1e-9).all()


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (([[1, 2]], [[1]], [[1]]), "query_and_key_sizes"),
        (([[1]], [[1], [2]], [[1]]), "a_value_for_each_key"),
        (([[1]], [[1], [2, 3]], [[1]]), "not_rows_of_numbers"),
        (([], [[1]], [[1]]), "not_rows_of_numbers"),
        (("cat", [[1]], [[1]]), "not_rows_of_numbers"),
        (([[np.nan]], [[1]], [[1]]), "not_ordinary_numbers"),
        (([[1]], [[1]], [[1]], "cosine"), "not_an_option"),
        (([[1]], [[1]], [[1]], "dot", "yes"), "not_a_flag"),
        ((np.ones((9000, 1)),) * 3, "attention_too_large"),
    ],
)
def test_bad_arguments_are_refused_by_name(arguments, code):
    with pytest.raises(mc.InputError) as refusal:
        mc.attention(*arguments)
    assert refusal.value.code == code and str(refusal.value)


@pytest.mark.parametrize("text", ["0 1; -2 0.5", "[[0,1],[-2,0.5]]", "(0, 1), (−2, 1/2)", "a: 0 1\r\nb = -2 0,5\n"])
def test_a_matrix_is_read_however_it_is_written(text):
    assert read_matrix("K", text, 2, 2)[1].tolist() == [[0, 1], [-2, 0.5]]


def test_attentions_gradients_against_finite_differences():
    *arrays, direction = random((2, 4, 3), (2, 4, 3), (2, 4, 5), (2, 4, 5))
    gradients = dot_backward(direction, attend(*arrays, scaled_dot, True), 3**-0.5)
    assert_gradients(lambda: (attend(*arrays, scaled_dot, True).output * direction).sum(), arrays, gradients)


def test_the_translators_gradients_and_that_it_decodes_as_it_trains():
    words = list("abc"), [*"xy", "</s>", "<s>"]
    shapes = [w.shape for w in translation.with_attention(Seq2seq.random(*words, 0, (3, 4))).weights]
    network = Seq2seq.of(*words, random(*shapes), [])
    source, target = np.array([[0, 1], [2, 2], [1, 0]]), np.array([[3, 3], [0, 1], [1, 1], [2, 2]])
    loss, gradients = translation.loss_and_gradients(network, source, target)
    assert_gradients(lambda: translation.loss_and_gradients(network, source, target)[0], network.weights, gradients)
    encoded, logs = translation.encode(network, source), []
    state = encoded[-1]
    for read, wanted in pairwise(target):
        state, p, _ = translation.attentive_step(network, read, state, translation.memory_of(encoded))
        logs.append(np.log(p[[0, 1], wanted]))
    assert -np.mean(logs) == pytest.approx(loss)


def test_the_chart_is_of_the_shipped_translators_on_sentences_that_they_never_saw():
    training, held_out = (shipped.pairs(part, "errands") for part in ("training", "held-out"))
    assert make_attention.corpus() == {"training": training, "held-out": held_out}
    assert (len(training), len(held_out)) == (2400, 300) and not dict(training).keys() & dict(held_out).keys()
    stored = json.loads(asset("attention/held-out-bleu.json"))
    for name, network in shipped.compared_translators().items():
        assert dict(comparison.bleu_by_length(network, held_out)) == pytest.approx(dict(stored[name]))
    plain, attentive = dict(stored["plain"]), dict(stored["attentive"])
    assert (plain[3], round(plain[12], 2)) == (1, 0.64) and min(attentive.values()) > 0.99


def test_a_little_training_already_favours_attention():
    networks = comparison.train_both(shipped.pairs("training", "errands"), seed=2, epochs=3)
    assert networks["attentive"].losses[-1] < networks["plain"].losses[-1] / 2


@pytest.mark.parametrize("lang", ["en", "ko"])
def test_the_toy_transformer_gets_every_verb_from_who_and_when(lang):
    model, sentences = shipped.toy_transformer(lang), make_self_attention.sentences(lang)
    verbs = {verb for forms in make_self_attention.GRAMMARS[lang][2].values() for verb in forms}
    assert len(sentences) == 72
    for *words, verb, _ in sentences:
        ranked = model.read(" ".join(words)).likeliest(len(model.vocabulary))
        assert next(word for word, _ in ranked if word in verbs) == verb


def test_the_toys_heads_equal_pytorchs_and_its_gradients_finite_differences():
    torch = pytest.importorskip("torch")
    model = shipped.toy_transformer("en")
    working = model.read("today the old cat next door").working
    peer = torch.nn.MultiheadAttention(6, 3, bias=False, dtype=torch.float64).requires_grad_(False)
    peer.in_proj_weight[:] = torch.tensor(model.heads.transpose(1, 0, 3, 2).reshape(18, 6))
    peer.out_proj.weight[:] = torch.tensor(model.Wo.T)
    X, later = torch.tensor(working.X), torch.ones(6, 6).triu(1).bool()
    output, weights = peer(X, X, X, attn_mask=later, average_attn_weights=False)
    assert np.array([one.weights for one in working.heads]) == pytest.approx(weights.numpy())
    assert pytest.approx((X + output).numpy()) == working.H

    own = {name: w.copy() for name, w in make_self_attention.weights_of(model).items()}
    batch = replace(model, **own), np.array([[0, 1, 2], [5, 4, 4]]), np.array([[1, 2, 3], [4, 4, 0]])
    gradients = make_self_attention.loss_and_gradients(*batch)[1]
    assert_gradients(lambda: make_self_attention.loss_and_gradients(*batch)[0], list(own.values()), gradients)


def test_a_real_models_first_layer_is_our_attention_on_its_q_k_and_v():
    torch = pytest.importorskip("torch")
    weights = transformer.load(fetched("distilbert/distilgpt2"))
    found = heads.heads_of(weights, "The dog next door")
    assert found.tokens == ["The", "␣dog", "␣next", "␣door"] and found.weights.shape == (6, 12, 4, 4)
    body, ids = weights.network.transformer, torch.tensor(weights.tokenizer("The dog next door").input_ids)
    qkv = body.h[0].attn.c_attn(body.h[0].ln_1(body.wte(ids) + body.wpe.weight[:4])).reshape(4, 3, 12, 64)
    for at, own in enumerate(qkv.permute(2, 1, 0, 3).numpy()):
        assert mc.attention(*own, causal=True).weights == pytest.approx(found.weights[0, at], abs=1e-5)
    after = transformer.TransformerModel(weights, "The").chain(" dog next door")
    assert found.factors == pytest.approx([float(factor.probability) for factor in after.factors], rel=1e-3)
    with pytest.raises(mc.InputError, match="21 tokens"):
        heads.heads_of(weights, "a " * 21)


def test_typed_homework_is_marked_as_by_hand():
    # Scores 1 and 0, so the weights are e/(e + 1) = 0.731 and 0.269, and c = 7.31 + 5.38.
    asked = ("attention", "1 0", ["K = 1 0; 0 1", "V = 10; 20"])
    checked = mc.check_answers(*asked, {"weight1": "0.731", "context1": "12.7"}, score="dot")
    assert {found.verdict for found in checked.values()} == {"right"}
    assert "plain_average" in mc.check_answers(*asked, {"context1": "15"}, score="dot")["context1"].causes
    # As W·x, z₁ = 0.5 + 0.2 + 0.4 = 1.1, whose tanh is 0.800. As x·W, it is 0.5 + 0.6 + 0.4 = 1.5, and 0.905.
    asked = ("rnn-step", "x = 1 2  h0 = 1 0", ["Wx = 0.5 0.1; 0.3 0.2", "Wh = 0.4 0; 0 1"])
    assert mc.check_answers(*asked, {"h1": "0.800"})["h1"].verdict == "right"
    assert "matrix_transposed" in mc.check_answers(*asked, {"h1": "0.905"})["h1"].causes
    assert mc.check_answers(*asked, {"h1": "0.905"}, columns=False)["h1"].verdict == "right"
