"""Questions, steps and diagnoses in the reader's language."""

import re
import tomllib
from functools import cache

from metrics_core.scoring.catalogue import title_of
from metrics_core.tools.homework.checking import Checked
from metrics_core.tools.homework.diagnosis import Mistakes, code_of
from metrics_core.tools.homework.phrasebook import Phrasebook
from metrics_core.tools.homework.questions import OTHER_CONVENTION, Question
from metrics_ui.formats import number, setting
from metrics_ui.i18n import t
from metrics_ui.paths import asset
from metrics_ui.scenes.kit.parts import reference_label


@cache
def phrasebook(lang: str) -> Phrasebook:
    return Phrasebook(**tomllib.loads(asset(f"practice/{lang}.toml")))


def topic_name(topic: str) -> str:
    return title_of(topic) if re.match("rouge[^-]", topic) else t(f"homework.topic_{topic}")


def kind_of(step: str) -> tuple[str, str]:
    """What sort of step it is, and which one of that sort.

    >>> [kind_of(step) for step in ["p2", "clip:the cat", "L[2,3]", "bp"]]
    [('p#', '2'), ('clip#', 'the cat'), ('L#', '[2,3]'), ('bp', '')]
    """
    found = re.fullmatch(r"(\w+):(.*)|(L)(\[.*)|(\D+)(\d+)", step)
    kind, which = filter(None, found.groups()) if found else (step, "")
    return kind + "#" * bool(which), which


def _key(step: str) -> str:
    return kind_of(step)[0].replace("#", "_n")


def step_name(step: str) -> str:
    return t(f"steps.{_key(step)}", which=kind_of(step)[1])


def step_hint(step: str) -> str:
    return t(f"steps.{_key(step)}_hint")


def expected(value: float | str) -> str:
    return value if isinstance(value, str) else number(float(value))


def cause_name(code: str) -> str:
    return t(f"mistakes.{code}")


def explanation(mistakes: Mistakes) -> str:
    if code_of(mistakes[0]) == OTHER_CONVENTION:
        return t("mistakes.other_convention_hint", preset=mistakes[0].partition("/")[2])
    return " ".join(t(f"mistakes.{code_of(mistake)}_hint") for mistake in mistakes)


def diagnoses(checked: Checked) -> list[str]:
    """Alternatives, each of which would explain the answer."""
    found = [explanation(m) for m in checked.explanations if code_of(m[0]) != OTHER_CONVENTION]
    if checked.conventions:
        found.append(t("mistakes.other_convention_hint", preset=", ".join(checked.conventions)))
    return list(dict.fromkeys(found)) or [t("homework.near" if checked.is_near else "homework.no_cause")]


def task(question: Question) -> str:
    """The question in one sentence, with the convention that it is to be answered under."""
    if not question.metric:
        vocabulary = question.settings.get("vocabulary", "words+end+unk")
        return t(f"homework.task_{question.topic}", vocabulary=t(f"settings.vocabulary_{vocabulary.replace('+', 'p')}"))
    settings, changes = question.result.settings, question.settings
    if question.metric == "bleu":
        weights = ", ".join(number(weight, 3) for weight in settings.order_weights)
        names = ", ".join(map(step_name, question.main_steps))
        sentence = t(f"homework.task_{question.topic}", order=settings.max_order, weights=weights, names=names)
    else:
        sentence = t("homework.task_rouge", metric=title_of(question.topic), beta=settings.beta)
    others = [
        f"{name} = {setting(value)}" for name, value in changes.items() if name not in ("max_order", "weights", "beta")
    ]
    said = [sentence, t("homework.convention", preset=", ".join([question.preset, *others]))]
    if settings.tokenizer == "words" and settings.lowercase:
        said.append(t("homework.usual_tokens"))
    if "bp" in question.main_steps and len(question.references) > 1:
        said.append(t("homework.rule_for_r", rule=t(f"settings.reference_length_{settings.reference_length}")))
    return " ".join(said)


def givens(question: Question) -> list[tuple[str, str]]:
    """The question's texts, each with its label. The later lines of a corpus or a table have none."""
    if question.metric:
        labels = [reference_label(at, len(question.references)) for at in range(len(question.references))]
        return [(t("scene.candidate"), question.candidate), *zip(labels, question.references, strict=True)]
    if question.topic == "chain-rule":
        sentence = [(t("scene.sentence"), " ".join(question.settings["tokens"]))] if question.settings else []
        return [*sentence, (t("homework.factors"), "  ".join(question.candidate.split()))]
    first, second = (t(f"homework.{side}_{question.topic}") for side in ("first", "second"))
    return [(first, question.candidate), *(("" if at else second, text) for at, text in enumerate(question.references))]
