"""Seeded exercises in which each of the topic's typical mistakes changes the answer, and each in its own way."""

import math
import random
from collections.abc import Sequence
from itertools import count, product

from metrics_core.support.messages import InputError
from metrics_core.support.rules import OneOf
from metrics_core.tools.homework.diagnosis import Outcomes
from metrics_core.tools.homework.kinds.rouge import SWAPPED
from metrics_core.tools.homework.mistakes import Slip
from metrics_core.tools.homework.questions import Question
from metrics_core.tools.homework.recipes.phrasebook import Phrasebook
from metrics_core.tools.homework.recipes.recipe import Recipe
from metrics_core.tools.homework.rounding import could_pass_for
from metrics_core.tools.homework.topics import TOPICS, read_question

DIFFICULTIES = ("easy", "medium", "hard")
MOST_ATTEMPTS = 2_000
DISTINCT_BY = 0.01
"""Two answers differ if they do by this share of the larger, which three digits show even after rounded lines."""
BY_ONE = (Slip("no_clipping"), Slip("summed_references"))
"""A natural sentence seldom repeats a phrase more than once, so these may resemble a miscount."""


def exercise(topic: str, difficulty: str, seed: object, book: Phrasebook, preset: str = "textbook") -> Question:
    recipe, draw = _drawn(topic, difficulty, seed)
    for _ in range(MOST_ATTEMPTS):
        question = read_question(recipe.draft(draw, book, preset))
        if _is_telling(question, [Slip(code) for code in recipe.mistakes]) and not _has_look_alike(question):
            return question
    raise InputError("no_exercise", preset=preset, topic=topic, difficulty=difficulty)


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


def _alike(a: float, b: float) -> bool:
    return math.isclose(a, b, rel_tol=DISTINCT_BY)
