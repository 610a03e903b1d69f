"""What the n-gram and decoding lessons say and work out, against hand calculations."""

import itertools

import pytest

import metrics_core as mc
from metrics_core.language_models.smoothing import SMOOTHINGS
from metrics_ui.scenes.decoding import search_scene
from metrics_ui.scenes.language_model import language_model_scene
from tests.pages.driver import alerts, captions, field, run, scenes, visit

BAKERY = ["we bake bread", "we bake pies", "they sell bread"]


def scene_of(sentence, *arguments, **settings):
    model = mc.NgramModel(BAKERY, *arguments, **settings)
    return language_model_scene(model, BAKERY, model.chain(sentence))


def slots(scene, anchor):
    return dict(scene.steps[scene.anchors[anchor]].workings[-1].values)


def test_each_smoothing_works_its_own_formula():
    # "they bake" was never seen, "they" once and "bake" 2 times of 12, after 1 of the 9 distinct pairs' words.
    added, mixed, backed_off, absolute, discounted = (
        slots(scene_of("they bake", 2, method), "factor2") for method in SMOOTHINGS[1:]
    )
    assert list(map(backed_off.get, ("dropped", "count", "context_count", "probability"))) == [
        "1",
        "2",
        "12",
        "0.066667",
    ]
    assert absolute["p"] == "0.15885"  # (1.25 + 0.75 × 7/8) / 12
    assert added == {"count": "0", "context_count": "1", "k": "1", "V": "8", "probability": "0.11111"}
    assert [mixed[key] for key in ("p0", "p1", "p2", "probability")] == ["1/8", "2/12", "0/1", "0.05625"]
    # p = (0.25 + 0.75 × 7/8) / 9, and P = 0.75 p.
    assert [discounted[key] for key in ("freed", "p", "probability")] == ["0.75", "0.10069", "0.075521"]


def test_a_word_is_seen_becoming_unknown():
    told = " ".join(scene_of("we bake cake", 2, "add-k").captions)
    assert "“cake” is not in the model’s vocabulary" in told and "P(<unk> | bake) = 1/10" in told
    assert "“pies” occurs fewer than 2 times" in " ".join(scene_of("we bake", min_count=2).captions)


def test_a_model_with_no_smoothing_is_shown_what_adding_one_would_move():
    *_, moved, paid = scene_of("we bake bread").captions
    assert "would share 0.6" in moved and "“bread” falls from 0.5 to 0.2" in paid


def test_step_numbers_in_links_stand():
    # One for the padding and three for the sentences come before the factors.
    scene = scene_of("we bake cake")
    assert (scene.anchors["5"], scene.anchors["9"]) == (scene.anchors["factor1"], scene.anchors["perplexity"])


@pytest.mark.parametrize("method", SMOOTHINGS)
def test_every_kind_of_model_scores_several_sentences_apart(method):
    odd = [{}, {"preset": "nltk"}, {"padding": "start", "vocabulary": "words"}, {"min_count": 9}]
    for order, settings in itertools.product((1, 3), odd):
        twice = scene_of("<s> we eat </s> <s> we eat </s>", order, method, **settings)
        count = sum(anchor.startswith("factor") for anchor in twice.anchors)
        assert slots(twice, "factor1") == slots(twice, f"factor{count // 2 + 1}")


def test_a_corpus_in_one_paragraph_is_queried_and_can_be_cut():
    app = visit("language-model", corpus="We bake bread. We bake pies. They sell bread.")
    assert "several sentences" in alerts(app)
    run(field(app, "split").set_value(True))
    assert "P(we | <s>) = 2/3" in captions(app) and "several sentences" not in alerts(app)


def test_a_table_of_logs_is_worked_in_logs():
    app = visit("decoding", table="<s>: we -0.6, they -0.9\nwe: sail -1.1\nthey: walk -0.2")
    assert "−0.9 + (−0.2) = −1.1" in captions(app) and "they walk" in scenes(app)[0]["frame"]


def test_the_default_tree_shows_what_greedy_search_misses():
    assert "It returns “the boat left”, with probability 0.14" in captions(visit("decoding"))


@pytest.mark.parametrize(("width", "output"), [(1, "b"), (2, "a </s>")])
def test_a_branch_that_the_table_leaves_out_is_named(width, output):
    model = mc.TableModel.parse([": a 0.4, b 0.6", "a: </s> 1"])
    scene = search_scene(model, mc.beam_search(model, width), mc.greedy_search(model))
    told = " ".join(scene.captions)
    assert "does not say what follows “b”" in told and scene.answer[0][1] == output and "does better" not in told
