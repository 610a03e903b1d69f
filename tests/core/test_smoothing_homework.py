"""Homework on interpolation and Kneser-Ney, against a hand calculation and NLTK."""

import pytest
from nltk.lm import MLE, KneserNeyInterpolated
from nltk.lm.preprocessing import padded_everygram_pipeline

from metrics_core.support.messages import InputError
from metrics_core.tools.homework.checking import Checker
from metrics_core.tools.homework.exercises import DIFFICULTIES, exercise
from metrics_core.tools.homework.topics import question_of
from metrics_ui.homework.presentation import place_of
from metrics_ui.homework.wording import phrasebook

# 12 tokens with </s>, and 9 different bigrams. “bread” occurs twice, after “bake” and “sell”; “bake” twice, after “we”.
BAKERY = ["we bake bread", "we bake pies", "they sell bread"]


def asked(topic, ngram, **settings):
    return question_of(topic, ngram, BAKERY, **settings)


@pytest.mark.parametrize(
    ("topic", "ngram", "settings", "expected"),
    [
        ("interpolation", "bake bread", {"lambdas": [0.4, 0.6]}, 0.4 * 2 / 12 + 0.6 / 2),
        ("interpolation", "we bake pies", {"lambdas": [0.2, 0.3, 0.5]}, 0.2 / 12 + 0.3 / 2 + 0.5 / 2),
        ("interpolation", "they bake pies", {"lambdas": [0.2, 0.3, 0.5]}, (0.2 / 12 + 0.3 / 2) / 0.5),
        ("kneser-ney", "we bake", {}, 1.25 / 2 + 0.375 / 9),
        ("kneser-ney", "they bake", {"discount": 0.5}, 0.5 / 9),
        ("kneser-ney", "<s> we", {}, 1.25 / 3 + 0.5 / 9),
        ("kneser-ney", "bread </s>", {}, 1.25 / 2 + 0.375 * 2 / 9),
        ("kneser-ney", "fresh bread", {}, 2 / 9),
    ],
)
def test_the_answer_and_the_working_agree_with_a_hand_calculation(topic, ngram, settings, expected):
    question = asked(topic, ngram, **settings)
    sheet, last = question.sheet, question.main_steps[-1]
    assert [sheet.truth[last], sheet.working({})(last)] == pytest.approx([expected] * 2)


def fitted(model, corpus):
    model.fit(*padded_everygram_pipeline(model.order, [sentence.lower().split() for sentence in corpus]))
    return model


@pytest.mark.parametrize("lang", ["en", "ko"])
@pytest.mark.parametrize("level", DIFFICULTIES)
def test_exercises_agree_with_nltk(level, lang):
    question = exercise("kneser-ney", level, 3, phrasebook(lang))
    peer = fitted(KneserNeyInterpolated(2, discount=question.record.settings["discount"]), question.corpus)
    assert question.sheet.truth["kneser_ney"] == pytest.approx(peer.score(question.ngram[1], question.ngram[:1]))

    question = exercise("interpolation", level, 3, phrasebook(lang))
    *context, word = question.ngram
    peer = fitted(MLE(len(question.ngram)), question.corpus)
    # NLTK's unigram also counts the padding that is never predicted.
    shares = [peer.counts[word] / sum(len(sentence.split()) + 1 for sentence in question.corpus)]
    shares += [peer.score(word, context[-n:]) for n in range(1, len(context) + 1)]
    expected = sum(weight * p for weight, p in zip(question.record.settings["lambdas"], shares, strict=True))
    assert question.sheet.truth["interpolated"] == pytest.approx(expected)


def test_a_weight_left_with_an_unseen_context_is_named():
    checker = Checker(asked("interpolation", "they bake pies", lambdas=[0.2, 0.3, 0.5]))
    assert "weight_lost" in checker.check({"interpolated": "0.1667"})["interpolated"].causes


@pytest.mark.parametrize(
    ("topic", "ngram", "settings", "code"),
    [
        ("kneser-ney", "we bake bread", {}, "not_a_bigram"),
        ("kneser-ney", "</s> we", {}, "misplaced_symbol"),
        ("kneser-ney", "we bake", {"padding": "start"}, "unknown_setting"),
        ("interpolation", "we", {"lambdas": [1]}, "ngram_length"),
        ("interpolation", "we bake", {}, "one_weight_an_order"),
        ("interpolation", "we bake", {"lambdas": [0.2, 0.3, 0.5]}, "one_weight_an_order"),
        ("interpolation", "we bake", {"lambdas": [0.2, 0.3]}, "one_weight_an_order"),
    ],
)
def test_a_question_that_cannot_be_worked_is_refused(topic, ngram, settings, code):
    with pytest.raises(InputError) as refusal:
        asked(topic, ngram, **settings)
    assert refusal.value.code == code


def test_a_link_opens_the_lesson_on_the_questions_own_word():
    link = place_of(asked("kneser-ney", "<s> we", discount=0.5), "backoff_weight").link
    assert (
        link.items() >= {"word": "1", "discount": "0.5", "uniform_base": "false", "step": "kneser-ney:weight"}.items()
    )
