import json

import pytest

from metrics_core.support.messages import InputError
from metrics_ui.course import TAUGHT
from metrics_ui.lecture import Stop, read_stops, write_stops
from tests.pages.driver import alerts, field, go_to, scenes, visit


def test_a_lecture_is_read_back_as_it_was_written():
    stops = [Stop("clipping", {"candidate": "a & b?\n정말 +", "rival": ""}, "p1"), Stop("bleu", {})]
    assert read_stops(write_stops(stops)) == stops


@pytest.mark.parametrize("written", ["../app?a=1", "lecture?views=lecture", "bleu?z=AAAA", "bleu? " * 41])
def test_only_lessons_can_be_in_a_lecture(written):
    with pytest.raises(InputError):
        read_stops(written)


def test_every_lesson_can_be_lectured_from():
    [lecture] = scenes(visit("lecture", views="\n".join(TAUGHT)))
    assert {int(slide["title"].split(".")[0]) for slide in lecture["slides"]} == set(range(1, len(TAUGHT) + 1))


def test_a_lecture_names_a_view_that_fails_and_leaves_the_visitors_text_alone():
    app = visit("clipping", candidate="my own", references="my text")
    go_to(app, "lecture", views="clipping?candidate=a&references=\nclipping?candidate=b+b&references=b")
    assert "no reference" in alerts(app)
    assert "p₁ is 1/2" in json.dumps(scenes(app), ensure_ascii=False)
    assert field(go_to(app, "bleu"), "candidate").value == "my own"
