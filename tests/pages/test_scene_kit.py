"""What scenes are written with."""

import pytest

from metrics_ui.formats import number
from metrics_ui.scenes.kit.html import el
from metrics_ui.scenes.kit.plot import Plot
from metrics_ui.scenes.kit.story import Story


@pytest.mark.parametrize(
    ("text", "as_content", "as_attribute"),
    [("&", "&amp;", "&amp;"), ("<", "&lt;", "&lt;"), (">", "&gt;", "&gt;"), ('"', '"', "&quot;"), ("'", "'", "&#x27;")],
)
def test_each_special_character_is_escaped_even_alone(text, as_content, as_attribute):
    assert el("p.a.b", text, data_x=text).html() == f'<p class="a b" data-x="{as_attribute}">{as_content}</p>'


def test_an_element_says_at_which_steps_it_has_each_class():
    story, word = Story(), el("b")
    first, second, third = (story.step(caption) for caption in "abc")
    first.terms_until(third, n=word)
    second.focus(word)
    third.reveal(word).mark("matched", [None, [word]])
    assert word.html() == '<b data-at="of-n:0:2 focus:1 pending:0:1 matched:2:"></b>'


def test_plots_that_share_their_axes_keep_their_own_curves():
    rising, falling = (Plot((0, 2), (0, 1), ("x", "y"), size=(162, 168)) for _ in range(2))
    rising.curve([(0, 0), (2, 1)])
    falling.curve([(0, 1), (1, -5)])
    assert "M44 126L144 26" in rising.node.html() and "M44 126L144 26" not in falling.node.html()
    assert "M44 26L94 126" in falling.node.html()


def test_a_number_is_the_same_whichever_was_shown_before():
    assert [str(number(zero).value) for zero in (-0.0, 0.0)] == ["0.0", "0.0"]
    assert [number(2 / 3, digits) for digits in (2, 5)] == ["0.67", "0.66667"]
