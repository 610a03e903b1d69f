"""The numbers and captions of the lessons on recurrent networks."""

import re
import tomllib

from metrics_ui import shipped
from metrics_ui.paths import asset
from tests.pages.driver import alerts, captions, scenes, texts, visit


def example(label):
    examples = tomllib.loads(asset("lessons/translation/examples.toml"))["example"]
    return next(found["values"] for found in examples if found["label"]["en"] == label)


def caption_at(app, number):
    """By its number in links."""
    [scene] = scenes(app)
    return scene["captions"][scene["anchors"][str(number)]]


def test_the_rnn_keeps_its_released_steps_and_ends_on_a_unit_that_remembers():
    app = visit("rnn", sentence="the ferry left early")
    assert "“ferry” comes in" in caption_at(app, 4) and "At “the” the forget gate" in caption_at(app, 13)
    assert "output gate" in caption_at(app, 28) and "GRU" in caption_at(app, 29)
    assert re.search("“not” its input gate opens.*“good” is kept out.*“but” its forget gate shuts", captions(app))


def test_a_typed_lstm_is_worked_as_by_hand():
    # f = σ(3), i = σ(0), g = tanh(1), o = σ(2).
    exercise = "x = 1 h0 = 0.5 c0 = 2 Wxf = 2 Whf = 1 bf = 0.5 Wxi = 1 Whi = -2 Wxg = 0.5 Whg = 1 Wxo = 1 Who = 2"
    said = captions(visit("rnn", weights="columns", exercise=exercise))
    assert "0.9526 × 2 + 0.5 × 0.7616 = 2.2859" in said and "0.8808 × tanh 2.2859 = 0.8628" in said
    assert "Wh" in alerts(visit("rnn", weights="rows", exercise="x = 1 Wx = 1"))


def test_another_unit_can_be_followed():
    query = {"weights": "columns", "exercise": "x = 1 Wx = 1; 2 Wh = 0 0; 0 0"}
    assert "tanh(1 + 0) = 0.7616" in captions(visit("rnn", **query))
    assert "tanh(2 + 0) = 0.9640" in captions(visit("rnn", **query, unit="2"))


def test_backpropagation_comes_first_and_is_worked_as_by_hand():
    # The slopes are 0.75, 0.91, 0.64, 0.96 and 0.75, whose product times 0.5⁵ is 0.009828. σ(2)⁵ is 0.5301.
    app = visit("vanishing-gradients", scale="0.5", forget_bias="2")
    assert "0.375 × 0.91 × 0.5 = 0.171" in caption_at(app, "0.3")
    assert "LSTM’s gradient is 0.53, where the RNN’s was 0.00983" in caption_at(app, "0.11")
    assert "One link back" in caption_at(app, 1) and "50 links back" in caption_at(app, 8)


def test_every_word_that_the_translator_reads_has_a_gloss_from_its_translation():
    assert sorted(shipped.glosses()) == shipped.translator().source_words
    for korean, english in shipped.pairs("held-out"):
        assert all(shipped.glosses()[word][0] in english for word in korean.split())


def test_an_example_has_a_free_run_that_parts_from_teacher_forcing():
    said = captions(visit("translation", **example("A free run strays")))
    assert re.search("runs part.*“home” gets only.*writes “the”.*its own “the”, and writes “market”", said)


def test_an_example_has_a_beam_that_beats_greedy():
    values = example("Beam beats greedy")
    app = visit("translation", **values)
    assert texts(app)[:2] == ["the child buys bread at school", values["english"]]
    assert "also kept “every”" in captions(app) and "pays off" in captions(app)
