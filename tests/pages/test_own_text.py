"""Nothing that a learner typed is lost, and nothing of an example stays beside it."""

import pyarrow as pa
import pytest
import streamlit as st

from metrics_ui.course import LESSONS
from tests.pages.driver import field, go_to, link, reload, run, visit, with_settings_open

OWN = {"candidate": "snow fell on the hill", "references": "heavy snow fell overnight\nsnow lay on the hill"}


def typed(app, **texts):
    for key, text in texts.items():
        run(field(app, key).set_value(text))
    return app


def texts(app, *keys):
    return {key: field(app, key).value for key in keys or OWN}


def choose_example(app, label):
    row = next(group for group in app.get("button_group") if "/example/" in group.key)
    return run(row.set_value(row.options.index(label)))


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_reload_on_any_page_keeps_the_text_and_the_convention(lesson):
    app = go_to(visit("bleu", **OWN, rival="rain", preset="nltk"), lesson)
    app = go_to(reload(app, lesson), "bleu")
    assert link(app) == {**OWN, "rival": "rain", "preset": "nltk"}


def test_a_reload_before_the_address_has_caught_up_keeps_the_edit(monkeypatch):
    app = visit("clipping", **OWN)
    with monkeypatch.context() as slow_page:
        slow_page.setattr("metrics_ui.web.widgets.study.ending", lambda _: st.stop())
        assert link(typed(app, candidate="rain came")) == OWN
    app = reload(app, "clipping")
    assert link(app) == OWN | {"candidate": "rain came"}
    app.query_params.update(OWN)  # Now the earlier link is opened on purpose.
    assert texts(reload(app, "clipping")) == OWN


@pytest.mark.parametrize("lesson", ["ngrams", "rnn", "clipping", "blind-spots"])
def test_returning_to_a_page_that_was_left_on_its_example_keeps_the_text_for_later(lesson):
    app = visit(lesson)
    left_at = link(app)
    typed(go_to(app, "home"), **OWN)
    assert link(go_to(app, lesson, **left_at)) == left_at
    app = go_to(reload(app, lesson), "bleu")
    assert link(app) == OWN
    assert field(go_to(app, "ngrams"), "sentence").value == OWN["candidate"]


def test_a_link_still_opens_its_own_view_in_a_tab_that_holds_other_text():
    app = visit("bleu", **OWN, rival="rain", smoothing="exp", preset="nltk")
    other = {"candidate": "a b", "references": "a c"}
    assert link(go_to(go_to(app, "glossary"), "bleu", **other)) == other


def test_typed_probabilities_outlive_a_reload_while_counting():
    app = typed(visit("chain-rule", sentence="snow fell"), probabilities="0.3 0.7", source="corpus")
    app = typed(reload(app, "chain-rule"), source="typed")
    assert field(app, "probabilities").value == "0.3 0.7"


def test_a_text_too_long_for_a_link_outlives_a_reload():
    long = " ".join(f"{number**7 % 99991:x}{chr(0xAC00 + number * 37 % 11000)}" for number in range(7000))
    app = typed(visit("brevity-penalty"), candidate=long)
    assert "candidate" not in link(app) and "z" not in link(app)
    assert field(reload(app, "brevity-penalty"), "candidate").value == long


@pytest.mark.parametrize("typed_on", ["bleu", "home", "clipping"])
def test_an_examples_second_candidate_and_order_go_with_its_text(typed_on):
    app = go_to(reload(choose_example(visit("bleu"), "Two candidates"), "bleu"), typed_on)
    assert link(go_to(typed(app, **OWN), "bleu")) == OWN


def test_changing_a_word_of_an_example_keeps_the_rest_of_it():
    app = choose_example(visit("bleu"), "Smoothed")
    assert link(typed(app, candidate="the red kite rose high"))["smoothing"] == "exp"


def test_what_the_learner_changed_in_an_example_is_theirs():
    app = typed(choose_example(visit("bleu"), "Two candidates"), rival="rain fell", **OWN)
    assert link(app) == {**OWN, "rival": "rain fell"}


def test_the_second_candidate_of_a_first_example_does_not_follow_own_text():
    assert link(go_to(typed(visit("blind-spots"), **OWN), "bleu")) == OWN


def test_an_example_on_another_subject_leaves_the_texts_alone():
    app = choose_example(go_to(visit("bleu", **OWN, rival="rain"), "ngrams"), "Repeats")
    assert link(go_to(app, "bleu")) == {**OWN, "rival": "rain"}


@pytest.mark.parametrize("lesson", ["rouge-l", "rouge-w", "rouge-lsum"])
def test_the_chart_is_about_the_chosen_reference_and_says_so(lesson):
    app = visit(lesson, candidate="a b c d", references="a b c d\na x x x x x x x", against="2")
    [chart] = app.get("vega_lite_chart")
    rows = pa.ipc.open_stream(chart.proto.data.data).read_all().to_pylist()
    assert {round(row.get("y", row.get("value")), 9) for row in rows if row["series"] == "Recall"} == {1 / 8}
    assert any(header.value.endswith("· Ref 2") for header in app.header)


def test_a_setting_that_an_edit_changed_can_be_set_straight_back():
    app = typed(with_settings_open(visit("bleu", **OWN), "bleu"), weights="1/3 1/3 1/3")
    assert link(app)["max_order"] == "3"
    assert link(typed(app, max_order=4)) == OWN | {"max_order": "4"}
