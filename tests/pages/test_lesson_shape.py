"""Every lesson has a stage whose three regions agree, an explanation, questions and a challenge."""

import re

import pytest

from metrics_core.metrics.clipping import clip
from metrics_ui.course import LESSONS, TAUGHT
from metrics_ui.i18n import LANGUAGES, catalogue
from metrics_ui.paths import asset
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.html import el
from metrics_ui.scenes.kit.limits import SceneTooLarge
from metrics_ui.scenes.kit.matrix import Matrix
from metrics_ui.scenes.kit.story import Story
from metrics_ui.study import glossary, prose, quiz
from tests.pages.driver import scenes, visit


@pytest.mark.parametrize("lesson", TAUGHT)
def test_each_chapter_has_its_formula_and_code_and_their_terms_are_in_the_picture(lesson):
    scene = scenes(visit(lesson))[0]
    starts = [int(step) for step in re.findall(r'class="chapter"[^>]* data-step="(\d+)"', scene["frame"])]
    for start, end in zip(starts, [*starts[1:], len(scene["captions"])], strict=True):
        steps = {str(step) for step in range(start, end)}
        assert steps & scene["workings"].keys() and steps & scene["lines"].keys(), scene["captions"][start]
    terms = set(re.findall(r'data-term="(\w+)"', scene["frame"]))
    assert len(terms & set(re.findall(r"\bof-(\w+):", scene["picture"]))) >= len(terms) / 2
    assert not re.search(r"<m[io][^>]*>(\\|&amp;)", scene["frame"]), "LaTeX that was not understood"


@pytest.mark.parametrize("lesson", TAUGHT)
def test_the_explanation_is_full_and_opens_the_same_terms_in_both_languages(lesson):
    english, korean = (asset(f"lessons/{lesson}/{lang}.md") for lang in LANGUAGES)
    assert 400 <= len(re.findall(r"[A-Za-z’]+", re.sub(r"\$+[^$]+\$+|\(#.*?\)", "", english))) <= 760
    assert len(re.findall("[가-힣]", korean)) >= 700
    opened = [set(re.findall(r"\(#([\w-]+)\)", text)) for text in (english, korean)]
    assert opened[0] == opened[1] >= {key for key, term in glossary.terms().items() if term.lesson == lesson}
    assert all(catalogue(lesson, lang)["why"] for lang in LANGUAGES)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("lesson", LESSONS)
def test_no_markup_is_left_in_the_prose(lesson, lang):
    assert not re.findall(
        r"\*\*|\$|\\[a-z]|<mi>&amp;", prose.explanation(lesson, lang) + quiz.questions_html(lesson, lang)
    )


@pytest.mark.parametrize("lesson", TAUGHT)
def test_every_choice_of_every_question_has_its_reason(lesson):
    assert len(quiz.questions(lesson)) in (2, 3)
    for question in quiz.questions(lesson):
        english, korean = (question[lang]["choices"] for lang in LANGUAGES)
        assert 1 <= question["right"] <= len(english) == len(korean)
        assert all(len(reason) > 15 for _, reason in english + korean)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("lesson", TAUGHT)
def test_the_challenge_can_be_met_but_not_by_its_start(lesson, lang):
    givens = quiz.challenge(lesson, lang)
    for attempt, is_met in ((givens["solution"], True), (givens["start"], False), ("?", False)):
        app = visit(lesson, lang=lang, attempt=attempt)
        assert any(givens["moral"] in alert.value for alert in app.success) == is_met


def test_a_step_cannot_name_a_line_that_is_gone():
    found = line(clip, "np.minimum")
    assert found.listing.lines[found.index].strip() == "count_clip = np.minimum(count, max_ref_count)"
    for fragment in ("np.median", "count"):
        with pytest.raises(LookupError):
            line(clip, fragment)


def test_no_scene_can_outgrow_the_limit():
    with pytest.raises(SceneTooLarge):
        Matrix("a" * 300, "b" * 300, max)
    story = Story()
    with pytest.raises(SceneTooLarge):
        for _ in range(90_001):
            story.step("")
    story = Story()
    story.chapter("", [el("span") for _ in range(90_000)])
    with pytest.raises(SceneTooLarge):
        story.scene([])


def test_the_header_follows_the_reference_on_show():
    # Against Ref 1, "a b" is 2 of 2. Against Ref 2 it is 1 of 4, and F = 2 · ¼ · ½ / ¾.
    frame = scenes(visit("rouge-l", candidate="a b", references="a b\na x y z", against="2"))[0]["frame"]
    assert re.findall("<dt>(.*?)</dt><dd>(.*?)</dd>", frame) == [
        ("Ref 2: LCS", "1"),
        ("R", "1/4 = 0.25"),
        ("P", "1/2 = 0.5"),
        ("F", "0.33333"),
        ("Score (Ref 1)", "1"),
    ]


def test_an_inserted_step_leaves_the_numbers_in_links_alone():
    story = Story()
    for inserted in (True, False, False, True, True, False):
        story.step("", inserted=inserted)
    assert story.scene([]).anchors == {"0.1": 0, "1": 1, "2": 2, "2.1": 3, "2.2": 4, "3": 5}


def test_plain_words_in_a_formula_are_in_the_readers_language():
    frame = scenes(visit("rouge-n", lang="ko"))[0]["frame"]
    assert "<mtext>참조</mtext>" in frame and "<mtext>Reference</mtext>" not in frame
