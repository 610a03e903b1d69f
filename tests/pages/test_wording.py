import re
from string import Formatter

import pytest

from metrics_ui.course import LESSONS
from metrics_ui.i18n import catalogue, literal
from metrics_ui.paths import ASSETS
from tests.support import ROOT

AREAS = [*LESSONS, *sorted(path.stem for path in (ASSETS / "locales" / "ko").iterdir())]


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


@pytest.mark.parametrize("area", AREAS)
def test_both_languages_say_the_same_things(area):
    english, korean = catalogue(area, "en"), catalogue(area, "ko")
    assert english.keys() == korean.keys()
    assert [key for key in english if placeholders(english[key]) != placeholders(korean[key])] == []


@pytest.mark.parametrize("area", AREAS)
def test_no_particle_that_depends_on_the_word_follows_a_placeholder(area):
    particle = re.compile(r"\}[”)]?(은|는|이|가|을|를|과|와|로|으로)[\s,.]")
    bare = {key: re.sub(r"\([^()]*\{[^()]*\)", "", text) for key, text in catalogue(area, "ko").items()}
    assert [key for key, text in bare.items() if particle.search(text)] == []


def test_every_code_in_the_source_is_worded():
    sources = [
        path.read_text(encoding="utf-8")
        for part in ("metrics_classes", "metrics_core", "metrics_ui", "pages")
        for path in (ROOT / part).rglob("*.py")
    ]
    codes = {code for text in sources for code in re.findall(r'(?:InputError|notice)\(\s*"(\w+)"', text)}
    assert codes - catalogue("messages", "en").keys() == set()
    keys = {key for text in sources for key in re.findall(r'\bt(?:_markdown)?\(\s*"([\w-]+)\.([\w-]+)"', text)}
    assert [key for key in keys if key[1] not in catalogue(key[0], "en")] == []


@pytest.mark.parametrize("lesson", LESSONS[1:])
def test_every_lesson_has_prose_in_both_languages(lesson):
    english, korean = (
        (ASSETS / "lessons" / lesson / f"{lang}.md").read_text(encoding="utf-8") for lang in ("en", "ko")
    )
    assert english.count("# ") == korean.count("# ") > 0


def test_backticks_cannot_end_a_literal():
    assert literal("a ``b`` c") == "``` a ``b`` c ```"
