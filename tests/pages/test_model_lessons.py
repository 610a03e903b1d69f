import pytest

from metrics_core.tools.homework.assignments import Assignment, Item
from metrics_core.tools.homework.exercises import exercise
from metrics_core.tools.homework.topics import TOPICS
from metrics_core.tools.pretrained import transformer
from metrics_ui.exports import to_csv
from metrics_ui.homework import moodle, papers, wording
from metrics_ui.homework.presentation import place_of
from metrics_ui.scenes.kit.grids import numbers
from metrics_ui.scenes.kit.html import el
from metrics_ui.scenes.kit.parts import row, table
from metrics_ui.scenes.kit.story import Scene
from metrics_ui.scenes.output.tables import tables_of
from tests.pages.driver import alerts, captions, field, link, run, scenes, visit
from tests.support import fetched, missing


def test_a_sentence_is_built_by_clicking():
    app = visit("language-model")
    assert "P(bake | we) = 2/2" in captions(app)
    for _ in range(2):
        run(app.button(key="next-word-0").click())
    assert any(">we bake<" in panel.proto.body for panel in app.get("html"))


def test_a_zero_factor_in_held_out_text_is_named():
    assert "P(bake | they)" in alerts(visit("language-model", held_out="they bake bread"))


def test_a_visitor_cannot_name_a_model():
    assert "not possible" in alerts(visit("decoding", model="someone/else"))


@pytest.mark.parametrize(
    ("lesson", "query", "expected"),
    [
        ("chain-rule", {"source": "distilbert/distilgpt2", "sentence": "The ferry left"}, "P(␣ferry | The)"),
        ("decoding", {"model": "google-t5/t5-small"}, "␣Die"),
        ("language-model", {"predictor": "distilbert/distilgpt2"}, "P(bake | we)"),
    ],
)
def test_pages_run_on_real_models(lesson, query, expected):
    if not transformer.has_transformers():
        missing("the models extra is not installed")
    fetched(next(iter(query.values())))
    app = visit(lesson, **query)
    assert expected in captions(app) and not app.error


@pytest.mark.parametrize("topic", TOPICS)
def test_every_practice_topic_has_its_working_and_its_papers(topic):

    assert captions(visit("practice", topic=topic, lang="ko", help="working"))
    assignment = Assignment("", "ko", (Item((exercise(topic, "hard", 1, wording.phrasebook("ko")),)),))
    assert all(b"Q1" in make(assignment) for make in (papers.worksheet, papers.answer_key, moodle.moodle_xml))


def test_a_fields_own_minimum_is_accepted():
    assert not visit("vanishing-gradients", clip="0.1", scale="0.1").warning


def test_a_retrained_translator_is_the_one_that_decoding_searches():
    retrained = {"retrained": "true", "seed": "3", "epochs": "1"}
    beam = visit("translation", **retrained).markdown.values
    [probability] = [text.split("P = ")[1] for text in beam if text.startswith("**Beam")]
    assert probability in scenes(visit("decoding", model="translator", width="3", **retrained))[0]["frame"]
    assert probability not in scenes(visit("decoding", model="translator", width="3"))[0]["frame"]


def test_held_out_text_is_new_or_says_that_it_is_not():
    sam = "<s> I am Sam </s>\n<s> Sam I am </s>\n<s> I do not like green eggs and ham </s>"
    app = visit("language-model", corpus=sam)
    assert field(app, "held_out").value not in ("", "i am sam", "sam i am") and not app.warning
    assert "10 + &lt;/s&gt; + &lt;unk&gt; = 12" in scenes(app)[0]["frame"]
    assert "The corpus holds 1 sentence" in alerts(run(field(app, "held_out").set_value("I am Sam.\nSam am I")))


def test_no_link_holds_the_list_of_students():
    app = run(field(visit("assignments"), "students").set_value("2027001\n2027002"))
    assert field(app, "students").value == "2027001\n2027002" and "2027001" not in str(link(app))


def test_exported_vectors_keep_their_numbers_apart():
    [[_, [name, vector]]] = tables_of(
        Scene([el("section", table(["", ""], [row("h", numbers([0.5, -0.25]))]))], *[[]] * 5)
    )
    assert (name, vector) == ("h", "0.50, −0.25")
    assert to_csv([["−0.25", "-a"]]).decode("utf-8-sig") == "-0.25,'-a\r\n"


@pytest.mark.parametrize("topic", TOPICS)
def test_every_homework_step_links_to_a_step_that_its_lesson_has(topic):
    question = exercise(topic, "medium", 1, wording.phrasebook("en"))
    steps = question.sheet.upstream_of_all(question.main_steps)
    for step in {question.sheet.steps[step].family: step for step in steps}.values():
        place = place_of(question, step)
        assert not (app := visit(place.lesson, **place.link)).warning, (step, alerts(app))


def test_a_step_that_the_lesson_lacks_is_named():
    assert "L[99,99]" in alerts(visit("rouge-l", step="L[99,99]"))
