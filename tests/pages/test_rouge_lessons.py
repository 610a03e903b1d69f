"""What the ROUGE and chrF lessons draw, and how ROUGE-Lsum reads a reference of several lines."""

import re

import pytest

from tests.pages.driver import captions, field, link, run, scenes, visit

TWO_LINES = "Owls hoot.\nDogs bark."


def picture(lesson, **query):
    return scenes(visit(lesson, **query))[0]["picture"]


@pytest.mark.parametrize(("n", "lines"), [("1", 3), ("2", 1), ("3", 0)])
def test_each_match_has_one_line_and_no_copy_has_two(n, lines):
    drawn = picture("rouge-n", candidate="a a a b", references="a b c a", n=n)
    assert drawn.count('class="wire matched"') == lines


def test_a_shared_pair_has_an_arc_over_each_sentence():
    # Lin's example: 3 of the 6 pairs are shared.
    drawn = picture("rouge-s", candidate="police kill the gunman", references="police killed the gunman")
    assert [drawn.count(f'class="wire arrow{kind}') for kind in ('"', " matched", " unmatched")] == [6, 2 * 3, 3]


def test_each_place_of_the_window_leaves_a_mark():
    drawn = picture("chrf", candidate="ab cd", references="abxd", char_order="2")
    found = "".join("+" if state == "matched" else "-" for state in re.findall(r"chrf-mark (\w+)", drawn))
    assert found == "++-+" * 2 + "+--" * 2


def test_runs_are_set_between_scattered_and_joined_matches():
    told = captions(visit("rouge-w", candidate="a b c x d e", references="a b c d e", weight="2"))
    assert re.search("WLCS = 13.*scattered would be worth 5.*one run 25", told)


@pytest.mark.parametrize("candidate", ["Dogs bark. Owls hoot.", "Dogs bark\nOwls hoot"])
def test_a_summary_typed_a_sentence_to_a_line_is_one_reference(candidate):
    app = visit("rouge-lsum", candidate=candidate, references=TWO_LINES)
    assert "4/4 = 1" in captions(app) and "2/4" not in captions(app)
    run(field(app, "one_reference").set_value(False))
    assert "2/4 = 0.5" in captions(app) and link(app)["one_reference"] == "false"


@pytest.mark.parametrize(
    ("candidate", "references"),
    [("Dogs bark.", TWO_LINES), ("Dogs bark. Owls hoot.", "Owls hoot. Cats purr.\nHens lay.")],
)
def test_lines_that_are_read_as_several_references_say_so_beside_a_switch(candidate, references):
    app = visit("rouge-lsum", candidate=candidate, references=references)
    assert field(app, "one_reference").value is False
    assert any("2 separate references" in text.value for text in app.markdown)


def test_compare_offers_the_same_switch():
    app = visit("compare", metric="rougeLsum", candidate="Dogs bark. Owls hoot.", references=TWO_LINES)
    assert field(app, "one_reference").value is True


def test_a_link_with_the_switch_on_and_one_line_opens_without_complaint():
    assert not visit("rouge-lsum", candidate="a b", references="a b", one_reference="true").warning
