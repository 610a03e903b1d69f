"""Check and Practice, with the browser's reports made by hand."""

import re
from html import unescape

import pytest

from metrics_core import check_answers
from metrics_core.tools.homework.exercises import DIFFICULTIES, exercise, exercise_on
from metrics_core.tools.homework.sheet import Form
from metrics_core.tools.homework.topics import TOPICS
from metrics_ui.homework.boxes import Boxes
from metrics_ui.homework.presentation import working_of
from metrics_ui.homework.wording import phrasebook
from tests.pages.driver import field, form, go_to, link, press, reload, run, visit


def verdicts(app):
    return {name: verdict for name, (_, verdict, _) in form(app)["verdicts"].items()}


@pytest.mark.parametrize("topic", TOPICS)
def test_the_working_has_one_box_for_each_step_on_the_way(topic):
    question = exercise(topic, "hard", 1, phrasebook("en"))
    names = map(unescape, re.findall('<input [^>]*name="(.*?)"', working_of(Boxes(question)).html()))
    on_the_way = question.sheet.upstream_of_all(question.main_steps)
    assert sorted(names) == sorted(name for name in on_the_way if question.sheet.steps[name].form is not Form.GIVEN)


def test_a_slip_in_the_chain_is_carried_down_it():
    answers = {"product2": "0.9", "product3": "0.45", "probability": "0.09"}
    checked = check_answers("chain-rule", [0.5, 0.4, 0.5, 0.2], None, answers)
    assert [found.verdict for found in checked.values()] == ["wrong", "follows", "follows"]
    assert checked["product2"].causes == ["added_probabilities"]


def test_a_stored_link_opens_with_its_verdicts_and_an_edit_waits_for_check():
    app = visit("check", candidate="the the the", references="the cat", more="true", **{"a.p1": "3/3", "a.c": "3"})
    assert verdicts(app) == {"p1": "wrong", "c": "right"} and "credited every time" in form(app)["said"][""]
    app = reload(press(app, "check", "", {"p1": "1/3", "c": "", "clip:the": "1"}), "check")
    assert form(app)["texts"] == {"p1": "1/3", "c": "", "clip:the": "1"}
    assert form(app)["verdicts"]["p1"][0] == "3/3" and "clip:the" not in verdicts(app)
    press(app, "check", "check", {"p1": "1/3", "clip:the": "1"})
    assert verdicts(app) == {"p1": "right", "clip:the": "right"}
    assert [key for key in link(app) if "." in key] == ["a.clip:the", "a.p1"]


def test_each_topic_keeps_its_answers():
    app = visit("check", **{"a.p1": "4/5"})
    run(field(app, "topic").set_value("rougeL"))
    press(app, "check", "", {"lcs": "3"})
    assert form(run(field(app, "topic").set_value("bleu")))["texts"] == {"p1": "4/5"}
    assert form(run(field(app, "topic").set_value("rougeL")))["texts"] == {"lcs": "3"}


def test_answers_wait_for_their_own_sentences():
    app = visit("check", candidate="a b", references="a c", **{"a.p1": "1/2"})
    for candidate, texts in (("c d", {}), ("a b", {"p1": "1/2"})):
        run(field(go_to(app, "bleu"), "candidate").set_value(candidate))
        assert form(go_to(app, "check"))["texts"] == texts
    assert form(run(field(app, "candidate").set_value("a x")))["texts"] == {"p1": "1/2"}  # A correction, made here.


def test_an_answer_that_arrives_with_a_correction_stays_and_one_with_another_topic_does_not():
    app = visit("check", candidate="a b", references="a c")
    field(app, "candidate").set_value("a x")
    assert form(press(app, "check", "", {"p1": "1/2"}))["texts"] == {"p1": "1/2"}
    run(field(app, "topic").set_value("rouge1"))
    field(app, "topic").set_value("rouge2")
    shown = form(press(app, "check", "", {"recall": "1/2"}))
    assert shown["texts"] == {} and shown["heard"][1] is False


def test_a_mistake_made_twice_is_remembered_and_has_an_exercise():
    app = visit("practice", topic="brevity-penalty")
    for _ in range(2):
        assert "remedy" not in form(app)["said"][""]
        press(press(app, "practice", "another"), "practice", "check", {"bp": "1"})
    app = reload(app, "practice")
    assert "2 of your recent exercises: No brevity penalty" in form(app)["said"][""]
    assert "0 of 2 tried" in form(app)["said"][""]
    before = link(app)["question"]
    assert form(press(app, "practice", "remedy"))["texts"] == {} and link(app)["question"] != before


def test_each_listed_mistake_leads_to_an_exercise_that_it_spoils():
    recipes = [recipe for topic in TOPICS.values() for level in DIFFICULTIES for recipe in getattr(topic, level)]
    assert all(exercise_on(cause, "cosine", 1) for recipe in recipes for cause in recipe.mistakes)
    topic, difficulty, seed = exercise_on("longer_on_tie", "bleu", 1)
    question = exercise(topic, difficulty, seed, phrasebook("en"))
    c, r = len(question.candidate.split()), question.sheet.truth["r"]
    assert r < c and 2 * c - r in [len(reference.split()) for reference in question.references]
