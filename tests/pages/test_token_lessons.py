"""The numbers here were worked by hand."""

import pytest

from tests.pages.driver import alerts, captions, field, link, run, scenes, visit


@pytest.mark.parametrize(
    ("lesson", "query", "said"),
    [
        ("bpe", {}, ["11 symbols", "3 pairs tie at 9", "from 95 symbols to 86", "2 tokens: low · est</w>."]),
        ("bpe", {"lang": "ko"}, ["기호 10개", "바다 · 에서</w>"]),
        ("bpe", {"words": "at 5, cab 2, can 2", "merges": "2", "word": "cat", "end": "none"}, ["c · at"]),
        ("bpe", {"word": "blow"}, ["never saw b,"]),
        ("bpe", {"merges": "0", "word": "low"}, ["4 tokens"]),
        ("sampling", {}, ["from 0.441 to 0.549, with 3 tokens", "after 3 tokens, at 0.92236"]),
        ("sampling", {"logits": "2 1 1 0", "top_k": "2"}, ["all stay: 3 tokens"]),
        ("sampling", {"logits": "a 1001, b 1000", "temperature": "1"}, ["took 1001 off", "0.73106"]),
        ("sampling", {"logits": "a 1, b -inf"}, ["“a” got 1000"]),
        ("decoding", {"table": "<s>: a 0.5, b 0.4, c 0.1", "temperature": "1", "top_p": "1"}, ["0.5 to 0.55556"]),
    ],
)
def test_the_captions_work_the_input(lesson, query, said):
    told = captions(visit(lesson, **query))
    assert [words for words in said if words not in told] == []


def test_a_slider_is_in_the_link_and_leaves_the_steps_in_place():
    app = visit("sampling", temperature="0.37")
    steps = len(scenes(app)[0]["captions"])
    assert field(app, "temperature").value == "0.37" and "T = 0.37" in captions(app)
    app = run(field(app, "top_k").set_value("off"))
    assert link(app)["top_k"] == "off" and "turned off" in captions(app)
    assert len(scenes(app)[0]["captions"]) == steps and scenes(visit("sampling", **link(app))) == scenes(app)


@pytest.mark.parametrize(
    ("lesson", "query", "cause"),
    [
        ("bpe", {"words": "a" * 41}, "41 letters"),
        ("bpe", {"words": "ab 1", "merges": "5"}, "stopped at 2"),
        ("sampling", {"model": "typed", "probabilities": "a 0.5, b 0.2"}, "add up to 0.7"),
        ("sampling", {"logits": "a 50%, b 30%, c 20%"}, "read as logits"),
    ],
)
def test_a_limit_or_a_slip_is_named(lesson, query, cause):
    assert cause in alerts(visit(lesson, **query))
