import contextlib
import json
import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import metrics_core as mc
from metrics_core.tools.files.text import File
from metrics_core.tools.homework.answers import read_answer
from metrics_core.tools.homework.assignments import Assignment, Item, read_assignment
from metrics_core.tools.homework.checking import Checker
from metrics_core.tools.homework.exercises import DIFFICULTIES, exercise
from metrics_core.tools.homework.grading import grade
from metrics_core.tools.homework.submissions import open_answers
from metrics_core.tools.homework.topics import KINDS, TOPICS, question_of
from metrics_ui.homework.wording import look_alike, phrasebook
from tests.support import sentences

LOVE = ("the love can always do", ["love can always find a way", "love makes anything possible"])
CATS = ("the the the the the the the", ["the cat is on the mat", "there is a cat on the mat"])
SHORT = ("a b c x", ["a b c d e", "z z"])  # p = 3/4, 2/3; c = 4, r = 5.
KITE = ("the red kite rose fast", "the red kite climbed very fast")
POLICE = ("police kill the gunman", "police killed the gunman today")
TWO, MEAN = {"preset": "cs224n"}, math.sqrt(1 / 2)


def verdicts(*arguments, **settings):
    return {name: found.verdict for name, found in mc.check_answers(*arguments, **settings).items()}


@pytest.mark.parametrize(
    "text",
    [
        "4/6",
        "2/3",
        "0.667",
        ".67",
        "0,67",
        "66.7%",
        "6.7e-1",
        "6.7×10^-1",
        "⅔",
        "p = 4/6 ≈ 0.67",
        "exp(-0.41)",
        "sqrt(4/9)",
        2 / 3,
    ],
)
def test_two_thirds_as_people_write_it(text):
    assert read_answer(text).stands_for(2 / 3)


@pytest.mark.parametrize(
    "text",
    [
        "about half",
        "9^9^9^9",
        "(" * 90 + "1" + ")" * 90,
        "1" * 5000,
        "__import__('os')",
        "1/0",
        "sqrt(-1)",
        "1e999",
        "-" * 150 + "1",
        "n0",
        "1 2",
    ],
)
def test_what_is_not_a_number_is_unreadable(text):
    assert verdicts("bleu", *LOVE, {"bleu": text}) == {"bleu": "unreadable"}


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("0.5477", "right"),
        ("0.55", "right"),
        ("54.8", "right"),
        ("sqrt(0.3)", "right"),
        ("0.549", "right"),  # At three digits: −0.511 − 0.693 = −1.20, and exp(−0.600) = 0.549.
        ("0.551", "wrong"),
        ("1.0*0.555", "wrong"),
        ("exp(0.5ln0.6+0.5ln0.5)", "right"),
        ("0.54", "right"),  # At two digits: exp(−0.26 − 0.35) = 0.543.
        ("0.53", "wrong"),
        ("0.5", "wrong"),
    ],
)
def test_a_decimal_must_be_what_a_sound_route_gives(text, verdict):
    assert verdicts("bleu", *LOVE, {"bleu": text}, **TWO) == {"bleu": verdict}


def test_a_result_of_ones_own_rounded_steps_is_right():
    # The true value is 0.5507; from these steps it is 0.78 × √(0.75 × 0.67) = 0.5529.
    assert set(verdicts("bleu", *SHORT, {"p2": "0.67", "bp": "0.78", "bleu": "0.553"}, **TWO).values()) == {"right"}
    assert verdicts("bleu", *SHORT, {"bleu": "0.553"}, **TWO) == {"bleu": "wrong"}


def test_an_error_is_charged_once():
    answers = {"count:the": "6", "clip:the": "2", "p1": "2/6", "r": "8", "bp": "e^(-1/7)", "bleu": "0.289"}
    assert list(verdicts("bleu", *CATS, answers, max_order=1).values()) == [
        "wrong",
        "right",
        "follows",
        "wrong",
        "follows",
        "follows",
    ]


