"""What must hold on every page of the course."""

import random
import re

import pytest

from metrics_ui.course import LESSONS
from metrics_ui.exports import latex_document
from metrics_ui.i18n import LANGUAGES
from metrics_ui.paths import ASSETS
from metrics_ui.scenes.output.player import player_data
from metrics_ui.scenes.output.tables import working_and_result
from metrics_ui.web.widgets import examples, show
from tests.pages.driver import CHOICES, TEXTS, alerts, captions, fields, link, scenes, visit, with_settings_open
from tests.support import MARKUP

WITH_EXAMPLES = [lesson for lesson in LESSONS if (ASSETS / "lessons" / lesson / "examples.toml").exists()]


def paragraph(seed, words=300):
    return " ".join(random.Random(seed).choices([f"word{index}" for index in range(150)], k=words))


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("lesson", WITH_EXAMPLES)
def test_every_example_works_and_its_link_reopens_it(lesson, lang):
    for example in examples._load(lesson, lang):
        app = visit(lesson, lang=lang, **example.values)
        assert not app.error and not app.warning, alerts(app)
        assert bool(re.search("[가-힣]", app.title[0].value)) == (lang == "ko")
        told = [caption for scene in scenes(app) for caption in scene["captions"] if " the " in caption]
        assert lang == "en" or all(re.search("[가-힣]", caption) for caption in told)
        again = visit(lesson, **link(app))
        assert (scenes(again), link(again)) == (scenes(app), link(app))


@pytest.mark.parametrize("lesson", [lesson for lesson in LESSONS if lesson != "home"])
def test_the_korean_prose_is_korean_and_has_the_same_sections(lesson):
    english, korean = ((ASSETS / "lessons" / lesson / f"{lang}.md").read_text(encoding="utf-8") for lang in LANGUAGES)
    headings = re.findall("(?m)^# .*", korean)
    assert len(headings) == len(re.findall("(?m)^# ", english)) and all(re.search("[가-힣]", h) for h in headings)


@pytest.mark.parametrize(
    ("candidate", "references"),
    [
        ("", "a b"),
        ("a b", ""),
        ("...", "!!!\n?"),
        ("a", "a\n...\nb a"),
        ("تساقط الثلج هذا الصباح", "الثلج تساقط"),
        (MARKUP, MARKUP),
        (paragraph(1), paragraph(2)),
        (paragraph(1, 2000), paragraph(2, 2000)),
        ("a " * 30_000, "a"),
    ],
    ids=["no candidate", "no reference", "no words", "one word", "rtl", "markup", "paragraphs", "long", "huge"],
)
@pytest.mark.parametrize("lesson", LESSONS)
def test_unusual_text_gives_a_result_or_a_message_and_is_kept(lesson, candidate, references):
    app = visit(
        lesson, candidate=candidate, references=references, tokenizer="whitespace" if candidate == MARKUP else "words"
    )
    assert not any("<img" in scene["picture"] or "<s>" in scene["picture"] for scene in scenes(app))
    assert not re.search(r"\bnan\b", captions(app))
    for widget in [*app.text_area, *app.text_input]:
        if "/candidate/" in (widget.key or ""):
            assert widget.value == candidate


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_value_that_a_link_gets_wrong_is_named(lesson):
    keys = fields(with_settings_open(visit(lesson), lesson), CHOICES)
    said = alerts(visit(lesson, **{key: f"-1e999<b>{number}" for number, key in enumerate(keys)}))
    assert [key for number, key in enumerate(keys) if f"-1e999<b>{number} " not in said] == []


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_link_that_was_cut_short_says_so(lesson):
    assert "damaged" in alerts(visit(lesson, z="eJyrVkpOzEvJTEks"))


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_text_field_keeps_whatever_is_typed_into_it(lesson):
    for key in fields(with_settings_open(visit(lesson), lesson), TEXTS).keys() - {"candidate", "references"}:
        for text in ("", MARKUP, "تساقط الثلج 0", "1 " * 30_000):
            app = with_settings_open(visit(lesson, **{key: text}), lesson)
            assert fields(app)[key].value == text
            assert not any("<img" in scene["picture"] for scene in scenes(app))


@pytest.mark.parametrize("lesson", LESSONS)
def test_what_is_taken_away_is_what_was_on_the_page(lesson, monkeypatch):
    shown = []
    monkeypatch.setattr(show, "player_data", lambda scene: shown.append(scene) or player_data(scene))
    app = visit(lesson)
    assert [scene.html for scene in shown] == [scene["picture"] for scene in scenes(app)]
    latex = "".join(latex_document("", working_and_result(scene)).decode() for scene in shown)
    assert re.findall("[^\x00-\x7f가-힣]", latex) == []
