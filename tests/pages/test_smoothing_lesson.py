"""What the smoothing lesson works out, against hand calculations."""

import itertools
import re
from fractions import Fraction
from urllib.parse import parse_qsl

import pytest

import metrics_core as mc
from metrics_ui.i18n import speaking
from metrics_ui.scenes.smoothing import smoothing_scene
from tests.pages.driver import captions, scenes, visit

YORK = ["we love new york", "we love new york bread", "new york bakes bread"]


def scene_of(sentence="we love bread", at=2, order=2, **settings):
    return smoothing_scene(mc.NgramModel(YORK, order, **settings), YORK, sentence, at)


def slots(scene, anchor, *names):
    values = scene.steps[scene.anchors[anchor]].workings[-1].values
    return [values[name] for name in names or ["probability"]]


def test_each_method_is_worked_for_an_unseen_pair():
    # "love" is followed twice, by one word. "bread" is 2 of 16 tokens and ends 2 of 10 different pairs. V = 8.
    scene = scene_of()
    assert slots(scene, "add-k:result") == ["0.1"]
    assert slots(scene, "estimate1", "weight", "count", "context_count", "part") == ["0.33", "2", "16", "0.04125"]
    assert slots(scene, "interpolation:result") == ["0.0425"]
    assert slots(scene, "stupid-backoff:result") == ["0.05"]
    assert slots(scene, "kneser-ney:weight", "followers", "weight") == ["1", "0.375"]
    assert slots(scene, "continuation", "continuations", "pairs") == ["2", "10"]
    assert slots(scene, "kneser-ney:result") == ["0.071484"]  # 0.375 × (1.25 + 0.75 × 7/8) / 10
    plain = scene_of(uniform_base=False)
    assert slots(plain, "absolute-discounting:result") + slots(plain, "kneser-ney:result") == ["0.046875", "0.075"]
    assert "“york” occurs 3 times, but comes after just 1 different token" in " ".join(scene.captions)


def test_the_unigrams_weight_is_worked_from_its_counts():
    scene = scene_of()
    [working] = scene.steps[scene.anchors["kneser-ney:result"] - 1].workings
    shown = {"count": "2", "d": "0.75", "context_count": "10", "followers": "7", "p": "1/8", "probability": "0.19062"}
    assert working.values == shown and "cont" in re.findall("<mtext>([^<]+)", working.formula.html.html)


def test_predict_asks_for_a_backed_off_score_before_it_is_on_show():
    scene = scene_of()
    found, added = scene.steps[scene.anchors["stupid-backoff:result"] - 1 :][:2]
    assert (found.question, found.answer) == ("What score does “bread” get?", "0.05")
    assert added.answer == "1.33"  # 1 for "new", and 0.4 × 13/16 for the rest.


@pytest.mark.parametrize(
    "settings", [{}, {"preset": "nltk"}, {"padding": "start", "vocabulary": "words", "k": 0}, {"min_count": 9}]
)
def test_the_numbers_on_show_make_the_models_answer(settings):
    for order, at in itertools.product((2, 4), (0, 2, 3)):
        with speaking("ko" if at else "en"):
            scene = scene_of("we love cake york", at, order, **settings)
        for step in scene.steps:
            for values in (working.values for working in step.workings if "p" in working.values):
                count, d, total, p, result = (
                    Fraction(values[name]) for name in ("count", "d", "context_count", "p", "probability")
                )
                weight = float(values["weight"]) if "weight" in values else d * int(values["followers"]) / total
                assert max(count - d, 0) / total + weight * p == pytest.approx(result, rel=0.01)
        assert "nan" not in scene.html and not re.search(r"=inf|size=-[^0]", scene.html)


def test_the_n_gram_lesson_links_here_with_its_corpus_sentence_and_settings():
    app = visit("language-model", test="they bake cake", method="kneser-ney", discount="0.5", order="3")
    [link] = [found.proto for found in app.get("page_link") if "discount" in found.proto.query_string]
    there = visit("smoothing", **dict(parse_qsl(link.query_string)))
    assert "“cake” is not in the model’s vocabulary" in captions(there) and "d = 0.5" in captions(there)
    assert "pies" in scenes(there)[0]["picture"] and not there.warning
