"""Links of version 1. Each sample holds links that the first release wrote, and what it showed for them."""

import json
from pathlib import Path

import pytest

from metrics_ui.web.sections import assignment_views
from tests.pages.driver import alerts, field, link, run, visit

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
