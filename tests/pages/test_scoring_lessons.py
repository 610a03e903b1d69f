import re

import pytest

import metrics_core as mc
from metrics_ui import links
from metrics_ui.scenes.bleu import bleu_scene
from metrics_ui.scenes.brevity_penalty import brevity_scene
from tests.pages.driver import alerts, captions, field, go_to, link, run, scenes, visit
from tests.support import PAPINENI_FIRST, PAPINENI_REFERENCES, PAPINENI_SECOND

PAPINENI = {"candidate": PAPINENI_FIRST, "references": "\n".join(PAPINENI_REFERENCES)}
KITE = {"candidate": "the red kite rose fast", "references": "the red kite climbed very fast"}


@pytest.mark.parametrize(
    ("lesson", "query", "expected"),
    [
        ("ngrams", {}, ["7 − 1 + 1 = 7", "7 − 4 + 1 = 4"]),
        ("ngrams", {"sentence": "Hello, — world"}, ["leaving “hello”", "“—” holds nothing"]),
        (
            "clipping",
            {},
            ["7 of 7", "“the” occurs 7 times, but no reference has more than 2, so it counts 2", "2/7"],
        ),
        ("clipping", {**PAPINENI, "rival": PAPINENI_SECOND}, ["17/18", "10/17", "8/14", "1/13"]),
        ("brevity-penalty", {}, ["exp(1 − 16/2) = 0.000912"]),
        (
            "brevity-penalty",
            {"candidate": "a b c", "references": "a b c d\na b"},
            ["tie goes to the shorter, so r = 2"],
        ),
        # exp(1 − 16/8) = 1/e, and the mean of 17/18, 10/17, 7/16 and 4/15 is 0.55921.
        ("brevity-penalty", {}, ["With 8 of the 16 tokens, the score is multiplied by 0.36788", "20 BP is still 1"]),
        ("brevity-penalty", {"brevity_penalty": "linear"}, ["BP = 2/16 = 0.125", "multiplied by 0.75"]),
        ("bleu", {}, ["= 0.50457", "ordinary average would give 0.55921"]),
        ("bleu", {**KITE, "smoothing": "exp"}, ["0/2 becomes 0.5/2", "0.34983"]),
        ("bleu", {**PAPINENI, "weights": "1/2, 1/2"}, ["0.74536"]),
        ("rouge-n", {}, ["5/9", "the candidate’s 5"]),
        (
            "rouge-l",
            {"candidate": "police kill the gunman", "references": "police killed the gunman"},
            ["“police the gunman”", "3/4 = 0.75"],
        ),
        ("rouge-l", {"candidate": "snow fell", "references": "heavy snow fell overnight", "beta": "2"}, ["0.55556"]),
        ("rouge-l", {"candidate": "a b", "references": "b a"}, ["is just as long"]),
        ("compare", PAPINENI, ["“.” became a token: p₁ 17/18 → 18/19"]),
        (
            "compare",
            {"metric": "rougeL", "candidate": "학생 3", "references": "학생 4"},
            ["“학생” is no longer a token"],
        ),
        ("rouge-lsum", {}, ["2 sentences", "“the port”", "“a storm”", "covers 4 of the 5 words", "6/7", "6/9"]),
        ("rouge-w", {"candidate": "A B C D H I K", "references": "A B C D E F G", "weight": "2"}, ["= 16", "0.57143"]),
        ("rouge-s", {}, ["3/6 = 0.5"]),
        ("chrf", {"candidate": "abcd", "references": "abxd", "char_order": "2"}, ["precision 3/4", "recall 1/3"]),
        ("tokenizers", {}, ["31.9", "62.6"]),
        ("blind-spots", {}, ["opposite", "prefers A"]),
        ("chain-rule", {"lang": "ko"}, ["P(가나요 | 우리는 어디에)", "0.14"]),
        ("chain-rule", {"source": "corpus"}, ["4/5", "3/4", "2/3", "1/2", "0.2"]),
    ],
)
def test_captions_work_the_input_through(lesson, query, expected):
    told = captions(visit(lesson, **query))
    assert [text for text in expected if text not in told] == []