@pytest.mark.parametrize(
    ("metric", "pair", "settings", "step", "value", "causes"),
    [
        ("bleu", LOVE, TWO, "bleu", "0.770", {"log_base_10"}),
        ("bleu", LOVE, TWO, "bleu", "0.728", {"characters_as_tokens"}),
        ("bleu", LOVE, TWO, "bleu", "0.448", {"longer_on_tie"}),
        ("bleu", CATS, {}, "p1", "7/7", {"no_clipping"}),
        ("bleu", CATS, {}, "p1", "3/7", {"summed_references", "miscounted_by_one"}),
        ("bleu", CATS, {}, "p1", "1/7", {"distinct_ngrams_only"}),
        ("bleu", SHORT, TWO, "bleu", MEAN, {"no_brevity_penalty", "shortest_reference"}),
        ("bleu", SHORT, TWO, "bleu", MEAN * math.exp(0.2), {"inverted_brevity_penalty"}),
        ("bleu", SHORT, TWO, "bleu", 17 / 24 * math.exp(-0.25), {"arithmetic_mean"}),
        ("bleu", SHORT, TWO, "bleu", math.exp(17 / 24 - 0.25), {"no_logarithm"}),
        ("bleu", SHORT, TWO, "bleu", 0.5 * math.exp(-0.25), {"no_root"}),
        ("bleu", SHORT, TWO, "bleu", 17 / 24, {"arithmetic_mean", "no_brevity_penalty"}),
        ("bleu", KITE, {}, "bleu", (2 / 15) ** 0.25 * math.exp(-0.2), {"skipped_zero_precision"}),
        ("bleu", SHORT, TWO, "p1", "3/5", {"divided_by_reference_length"}),
        ("bleu", SHORT, TWO, "bp", "-0.25", {"forgot_exp"}),
        ("bleu", LOVE, TWO, "bleu", "-0.602", {"forgot_exp"}),
        ("bleu", KITE, {}, "bleu", "34.98", {"other_convention"}),
        ("rougeL", POLICE, {}, "recall", "3/4", {"swapped_precision_recall"}),
        ("rougeL", POLICE, {}, "lcs", "2", {"substring_not_subsequence"}),
        ("rougeL", POLICE, {"beta": 2}, "f_measure", 3 * 0.45 / (0.6 + 1.5), {"beta_not_squared"}),
        ("rouge1", ("a a a b", "a b c"), {}, "precision", "1", {"no_clipping"}),
        ("chain-rule", ([0.5, 0.4, 0.7], None), {}, "perplexity", 1 / 0.14, {"no_root"}),
    ],
)
def test_a_known_mistake_is_named(metric, pair, settings, step, value, causes):
    found = mc.check_answers(metric, *pair, {step: value}, **settings)[step]
    assert found.verdict == "wrong"
    assert causes <= set(found.causes)


def test_the_other_convention_is_named_and_nothing_is_invented():
    assert mc.check_answers("bleu", *KITE, {"bleu": "34.98"})["bleu"].conventions == ["sacrebleu"]
    assert mc.check_answers("bleu", *LOVE, {"bleu": "0.1234"}, **TWO)["bleu"].causes == []


def test_any_longest_subsequence_is_accepted_and_matrix_errors_carry_on():
    for words, verdict in {"Owls hoot": "right", "dogs bark": "right", "dogs hoot": "wrong", "owls": "wrong"}.items():
        assert verdicts("rougeL", "owls hoot dogs bark", "dogs bark owls hoot", {"subsequence": words}) == {
            "subsequence": verdict
        }
    assert list(verdicts("rougeL", "a b", "a b", {"L[1,1]": 0, "L[2,2]": 1, "recall": "1/2"}).values()) == [
        "wrong",
        "follows",
        "follows",
    ]


def test_an_unknown_step_is_refused():
    with pytest.raises(mc.InputError, match="p1"):
        mc.check_answers("bleu", *LOVE, {"p7": "1"})


@given(
    sentences | st.just(""),
    st.lists(sentences, min_size=1, max_size=3),
    st.sampled_from(
        [("bleu", preset) for preset in mc.PRESETS if mc.PRESETS[preset].bleu]
        + [(f"rouge{v}", "textbook") for v in ("1", "2", "L", "Lsum", "W", "SU")]
    ),
)
def test_the_steps_end_at_the_metrics_own_score(candidate, references, choice):
    metric, preset = choice
    score = mc.sentence_score(metric, candidate, references, preset).score
    assert list(verdicts(metric, candidate, references, {"score": f"{score:.6e}"}, preset).values()) == ["right"]


@pytest.mark.parametrize("lang", ["en", "ko"])
@pytest.mark.parametrize("topic", TOPICS)
def test_exercises_are_seeded_varied_and_solvable(topic, lang):
    for difficulty in DIFFICULTIES:
        first, again, *others = (exercise(topic, difficulty, seed, phrasebook(lang)) for seed in (0, 0, 1, 2))
        assert first.record == again.record
        assert len({(found.record.candidate, found.record.references) for found in (first, *others)}) > 1
        sheet = first.sheet
        answers = {
            name: step.words.example if step.words else f"{sheet.truth[name]:#.3g}"
            for name, step in sheet.steps.items()
        }
        assert {found.verdict for found in Checker(first).check(answers).values()} == {"right"}


def test_no_generated_chain_punishes_keeping_three_decimals():
    # With 1/5, 1/3, 1/3, 3/4, 3/4 and 1/5, such a product ends 4% out.
    for seed in range(30):
        question = exercise("chain-rule", "medium", seed, phrasebook("en"))
        *factors, last = (float(Fraction(factor)) for factor in question.record.candidate.split())
        product = 1
        for factor in factors:
            product *= round(factor, 3)
            product = round(product, 3) if product >= 0.01 else product
        assert Checker(question).check({"probability": f"{product * last:#.3g}"})["probability"].verdict == "right"


