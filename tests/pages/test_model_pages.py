"""What the models' pages keep, link to and print."""

import contextlib
import io
import random
import re
from urllib.parse import parse_qsl

import pytest

from metrics_ui.formats import number
from metrics_ui.web.models import corpus_choice
from tests.pages.driver import alerts, captions, field, go_to, link, run, scenes, visit

OWN_CORPUS = "red fish swim fast\nblue fish swim slow\nred birds fly fast"
LONG_CORPUS = "\n".join(" ".join(random.Random(line).choices("abcdefghij", k=4)) for line in range(80))


def links_to(app, lesson):
    found = [element.proto for element in app.get("page_link") if element.proto.page == lesson]
    return [(target.label, dict(parse_qsl(target.query_string))) for target in found if target.query_string]


def printed_numbers(app):
    [code] = [block.value for block in app.code if block.value.startswith("import metrics_core")]
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(code, {})
    return [float(text) for text in re.findall(r"-?\d+\.\d+(?:e-?\d+)?", printed.getvalue())]


@pytest.mark.parametrize(
    ("lesson", "query", "digits"),
    [
        ("language-model", {"corpus": LONG_CORPUS, "test": "a b j", "method": "add-k", "k": "0.5", "order": "3"}, 5),
        ("decoding", {"table": ": a 0.6, b 0.4\na: c 1/3, d 2/3\nb: c 1", "normalization": "length"}, 5),
        ("decoding", {"model": "trigram", "width": "3", "lang": "ko"}, 5),
        ("decoding", {"model": "translator", "retrained": "true", "epochs": "1", "seed": "4"}, 5),
        ("embeddings", {"table": "cat 3 4.5\ndog 4 3", "a": "cat", "b": "dog"}, 5),
        ("word2vec", {"corpus": LONG_CORPUS, "epochs": "3", "window": "1", "seed": "7"}, 3),
        ("word2vec", {"source": "built-in", "negatives": "0"}, 3),
        ("analogies", {"start": "prince", "minus": "king", "plus": "queen"}, 3),
        (
            "analogies",
            {"vectors": "trained", "source": "typed", "corpus": OWN_CORPUS, "table": "mean", "seed": "5"}
            | {"start": "red", "minus": "fish", "plus": "birds"},
            3,
        ),
        ("transfer-learning", {"training": "+ good film\n- awful food", "tests": "+ lovely film\n- poor"}, 2),
        ("vanishing-gradients", {"length": "30", "scale": "1.5", "seed": "9"}, 3),
        ("translation", {"korean": "개가 빵을 산다", "retrained": "true", "epochs": "1"}, 5),
    ],
)
def test_the_python_prints_the_pages_own_numbers(lesson, query, digits):
    app = visit(lesson, **query)
    on_show = " ".join([*app.markdown.values, *(scene["picture"] + scene["frame"] for scene in scenes(app))])
    values = printed_numbers(app)
    assert values and [value for value in values if number(value, digits) not in on_show] == []


def test_a_corpus_too_long_to_print_is_read_from_a_file(monkeypatch, tmp_path):
    query = {"corpus": LONG_CORPUS, "test": "a b", "method": "add-k"}
    whole = printed_numbers(visit("language-model", **query))
    monkeypatch.setattr(corpus_choice, "MOST_IN_CODE", 100)
    app = visit("language-model", **query)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "corpus.txt").write_text(LONG_CORPUS)
    assert "corpus.txt" in app.code[-1].value and printed_numbers(app) == whole


def test_the_link_to_trained_vectors_trains_them_again():
    app = visit("word2vec", corpus=OWN_CORPUS, seed="3", dimensions="5", table="output")
    [(_, query)] = links_to(app, "analogies")
    followed = go_to(app, "analogies", **query)
    assert "5 dimensions" in captions(followed) and not followed.error
    assert scenes(visit("analogies", **link(followed))) == scenes(followed)


def test_choosing_trained_vectors_takes_the_latest_and_puts_them_in_the_link():
    app = go_to(visit("word2vec", corpus=OWN_CORPUS), "analogies", start="red", minus="fish", plus="birds")
    run(field(app, "vectors").set_value("trained"))
    assert link(app)["corpus"] == OWN_CORPUS and scenes(visit("analogies", **link(app))) == scenes(app) != []


def test_an_update_beyond_the_first_epoch_is_that_update():
    # Three sentences of four words give skip-gram 30 pairs an epoch, and CBOW 12 examples.
    corpus = "we bake fresh bread\nwe bake sweet pies\nthey sell fresh bread"
    told = captions(visit("word2vec", corpus=corpus, update="500"))
    assert "update 500 (epoch 17)" in told and "update 500 (epoch 42)" in told
    assert "no update 500" in alerts(visit("word2vec", update="500", epochs="1"))


def test_decoding_scores_only_against_the_reference_on_show():
    table = ": a 1\na: b 1\na b: c 1\na b c: d 1"
    assert links_to(visit("decoding", table=table, references="a b c d"), "bleu") == []
    app = visit("decoding", table=table, reference="a b c d e")
    assert {label[:14] for label, _ in links_to(app, "bleu")} == {"BLEU = 0.7788:"}  # e^(1 − 5/4)
    app = run(field(visit("decoding"), "table").set_value(table))
    assert field(app, "reference").value == ""


def test_translation_keeps_the_convention_and_drops_an_examples_reference():
    app = visit("translation", preset="cs224n")
    assert [query["preset"] for _, query in links_to(app, "bleu") + links_to(app, "decoding")] == ["cs224n"] * 3
    assert field(run(field(app, "korean").set_value("개가 빵을 산다")), "english").value == ""
    run(field(app, "english").set_value("the dog buys bread"))
    assert field(run(field(app, "korean").set_value("개가 빵을 샀다")), "english").value == "the dog buys bread"


def test_the_sampling_seed_is_not_the_retrained_translators():
    app = visit("language-model", predictor="translator", retrained="true", epochs="1", seed="5")
    assert (field(app, "seed").value, field(app, "training_seed").value) == (5, 1)


def test_the_first_example_shows_the_lstms_gradient_surviving_and_links_keep_their_defaults():
    app = visit("vanishing-gradients")
    assert re.search("In the RNN it .* vanishes to .* In the LSTM it .* has not vanished", captions(app))
    assert scenes(visit("vanishing-gradients", **link(app))) == scenes(app)
    assert field(visit("vanishing-gradients", length="80"), "forget_bias").value == 1


@pytest.mark.parametrize("lesson", ["language-model", "word2vec", "analogies"])
def test_a_link_to_an_uploaded_corpus_asks_for_the_file(lesson):
    assert "A link cannot hold a file" in alerts(visit(lesson, source="upload", vectors="trained"))


def test_words_that_the_translator_cannot_have_written_are_named():
    assert "bake" in alerts(visit("language-model", predictor="translator", built='["bake"]'))
