"""The lessons on edit distance and TER, and lower-is-better in the tools. The numbers are worked by hand."""

import re

import pytest

from tests.pages.driver import scenes, visit


def told(lesson, **values):
    scene = scenes(visit(lesson, **values))[0]
    return dict(re.findall("<dt>(.*?)</dt><dd>(.*?)</dd>", scene["frame"])), " ".join(scene["captions"])


def test_the_default_has_one_edit_of_each_kind():
    figures, captions = told("edit-distance")
    assert figures == {"Distance": "3", "N": "7", "WER": "0.42857"}
    for said in ("lacks “can”", "has “sea” and the candidate “tea”", "an extra “over”"):
        assert said in captions


@pytest.mark.parametrize(("cost", "distance"), [("1", "5"), ("2", "8")])
def test_by_character(cost, distance):
    figures, _ = told(
        "edit-distance", candidate="execution", references="intention", unit="char", substitution_cost=cost
    )
    assert (figures["Distance"], figures["N"]) == (distance, "9")


def test_a_shift_is_told_and_charged_once():
    figures, captions = told("ter")
    assert figures == {"Edits": "2", "N": "7", "TER": "0.28571"}
    assert "“last night” somewhere else" in captions
    assert "from 5 to 1" in captions


def test_ter_divides_by_the_average_length():
    assert told("ter", candidate="b a", references="a b\nw x y z")[0] == {"Edits": "1", "N": "3", "TER": "0.33333"}


def test_blind_spots_prefers_the_lower_rate():
    _, captions = told("blind-spots", candidate="a b c x", rival="w x y z z", references="a b c d")
    assert "WER sees only the words to be edited (lower is better), and prefers A, 0.25 to 1.25." in captions


def test_score_files_puts_the_highest_error_rate_first():
    app = visit("corpus", more="wer ter", metric="wer")
    tables = [table.value for table in app.dataframe]
    assert {"WER ↓", "TER ↓"} <= set(tables[0].columns)
    rates = tables[-1]["wer"].tolist()
    assert rates == sorted(rates, reverse=True) != sorted(rates)


@pytest.mark.parametrize(
    ("lesson", "words", "said"),
    [("edit-distance", 20, "Row 20"), ("edit-distance", 40, "too large to draw"), ("ter", 40, "from 6 to 0")],
)
def test_long_texts_are_still_told(lesson, words, said):
    text = [f"word{number}" for number in range(words)]
    assert said in told(lesson, candidate=" ".join(text[3:] + text[:3]), references=" ".join(text))[1]


def test_the_marks_on_the_cards_do_not_grow_with_the_steps():
    reference, candidate = (" ".join(f"{letter}{at}" for at in range(100)) for letter in "xy")
    picture = scenes(visit("edit-distance", candidate=candidate, references=reference))[0]["picture"]
    assert re.findall(r"of-S:[\d:]+", picture) == ["of-S:1:100"] * 100
