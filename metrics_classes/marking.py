"""One question's answers, marked as they arrive and stored with their verdicts, so that no board need mark again."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from metrics_core.tools.homework.answers import read_answer
from metrics_core.tools.homework.assignments import Assignment, Item
from metrics_core.tools.homework.checking import Checker
from metrics_core.tools.homework.questions import Question
from metrics_core.tools.homework.scripts import mark
from metrics_core.tools.homework.submissions import Submission
from metrics_core.tools.homework.verdicts import UNREADABLE, WRONG, Checked

HELD, BLANK = "held", "blank"
"""Beside the core's right, follows and wrong."""


class Work(NamedTuple):
    """Stored as a JSON array, in this order."""

    question: int
    variant: int
    written: dict[str, str]
    """By step, with any working beyond the main steps. A step for which an upload had no column is absent."""
    verdicts: dict[str, str]
    """For each main step."""
    causes: dict[str, str]
    """For each wrong step that a known mistake explains, the likeliest one."""
    fits: list[int]
    """Other variants to which these would be the right answers."""


_checker = lru_cache(maxsize=2_000)(Checker)


def checked(question: Question, written: Mapping[str, str]) -> dict[str, Checked]:
    """By the same rules as a sheet of answers."""
    answers = {(0, step): text.strip() for step, text in written.items()}
    alone = Assignment("", "en", (Item((question,)),))
    return mark(alone, [_checker(question)], Submission(0, "", "", answers)).checked[0]


def marked(item: Item, number: int, variant: int, written: Mapping[str, str]) -> Work:
    question = item.variants[variant]
    found = checked(question, written)

    def verdict(step: str) -> str:
        if step not in found:
            return BLANK if step in written else HELD
        return HELD if found[step].verdict == UNREADABLE else found[step].verdict

    verdicts = {step: verdict(step) for step in question.main_steps}
    wrong = [step for step in verdicts if verdicts[step] == WRONG]
    causes = {step: found[step].causes[0] for step in wrong if found[step].causes}
    # One wrong answer with an ordinary cause may match another variant by chance.
    fits = _variants_fitting(item, question, written) if len(wrong) > 1 or len(wrong) > len(causes) else []
    return Work(number, variant, dict(written), verdicts, causes, fits)


def _variants_fitting(item: Item, own: Question, written: Mapping[str, str]) -> list[int]:
    numbers = {step: read_answer(written.get(step, "")) for step in own.main_steps if not own.sheet.steps[step].words}

    def fits(other: Question) -> bool:
        return other.main_steps == own.main_steps and all(
            answer and answer.stands_for(other.sheet.truth[step]) for step, answer in numbers.items()
        )

    return [at for at, other in enumerate(item.variants) if numbers and other is not own and fits(other)]
