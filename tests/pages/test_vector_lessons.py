"""The numbers and the drawings of the lessons on word vectors."""

import math
import re
from itertools import combinations

import numpy as np
import pytest

from metrics_core.embeddings.vectors import flattened_along
from metrics_core.embeddings.word2vec_corpus import Corpus
from metrics_core.embeddings.word2vec_sketch import sketch
from metrics_ui.i18n import LANGUAGES
from metrics_ui.scenes.kit.plane import HALF_LINE, Plane
from metrics_ui.scenes.kit.story import Step
from tests.pages.driver import alerts, captions, scenes, visit

BAKERY = "we bake fresh bread\nwe bake sweet pies\nthey sell fresh bread"


def test_the_sketch_follows_the_textbooks_rule_from_one_update_to_the_next():
    updates = sketch(Corpus.of(BAKERY.split("\n")), window=2, seed=1).updates
    w, w_out = updates[0].before.w.astype(float), updates[0].before.w_out.astype(float)
    assert len(updates) == 20
    for update in updates:
        [word], rows = update.inputs, w_out.copy()
        h = w[word].copy()
        for scored, label in [(update.target, 1), *((other, 0) for other in update.outputs if other != update.target)]:
            error = 1 / (1 + math.exp(-h @ rows[scored])) - label
            w_out[scored] -= 0.5 * error * h
            w[word] -= 0.5 * error * rows[scored]
        assert update.hidden == pytest.approx(h, abs=1e-5)
        assert np.allclose([update.after.w, update.after.w_out], [w, w_out], atol=1e-5)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_words_with_the_same_neighbours_end_up_pointing_the_same_way(lang):
    [cosine] = re.findall(r"(?:cosine has come to|코사인 유사도는) (\d+\.\d+)", captions(visit("word2vec", lang=lang)))
    assert float(cosine) > 0.9


def test_a_word2vec_step_keeps_its_number_in_links():
    # 12 centres and their total come first, then CBOW's nine steps.
    scene = scenes(visit("word2vec", corpus=BAKERY))[0]
    told = {step: scene["captions"][scene["anchors"][step]] for step in ("1", "13", "14", "23")}
    assert "“we” at the centre" in told["1"] and "30 pairs" in told["13"]
    assert "predict “bake” from “we, fresh, bread”" in told["14"] and "predict “fresh” from “we”" in told["23"]


def test_no_vector_of_an_update_is_cut_short():
    picture = scenes(visit("word2vec", source="built-in"))[0]["picture"]
    vectors = re.findall(r'<span class="vector">(.*?)</span></td>', picture)
    assert {vector.count("<span") for vector in vectors} == {2, 16}


def test_the_cosine_is_drawn_as_its_angle():
    # (1, 1, 0) and (1, 0, 1) are edges of a regular tetrahedron.
    app = visit("embeddings", table="p 1 1 0\nq 1 0 1", a="p", b="q")
    assert "60°, whose cosine is 0.5" in captions(app)
    arrows = re.findall(
        r'd="M([\d.]+) ([\d.]+)L([\d.]+) ([\d.]+)"></path><path class="head"', scenes(app)[0]["picture"]
    )
    a, b = (math.atan2(y1 - y0, x1 - x0) for x0, y0, x1, y1 in np.array(arrows, float))
    assert math.degrees(abs(a - b)) == pytest.approx(60, abs=0.2)


def test_the_plane_of_an_analogy_keeps_its_distances():
    a, b, c = inputs = np.random.default_rng(0).normal(size=(3, 16))
    points = np.vstack([inputs, a - b + c])
    flat = flattened_along(c - b, inputs, points)
    for i, j in combinations(range(4), 2):
        assert math.dist(flat[i], flat[j]) == pytest.approx(math.dist(points[i], points[j]))


def test_neighbours_need_no_valid_analogy():
    app = visit("analogies", start="kng", word="queen")
    assert "kng" in alerts(app) and len(app.error) == 1
    assert "vectors.nearest('queen')" in app.code[-1].value


@pytest.mark.parametrize("seed", range(20))
def test_labels_keep_clear_of_arrows_and_of_each_other(seed):
    points = np.random.default_rng(seed).normal(size=(5, 2))
    plane, arrows = Plane(points, ""), [(points[0], points[1]), (points[2], points[3])]
    dots = [plane.dot(word) for word in ("king", "woman", "여왕", "princess", "t")]
    plane.send(Step(0, ""), dots, points, arrows)
    on_arrows = np.vstack([np.linspace(plane.place(start), plane.place(end), 200) for start, end in arrows])
    labels = []
    for dot in dots:
        at = {name: float(value) for name, value in re.findall(r"(\w+)=([^,]+)", dot.node.attributes["data_moves"])}
        labels.append((np.array([at["x"] + at["dx"], at["y"] + at["dy"]]), np.array([dot.half_width, HALF_LINE])))
    assert not any((abs(on_arrows - centre) < reach).all(axis=1).any() for centre, reach in labels)
    assert not any(
        (abs(a - b) < reach_a + reach_b - 0.2).all() for (a, reach_a), (b, reach_b) in combinations(labels, 2)
    )
