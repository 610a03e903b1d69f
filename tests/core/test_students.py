"""The checker, the exercises and Moodle's tolerances, against students who share no arithmetic with them."""

import random
from collections import Counter
from functools import cache
from xml.etree import ElementTree

import pytest

from metrics_core.tools.homework.assignments import Assignment, Item, question_record
from metrics_core.tools.homework.checking import Checker
from metrics_core.tools.homework.exercises import DIFFICULTIES, exercise
from metrics_core.tools.homework.topics import TOPICS
from metrics_ui.homework.moodle import moodle_xml
from metrics_ui.homework.wording import phrasebook
from tests.students import Student, careful, final, mistakes_that_show


@cache
def questions(topic):
    return [exercise(topic, level, 0, phrasebook(lang)) for level in DIFFICULTIES for lang in ("en", "ko")]


def cases(topic):
    return [(Checker(question), question_record(question)) for question in questions(topic)]


@pytest.mark.parametrize("topic", TOPICS)
def test_sound_work_is_right_by_any_route(topic):
    draw = random.Random(topic)
    for checker, record in cases(topic):
        for digits, counts_decimals in [(3, False)] * 4 + [(3, True), (4, False), (4, True)]:
            answers = Student(draw, digits, counts_decimals=counts_decimals).solve(record)
            for given in (answers, final(answers)):
                assert {found.verdict for found in checker.check(given).values()} == {"right"}, (record, given)


@pytest.mark.parametrize("topic", TOPICS)
def test_work_at_two_digits_is_right_unless_it_ends_far_out_and_is_then_called_close(topic):
    draw = random.Random(topic)
    for checker, record in cases(topic) * 3:
        [(step, text)] = final(Student(draw, 2).solve(record)).items()
        found, is_far = checker.check({step: text})[step], abs(float(text) / float(careful(record)[step]) - 1) > 0.0299
        assert found.verdict == "right" or (is_far and (found.is_near or found.causes)), (record, text)


@pytest.mark.parametrize("topic", TOPICS)
def test_three_percent_out_is_wrong(topic):
    for checker, record in cases(topic):
        answers = Student(random.Random(0), 3).solve(record)
        [(step, exact)] = final(careful(record)).items()
        for text in (f"{float(exact) * factor:#.{digits}g}" for factor in (0.97, 1.03) for digits in (3, 5)):
            if "." in exact:  # 3% of a count may round away.
                assert checker.check({step: text})[step].verdict == "wrong", (record, text)
                assert checker.check(answers | {step: text})[step].verdict == "wrong", (record, answers, text)


@pytest.mark.parametrize("topic", TOPICS)
def test_each_typical_mistake_is_charged_and_named(topic):
    draw = random.Random(topic)
    for checker, record in cases(topic):
        for mistake in mistakes_that_show(topic, record):
            answers = Student(draw, 3, mistake).solve(record)
            wrong = [found for found in checker.check(answers).values() if found.verdict == "wrong"]
            assert wrong and mistake in wrong[0].causes, (record, mistake, answers)


@pytest.mark.parametrize("topic", TOPICS)
def test_moodle_credits_sound_work_and_no_mistake(topic):
    quiz = ElementTree.fromstring(moodle_xml(Assignment("", "en", tuple(Item((q,)) for q in questions(topic)))))
    draw = random.Random(topic)
    for element, (_, record) in zip(quiz.findall("question[@type='numerical']"), cases(topic), strict=True):
        centre, tolerance = (float(element.find("answer").findtext(tag)) for tag in ("text", "tolerance"))
        for mistake in [""] * 6 + mistakes_that_show(topic, record, final):
            [text] = final(Student(draw, 3, mistake).solve(record)).values()
            assert (abs(float(text) - centre) <= tolerance) == (not mistake), (record, mistake, text)


@pytest.mark.parametrize("topic", ["brevity-penalty", "ngram-probability", "rouge-l", "training-pairs"])
def test_hard_variants_do_not_share_an_answer(topic):
    variants = [question_record(exercise(topic, "hard", seed, phrasebook("en"))) for seed in range(18)]
    [(_, commonest)] = Counter(str(final(careful(record))) for record in variants).most_common(1)
    assert commonest <= 6
