"""Seeded exercises in which each of the topic's typical mistakes changes the answer, and each in its own way."""

import math
import random
from collections.abc import Sequence
from itertools import count, islice, product

from metrics_core.support.messages import InputError
from metrics_core.support.rules import OneOf
from metrics_core.tools.homework.diagnosis import Outcomes
from metrics_core.tools.homework.kinds.rouge import SWAPPED
from metrics_core.tools.homework.mistakes import Miscount, Slip
from metrics_core.tools.homework.questions import Question
from metrics_core.tools.homework.recipes.phrasebook import Phrasebook
from metrics_core.tools.homework.recipes.recipe import Recipe
from metrics_core.tools.homework.rounding import could_pass_for, stays_within_drift
from metrics_core.tools.homework.topics import TOPICS, read_question

DIFFICULTIES = ("easy", "medium", "hard")
MOST_ATTEMPTS = 2_000
DISTINCT_BY = 0.01
"""Two answers differ if they do by this share of the larger, which three digits show even after rounded lines."""
BY_ONE = (Slip("no_clipping"), Slip("summed_references"))
"""A natural sentence seldom repeats a phrase more than once, so these may resemble a miscount."""


def exercise(topic: str, difficulty: str, seed: object, book: Phrasebook, preset: str = "textbook") -> Question:
    recipe, draw = _drawn(topic, difficulty, seed)
    slips = [Slip(code) for code in recipe.mistakes]
    drafts = (read_question(recipe.draft(draw, book, preset)) for _ in range(MOST_ATTEMPTS))
    fair = (q for q in drafts if _is_telling(q, slips) and not _has_look_alike(q) and _survives_rounding(q))
    confusions: dict[Question, int] = {}
    for question in islice(fair, TOPICS[topic].shortlist):
        confusions[question] = _confusions(question)
        if not confusions[question]:
            break
    if not confusions:
        raise InputError("no_exercise", preset=preset, topic=topic, difficulty=difficulty)
    return min(confusions, key=confusions.__getitem__)


def _drawn(topic: str, difficulty: str, seed: object) -> tuple[Recipe, random.Random]:
    entry = TOPICS[OneOf(TOPICS).check("topic", topic)]
    draw = random.Random(f"{topic}/{difficulty}/{seed}")
    return draw.choice(getattr(entry, OneOf(DIFFICULTIES).check("difficulty", difficulty))), draw


def exercise_on(cause: str, topic: str, first_seed: int) -> tuple[str, str, int] | None:
    """The topic, difficulty and seed of the easiest exercise that this mistake would spoil, in its own topic if it can.

    >>> exercise_on("summed_references", "precision", 7)
    ('precision', 'medium', 7)
    """
    for name, difficulty in product(sorted(TOPICS, key=lambda name: name != topic), DIFFICULTIES):
        if any(cause in recipe.mistakes for recipe in getattr(TOPICS[name], difficulty)):
            seeds = (seed for seed in count(first_seed) if cause in _drawn(name, difficulty, seed)[0].mistakes)
            return name, difficulty, next(seeds)
    return (topic, "easy", first_seed) if topic in TOPICS else None


def _is_telling(question: Question, slips: Sequence[Slip]) -> bool:
    """Whether each slip leaves answers that neither the right ones, nor another slip's, nor a miscount's resemble."""
    steps = question.main_steps
    right = [question.sheet.truth[step] for step in steps]
    if min(right) < 1e-9 or (right[-1] == 1 and Slip("longer_on_tie") not in slips):
        return False  # 0 and 1 are too easy to guess, but a tie in length has no other answer.
    outcomes = [Outcomes(question, step, {}) for step in steps]
    rows = [right]
    for slip in slips:
        row = [found.under(slip) for found in outcomes]
        if any(all(map(_alike, row, other)) for other in rows):
            return False
        # With β = 1, F is the same whichever way round precision and recall are.
        if slip != SWAPPED and could_pass_for(row[-1], right[-1]):
            return False
        first = next(at for at in range(len(steps)) if not _alike(row[at], right[at]))
        miscounts = Outcomes(question, steps[first], dict(zip(steps[:first], row, strict=False))).miscounts
        if slip not in BY_ONE and any(_alike(row[first], value) for value in miscounts.values()):
            return False
        rows.append(row)
    return True


def _has_look_alike(question: Question) -> bool:
    """Whether any slip changes a step that is asked for by so little that it might be credited."""
    sheet = question.sheet
    return any(
        could_pass_for(value, sheet.truth[step])
        for step in question.main_steps
        if not sheet.steps[step].is_counted
        for value in Outcomes(question, step, {}).slips.values()
    )


def _survives_rounding(question: Question) -> bool:
    """Whether sound work at the usual digits always ends near enough to be credited."""
    sheet = question.sheet
    return all(stays_within_drift(sheet, step) for step in question.main_steps if not sheet.steps[step].is_counted)


def _confusions(question: Question) -> int:
    """How many of all the known slips leave a final answer that another, or a miscount, leaves too."""
    outcomes = Outcomes(question, question.main_steps[-1], {})
    found = [(mistake.code, value) for (mistake,), value in {**outcomes.slips, **outcomes.miscounts}.items()]
    confused = {a for (a, x), (b, y) in product(found, found) if a != b and math.isclose(x, y, rel_tol=DISTINCT_BY / 4)}
    return len(confused - {Miscount.code})


def _alike(a: float, b: float) -> bool:
    return math.isclose(a, b, rel_tol=DISTINCT_BY)
