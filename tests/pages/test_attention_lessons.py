import re

import pytest

from metrics_ui.web.widgets import examples
from tests.pages.driver import alerts, captions, scenes, visit
from tests.support import MARKUP, fetched


def headline(app):
    return dict(re.findall("<dt>(.*?)</dt><dd>(.*?)</dd>", scenes(app)[0]["frame"]))


def test_typed_numbers_are_worked_as_by_hand():
    # The scores are 3, 1 and −1 over √2. Their exps are 8.342, 2.028 and 0.493, which make 10.86.
    app = visit("attention")
    assert headline(app) == {"a": "(0.7679, 0.1867, 0.04539)", "c": "(1.717, 3.117)"}
    assert "“dog” has 8.342 out of 10.86" in captions(app)


def test_the_mask_large_scores_and_the_keys_as_values():
    typed = {"queries": "0 0; 100 0; 0 0", "keys": "1 0; 1 2; 9 9", "values": "", "score": "dot"}
    app = visit("attention", **typed, causal="true", query="2")
    assert headline(app) == {"a": "(0.5, 0.5, 0)", "c": "(1, 1)"}
    assert "position 2" in captions(app) and "the highest, 100" in captions(app) and "3 queries" in captions(app)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"queries": "1 2 3"}, "size 3"),
        ({"keys": "1 0; 1"}, "from 1 to 2"),
        ({"values": "1; 2"}, "one value for each key"),
        ({"keys": "1 0;" * 11}, "up to 10 rows"),
        ({"score": "additive", "u": "1 2 3"}, "1 × 3"),
        ({"subject": "translator", "korean": "의사가 피자를 주었다"}, "피자를"),
    ],
)
def test_a_refusal_names_its_cause(typed, cause):
    assert cause in alerts(visit("attention", **typed))


def test_a_keys_label_stays_text():
    picture = scenes(visit("attention", keys="<img src>: 1 0; <s>: 0 1", values=""))[0]["picture"]
    assert "&lt;img src&gt;" in picture and "<img" not in picture and "<s>" not in picture


def test_only_attention_gets_the_long_sentences_right():
    long, short, longest = (example.values for example in examples._load("attention", "en")[-3:])
    for values, is_easy in ((long, False), (short, True), (longest, False)):
        plain, attentive = map(float, headline(visit("attention", **values)).values())
        assert attentive == 1 and (plain == 1 if is_easy else plain < 0.8)
    assert re.search("on “선생님이” .teacher., and writes “teacher”", captions(visit("attention", **long)))


@pytest.mark.parametrize(
    ("lang", "who", "when", "verb"), [("en", "dog", "yesterday", "barked"), ("ko", "개가", "어제", "짖었다")]
)
def test_one_head_finds_who_and_another_when(lang, who, when, verb):
    app = visit("self-attention", lang=lang)
    first, *others = (scenes(app)[0]["captions"][at] for at in range(10, 13))
    assert f"“{who}”" in first and any(f"“{when}”" in caption for caption in others)
    assert float(headline(app)[f"P({verb})"]) > 0.9


def test_without_the_mask_a_word_looks_ahead_and_no_factor_is_claimed():
    masked, bare = (captions(visit("self-attention", causal=causal)) for causal in ("true", "false"))
    assert "6 scores above" in masked and "chain rule" in masked and "looks ahead" not in masked
    assert "looks ahead" in bare and "chain rule" not in bare


def test_the_toy_takes_any_short_sentence_and_names_what_it_does_not_know():
    assert "zebra" in alerts(visit("self-attention", words="the zebra"))
    assert scenes(visit("self-attention", words="dog"))
    assert "11 tokens" in alerts(visit("self-attention", words="dog " * 11))


def test_a_real_models_heads_and_only_from_the_list():
    pytest.importorskip("transformers")
    fetched("distilbert/distilgpt2")
    app = visit("self-attention", model="distilbert/distilgpt2", words=MARKUP[:16], layer="5", head="12")
    assert "6 layers of 12 heads" in captions(app) and "head 12 of layer 5" in captions(app)
    assert "<img" not in scenes(app)[0]["picture"]
    assert "someone/else" in alerts(visit("self-attention", model="someone/else"))
