"""While a text is being typed and cannot be used, the lesson keeps its last result."""

import json

import pytest

from metrics_ui import costs
from metrics_ui.web.shell import jobs
from tests.pages.driver import alerts, field, link, run, scenes, visit


def report(app, is_typing):
    app.session_state["site"] = {"typing": is_typing}
    return run(app)


def type_in(app, key, text):
    field(app, key).set_value(text)
    return report(app, True)


def hold(app):
    [site] = [element.proto for element in app.get("bidi_component") if element.proto.component_name == "site"]
    return json.loads(site.json)[0]["hold"]


@pytest.mark.parametrize(
    ("lesson", "query", "key", "draft"),
    [
        ("analogies", {}, "minus", "wom"),
        ("translation", {}, "korean", "어제 학ㅅ"),
        ("attention", {"subject": "translator"}, "korean", "학ㅅ"),
        ("attention", {}, "keys", "dog: (1, 1); park: (0"),
        ("decoding", {}, "table", "<s>: a 0.5, b"),
        ("embeddings", {}, "a", "que"),
        ("word2vec", {}, "corpus", ""),
        ("word2vec", {}, "words", "ca"),
        ("transfer-learning", {}, "training", "+ good film\nbad"),
        ("language-model", {}, "corpus", ""),
        ("chain-rule", {}, "probabilities", "1/"),
        ("rnn", {}, "sentence", ""),
        ("sampling", {}, "attempt", "1/"),
    ],
)
def test_a_refusal_waits_until_the_typing_is_over(lesson, query, key, draft):
    app = visit(lesson, **query)
    before = scenes(app)
    type_in(app, key, draft)
    assert not app.error and scenes(app) == before
    assert field(app, key).value == draft == link(app).get(key, "") and not hold(app)["untilPause"]
    report(app, False)
    assert app.error and hold(app) is None


def test_the_next_good_text_counts_at_once():
    app = type_in(visit("analogies"), "start", "prin")
    assert "prin" in hold(app)["note"]
    assert "prince" in scenes(type_in(app, "start", "prince"))[0]["picture"] and hold(app) is None


def test_a_refusal_on_show_follows_the_typing():
    app = type_in(visit("analogies", start="qqq"), "start", "zzz")
    assert "zzz" in alerts(app) and hold(app) is None


def test_a_burst_of_typing_starts_one_heavy_job(monkeypatch):
    started = []
    monkeypatch.setattr(jobs, "run", lambda label, work, *_, **__: started.append(label) or work(lambda _: None))
    monkeypatch.setattr("metrics_ui.costs.of_ngram_model", lambda *_: costs.HEAVY)
    app = visit("smoothing", corpus="a b", test="a b")
    for text in ("a b c", "a b ca", "a b cat"):
        assert hold(type_in(app, "corpus", text))["untilPause"]
    assert len(started) == 1
    assert "cat" in scenes(report(app, False))[0]["picture"] and len(started) == 2