@pytest.mark.parametrize("rule", ["exponential", "linear", "none"])
@pytest.mark.parametrize("smoothing", ["none", "floor", "add-k", "add-k-all", "exp", "tiny"])
@pytest.mark.parametrize("candidate", ["", "x", "a b x", "a b c d e f g"])
def test_every_penalty_and_smoothing_can_be_drawn(rule, smoothing, candidate):
    result = mc.sentence_bleu(candidate, ["a b c d", "a"], brevity_penalty=rule, smoothing=smoothing)
    for scene in (brevity_scene(result), bleu_scene([result]), bleu_scene([result, result])):
        assert not re.search(r"\b(nan|inf)\b", scene.html + " ".join(scene.captions))


def test_the_window_covers_each_n_gram_in_turn():
    # Three Hangul tokens of 1, 2 and 1 syllables are 2, 3 and 2 em wide.
    picture = scenes(visit("ngrams", sentence="가 나다 라", n="2"))[0]["picture"]
    moves = re.findall(r'class="tape-window"[^>]* data-moves="(.*?)"', picture)
    assert re.findall(r"left=(\d),size=(\d)", moves[1]) == [("0", "5"), ("2", "5")]


def test_home_scores_what_is_typed():
    app = visit("home", candidate="police kill the gunman", references="police killed the gunman")
    assert {metric.label: metric.value for metric in app.metric}["ROUGE-L F"] == "0.75"


def test_typed_text_follows_the_learner_with_its_references():
    app = visit("clipping")
    run(field(app, "candidate").set_value("a cat sat"))
    go_to(app, "rouge-l")
    assert link(app) == {"candidate": "a cat sat", "references": "the cat is on the mat\nthere is a cat on the mat"}
    assert link(go_to(app, "ngrams")) == {"sentence": "a cat sat"}


def test_a_followed_link_replaces_earlier_settings():
    app = visit("clipping", **KITE, smoothing="exp", tokenizer="char")
    assert link(go_to(app, "bleu", **KITE)) == KITE


def test_a_zero_precision_offers_smoothing():
    app = visit("bleu", **KITE)
    run(next(button for button in app.button if "exp" in button.label).click())
    assert "0.34983" in captions(app)
    assert link(app)["smoothing"] == "exp"


@pytest.mark.parametrize(
    ("lesson", "query", "message"),
    [
        ("bleu", {"weights": "0.5 -0.5"}, "weights"),
        ("bleu", {"weights": "half"}, "is not a number"),
        ("bleu", {"weights": "1 1"}, "add up to 2"),
        ("bleu", {"max_order": "99"}, "max_order"),
        ("bleu", {"preset": "mine"}, "mine"),
        ("bleu", {"references": " "}, "no reference"),
        ("bleu", {"references": " ", "lang": "ko"}, "참조 문장이 없습니다"),
        ("bleu", {"z": "abc"}, "damaged"),
        ("rouge-l", {"preset": "nltk"}, "does not define"),
        ("rouge-l", {"beta": "nan"}, "beta"),
        ("chain-rule", {"sentence": "a b", "probabilities": "0.5 1.2"}, "Probability 2"),
        ("chain-rule", {"sentence": "a b", "probabilities": "0.5"}, "one probability for each token"),
    ],
)
def test_the_page_says_what_to_change(lesson, query, message):
    assert message in alerts(visit(lesson, **query))


def test_long_text_is_packed_into_the_link_whole():
    text = " ".join(f"단어{index}" for index in range(300))
    app = visit("rouge-l", candidate=text, references=text)
    assert list(link(app)) == ["z"]
    assert field(visit("rouge-l", **link(app)), "candidate").value == text
    assert len(scenes(app)[0]["captions"]) < 320


def test_a_link_cut_short_is_refused():
    packed = links.to_query({"candidate": "word " * 1000})["z"]
    assert "damaged" in alerts(visit("bleu", z=packed[:-3]))


def test_compare_finds_the_convention_behind_a_number():
    assert "sacrebleu" in visit("compare", **KITE, number="34.98").success[0].value