@pytest.mark.parametrize(
    ("text", "value"), [("⁴√16", 2), ("∛(1/8)", 0.5), ("4√9", 12), ("2²√9", 12), ("9분의 3", 1 / 3)]
)
def test_roots_and_korean_fractions_are_read(text, value):
    assert read_answer(text).value == pytest.approx(value)


GIRL = ("the girl mended the cabinet", "the girl fixed the cupboard at the market")  # BLEU is 0.21255.


@pytest.mark.parametrize("shown", [{}, {"p1": "3/5", "p2": "1/4", "bp": "0.549"}])
def test_a_line_with_no_box_may_be_rounded(shown):
    # √0.15 = 0.387, and 0.387 × 0.549 = 0.212463.
    for text, verdict in {"0.212": "right", "21.2": "right", "0.2125": "right", "0.219": "wrong"}.items():
        assert verdicts("bleu", *GIRL, shown | {"bleu": text}, **TWO)["bleu"] == verdict


def test_a_look_alike_is_credited_and_mentioned():
    pair = ("a b c d e f", "a b c d e x y")  # R = 5/7 and P = 5/6: F is 0.769, and their ordinary mean is 0.774.
    [coarse, fine] = (mc.check_answers("rouge1", *pair, {"f": text})["f_measure"] for text in ("0.77", "0.769"))
    assert (coarse.verdict, coarse.causes, fine.verdict) == ("right", [], "right")
    assert "Ordinary average" in look_alike(coarse) and look_alike(fine) == ""


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("3/5 (0.6)", "right"),
        ("0.60 (6/10)", "right"),
        ("3/5(0.600)", "right"),
        ("3/5 (≈0.60)", "right"),
        ("3/5 [60%]", "right"),
        ("0.6 (60)", "right"),
        ("p1 = 3/5 → 0.6", "right"),
        ("(3/4)(4/5)", "right"),
        ("0.3(1+1)", "right"),
        ("7/12 (0.583)", "wrong"),
        ("3/5 (0.75)", "unreadable"),
        ("0.75(0.8)", "unreadable"),
        ("3/5 = 0.8", "unreadable"),
        ("0.60 (0.61)", "unreadable"),
    ],
)
def test_an_answer_said_twice_must_agree_with_itself(text, verdict):
    found = mc.check_answers("bleu", *LOVE, {"p1": text}, **TWO)["p1"]
    assert (found.verdict, found.is_ambiguous) == (verdict, verdict == "unreadable")


def test_a_comma_may_be_for_thousands_and_a_calculator_drops_final_zeros():
    assert verdicts("chain-rule", ["1/1024"], None, {"perplexity": "1,024"}) == {"perplexity": "right"}
    assert verdicts("chain-rule", ["0.3001"], None, {"probability": "0.3"}) == {"probability": "right"}
    assert verdicts("chain-rule", ["0.31"], None, {"probability": "0.3"}) == {"probability": "wrong"}


def test_a_score_that_follows_keeps_its_credit_on_either_scale():
    question = question_of("bleu", *GIRL, "cs224n")
    assignment = Assignment("", "en", (Item((question,), 4),))
    for text in ("0.0736", "7.36"):  # 0.19 × √0.15
        table = open_answers(File("a.csv", f"Student ID,Q1 p1,Q1 p2,Q1 bp,Q1 bleu\n7,3/5,1/4,0.19,{text}\n".encode()))
        assert [entry.script.total for entry in grade(assignment, table).entries] == [3]


def test_the_longest_question_is_worked():
    assert verdicts("rougeL", "a", "a " * 499, {"lcs": "1"}) == {"lcs": "right"}
    assert verdicts("chain-rule", ["0.9"] * 200, None, {"perplexity": "1.112"}) == {"perplexity": "right"}


def test_no_ngrams_may_be_written_as_the_lessons_write_it():
    assert verdicts("bleu", "a", "a b", {"p2": "0/0"}) == {"p2": "right"}


@given(
    st.sampled_from(list(KINDS)),
    st.sampled_from(["", "2", "a b", "0.5 0.5"]),
    st.sampled_from([[], "1 2", ["a b"], ["<s>: a 1"], [3]]),
    st.dictionaries(
        st.sampled_from(["preset", "candidate", "metric", "order", "tokens", "weights", "beta", "vocabulary", "k"]),
        st.sampled_from([None, 2, "a", ["a", 1], {"a": 1}, [[1]]]),
        max_size=1,
    ),
)
def test_any_stored_question_is_worked_or_refused_by_name(topic, candidate, references, settings):
    question = {"topic": topic, "candidate": candidate, "references": references, "settings": settings}
    stored = {"format": "metrics-lab-assignment", "version": 1, "title": "", "questions": [{"variants": [question]}]}
    with contextlib.suppress(mc.InputError):
        [read] = read_assignment(File("a.json", json.dumps(stored).encode())).questions_for(0)
        assert Checker(read).check({"score": "-7.77"})[read.main_steps[-1]].verdict == "wrong"
