"""Stored links. Each sample of version 1 holds links that the first release wrote, and what it showed for them."""

import hashlib
import html
import json
import re
from pathlib import Path

import pytest

from metrics_core.tools.homework.exercises import DIFFICULTIES
from metrics_ui.homework.outline import Recipe
from metrics_ui.web.sections import assignment_views
from tests.pages.driver import alerts, captions, field, go_to, link, reload, run, scenes, visit

STORED = Path(__file__).parents[1] / "core" / "stored"


def sample(name):
    return json.loads((STORED / name).read_text(encoding="utf-8"))


@pytest.fixture
def handed_out(monkeypatch):
    assignments = []
    monkeypatch.setattr(assignment_views, "hand_out", assignments.append)
    return assignments


def with_class(app, size):
    return run(field(app, "students").set_value("\n".join(f"{n:03}" for n in range(size)))) if size else app


@pytest.mark.parametrize("case", sample("assignment-links-v1.json"), ids=lambda case: case["code"])
def test_an_assignments_link_gives_the_papers_that_it_gave(case, handed_out):
    app = with_class(visit("assignments", **case["link"]), case["students"])
    paper = handed_out[-1].questions_for(max(case["students"] - 1, 0))
    assert [question.record.candidate for question in paper[:3]] == case["last_paper"]
    assert handed_out[-1].code == case["code"] and not alerts(app)  # The code is a digest of every variant.


def test_the_papers_outlive_a_rewritten_link_and_a_trip_to_the_other_language(handed_out):
    case = next(case for case in sample("assignment-links-v1.json") if case["students"] > 30)
    app = visit("assignments", **link(visit("assignments", **case["link"])))
    app = with_class(app, case["students"])
    run(field(run(field(app, "written_in").set_value("ko")), "written_in").set_value("en"))
    first, korean, last = (assignment.code for assignment in handed_out)
    assert first == last == case["code"] != korean


def figures(app):
    return [value for scene in scenes(app) for value in re.findall("<dd>(.*?)</dd>", html.unescape(scene["frame"]))]


@pytest.mark.parametrize("case", sample("lesson-links-v1.json"), ids=lambda case: case["page"])
def test_a_lessons_link_shows_the_figures_that_it_showed(case):
    app = visit(case["page"], **case["link"])
    assert set(case["figures"]) <= set(figures(app)) and not app.error
    for index, said in case.get("captions", []):
        scene = scenes(app)[0]
        assert said in scene["captions"][scene["anchors"].get(str(index + 1), index)]


def test_only_a_link_from_outside_is_of_version_1():
    words = {"start": "그녀", "minus": "여자", "plus": "남자"}
    old = visit("analogies", lang="ko", **words)
    assert "0.633" in captions(reload(old, "analogies"))
    words["start"] = "공주"
    new = go_to(visit("glossary", lang="ko"), "analogies", **words)
    assert captions(reload(new, "analogies")) == captions(new) != captions(visit("analogies", lang="ko", **words))


def test_a_tie_for_top_k_is_cut_only_in_a_link_of_version_1():
    table = "<s>: a 0.4, b 0.3, c 0.3"  # Squared: 0.16 of 0.25 with one of the tied, and of 0.34 with both.
    assert figures(visit("decoding", table=table))[-2:] == ["2 / 3", "0.64"]
    typed = run(field(visit("decoding"), "table").set_value(table))
    assert figures(typed)[-2:] == figures(visit("decoding", **link(typed)))[-2:] == ["3 / 3", "0.47059"]


@pytest.mark.parametrize(("topic", "digest"), sample("recipes-v2.json").items())
def test_todays_recipes_keep_their_meaning(topic, digest):
    """A link holds a question's other variants as a recipe. Before a generator changes, freeze it as the first was."""
    recipes = (
        Recipe(topic=topic, difficulty=difficulty, preset="textbook", language=language, seed=7)
        for difficulty, language in zip(DIFFICULTIES, ("en", "ko", "en"), strict=True)
    )
    drawn = "".join(recipe.variant(1).record.model_dump_json() for recipe in recipes)
    assert hashlib.sha256(drawn.encode()).hexdigest()[:8] == digest
