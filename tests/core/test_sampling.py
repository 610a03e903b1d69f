import json
import math

import numpy as np
import pytest

import metrics_core as mc
from metrics_core.language_models.sampling import draw
from metrics_core.language_models.typed_distribution import read_logits, read_probabilities
from tests.support import shared_file


def test_published_distributions():
    cases = json.loads(shared_file("cases/next-lessons.json").read_text(encoding="utf-8"))
    cases = [case for case in cases if case["topic"] == "sampling"]
    assert cases
    for case in cases:
        settings, expected = dict(case["input"]), case["expected"]
        logits = settings.pop("logits", None) or np.log(settings.pop("probs"))
        found = mc.sampling_distribution(logits, **settings).probabilities
        if "kept" in expected:
            assert np.flatnonzero(found).tolist() == expected["kept"]
        else:
            assert found == pytest.approx(expected["probs"], abs=case["tolerance"])


def test_it_equals_the_warpers_of_transformers():
    torch, peer = pytest.importorskip("torch"), pytest.importorskip("transformers.generation.logits_process")
    random = np.random.default_rng(0)
    for case in range(400):
        logits = random.normal(0, 3, random.integers(1, 40)).round(0 if case % 2 else 9)  # Half of them have ties.
        T, k, p = float(random.uniform(0.1, 4)), int(random.integers(1, 45)), float(random.uniform(0, 1))
        scores = torch.tensor(logits)[None]
        ours = mc.sampling_distribution(scores[0], T, k, p)
        for warper in (peer.TemperatureLogitsWarper(T), peer.TopKLogitsWarper(k)):
            scores = warper(None, scores)
        assert ours.after_top_k == pytest.approx(scores.softmax(-1)[0].numpy(), abs=1e-12)
        theirs = peer.TopPLogitsWarper(p)(None, scores).softmax(-1)[0].numpy()
        in_order = np.sort if case % 2 else np.asarray  # Which of two equals top-p keeps is not defined.
        assert in_order(ours.probabilities) == pytest.approx(in_order(theirs), abs=1e-12)


def test_extreme_logits_and_settings_still_give_a_distribution():
    assert mc.sampling_distribution([1000, 999, -math.inf], 1e-6).probabilities.tolist() == [1, 0, 0]
    assert mc.sampling_distribution([0, -40], top_p=1).probabilities[1] == pytest.approx(math.exp(-40), rel=1e-9, abs=0)
    assert mc.sampling_distribution([1, 2], top_p=0).probabilities.tolist() == [0, 1]


def test_a_draw_falls_on_the_token_whose_stretch_holds_it():
    assert draw(np.array([0, 0.5, 0, 0.25, 0.25]), np.array([0, 0.49, 0.5, 0.75, 0.999])).tolist() == [1, 1, 3, 4, 4]
    _, drawn = mc.sampling_distribution(np.log([0.1, 0.3, 0.6]), top_k=2).draws(30_000, seed=1)
    assert np.bincount(drawn) / 30_000 == pytest.approx([0, 1 / 3, 2 / 3], abs=0.01) and drawn.all()


@pytest.mark.parametrize("typed", ["a 0.75, b 0.25", "a: 3/4\r\nb: 25%\r\n", '{"a": 0.75, "b":0.25}', "a=.75 b=.25"])
def test_a_distribution_is_read_as_people_type_it(typed):
    assert read_probabilities(typed) == {"a": 0.75, "b": 0.25}


def test_tokens_may_be_numbers_or_missing():
    assert read_logits("7 1.5, 42 −1") == {"7": 1.5, "42": -1}
    assert read_probabilities("0,75 0,25") == {"A": 0.75, "B": 0.25}
    assert read_logits("e 1") == {"e": 1} and read_logits("1e2") == {"A": 100}


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda: mc.sampling_distribution([]), "no_possible_token"),
        (lambda: mc.sampling_distribution([-math.inf]), "no_possible_token"),
        (lambda: mc.sampling_distribution([1.0, math.nan]), "not_in_range"),
        (lambda: mc.sampling_distribution([1, math.inf]), "not_in_range"),
        (lambda: mc.sampling_distribution([[1, 2]]), "not_in_range"),
        (lambda: mc.sampling_distribution("12"), "string_for_list"),
        (lambda: mc.sampling_distribution([1], temperature=0), "not_in_range"),
        (lambda: mc.sampling_distribution([1], top_k=0.5), "not_a_whole_number"),
        (lambda: mc.sampling_distribution([1], top_p=90), "not_in_range"),
        (lambda: read_probabilities("a 0.5, b 0.3"), "not_a_distribution"),
        (lambda: read_logits("a 0,5, b 1"), "token_without_number"),
        (lambda: read_logits("a 1, a 2"), "token_listed_twice"),
    ],
)
def test_bad_input_is_refused_by_name(call, code):
    with pytest.raises(mc.InputError) as refusal:
        call()
    assert refusal.value.code == code and str(refusal.value)


def test_homework_charges_a_dropped_token_once():
    answers = {"kept": "B, a", "kept_mass": "0.8", "rescaled": "5/8"}
    checked = mc.check_answers("top-p", "0.9", ["a 0.5, b 0.3, c 0.15, d 0.05"], answers)
    assert [found.verdict for found in checked.values()] == ["wrong", "follows", "follows"]
    assert checked["kept"].causes == ["crossing_token_dropped"]
