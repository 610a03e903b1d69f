"""Topics, steps and diagnoses in the reader's language."""

import tomllib
from collections.abc import Iterable
from functools import cache

from metrics_core.scoring.catalogue import title_of
from metrics_core.tools.homework.assignments import SET_BY_HAND
from metrics_core.tools.homework.mistakes import Mistakes, OtherConvention
from metrics_core.tools.homework.recipes.phrasebook import Phrasebook
from metrics_core.tools.homework.sheet import Step
from metrics_core.tools.homework.topics import TOPICS
from metrics_core.tools.homework.verdicts import Checked
from metrics_ui.formats import number
from metrics_ui.i18n import catalogue, t
from metrics_ui.paths import asset


@cache
def phrasebook(lang: str) -> Phrasebook:
    return Phrasebook(**tomllib.loads(asset(f"practice/{lang}.toml")))


@cache
def starting_questions(lang: str) -> dict[str, tuple[str, str]]:
    """By topic, the two texts that its form starts from."""
    own = {name: topic.example for name, topic in TOPICS.items() if topic.example}
    translated = tomllib.loads(asset("practice/starting.toml")).get(lang, {})
    return own | {name: (first, second) for name, (first, second) in translated.items()}


def topic_name(topic: str) -> str:
    return t(f"homework.topic_{topic}") if topic in TOPICS or topic in SET_BY_HAND else title_of(topic)


def _key(step: Step) -> str:
    return step.family if step.which is None else f"{step.family}_n"


def step_name(step: Step) -> str:
    which = "[{},{}]".format(*step.which) if isinstance(step.which, tuple) else str(step.which)
    return t(f"steps.{_key(step)}", which=which)


def step_hint(step: Step) -> str:
    return t(f"steps.{_key(step)}_hint")


def expected(value: float | str) -> str:
    return value if isinstance(value, str) else number(float(value))


def is_cause(code: str) -> bool:
    return f"{code}_hint" in catalogue("mistakes", "en")


def cause_name(code: str) -> str:
    return t(f"mistakes.{code}")


def explanations(found: Iterable[Mistakes]) -> list[str]:
    """Alternatives, each of which would explain an answer. Other conventions share one, which comes last."""
    said, presets = [], []
    for mistakes in found:
        if isinstance(mistakes[0], OtherConvention):
            presets.append(mistakes[0].preset)
        else:
            said.append(" ".join(t(f"mistakes.{mistake.code}_hint") for mistake in mistakes))
    if presets:
        said.append(t("mistakes.other_convention_hint", preset=", ".join(presets)))
    return list(dict.fromkeys(said))


def diagnoses(checked: Checked) -> list[str]:
    return explanations(checked.explanations) or [t("homework.near" if checked.is_near else "homework.no_cause")]


def look_alike(checked: Checked) -> str:
    """For a credited answer whose digits a mistake gives too; otherwise empty."""
    names = dict.fromkeys(cause_name(mistake.code) for mistakes in checked.look_alikes for mistake in mistakes)
    return t("homework.look_alike", causes=", ".join(names)) if names else ""
