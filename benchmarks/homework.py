"""How well and how quickly mistakes are diagnosed: python -m benchmarks.homework"""

import random
import statistics
import time
from dataclasses import replace

from metrics_core.tools.files.text import File
from metrics_core.tools.homework.assignments import Assignment, Item, read_assignment
from metrics_core.tools.homework.checking import Checker
from metrics_core.tools.homework.diagnosis import Outcomes
from metrics_core.tools.homework.exercises import DIFFICULTIES, RECIPES, exercise
from metrics_core.tools.homework.grading import grade
from metrics_core.tools.homework.submissions import open_answers
from metrics_ui.exports import to_csv
from metrics_ui.homework.wording import phrasebook

SEEDS = range(1000, 1015)


def working(question, steps, mistake=None, digits=3):
    """What a learner writes who makes this mistake, rounding each step and carrying the rounded value on."""
    written, given = {}, {}
    for step in steps:
        if words := question.sheet.steps[step].words:
            written[step] = words
            continue
        value = Outcomes(question, step, dict(given)).under(*filter(None, [mistake]))
        written[step] = f"{value:#.{digits}g}"
        given[step] = float(written[step])
    return written


def exercises():
    for topic, recipes in RECIPES.items():
        for difficulty, recipe in zip(DIFFICULTIES, recipes, strict=True):
            for seed in SEEDS:
                yield exercise(topic, difficulty, seed, phrasebook("en" if seed % 2 else "ko")), recipe.mistakes.split()


def percent(flags):
    return f"{100 * statistics.mean(flags):.1f}% of {len(flags):,}"


def diagnosis(questions):
    for name, choose in {"every step": lambda steps: steps, "final answer only": lambda steps: steps[-1:]}.items():
        listed, alone = [], []
        for question, mistakes in questions:
            for mistake in mistakes:
                checked = Checker(question).check(working(question, choose(question.main_steps), mistake))
                if first := next((step for step in checked.values() if step.verdict == "wrong"), None):
                    listed.append(mistake in first.causes)
                    alone.append(first.causes == [mistake])
        print(f"{name}: true cause listed {percent(listed)}, alone {percent(alone)}")

    marked_wrong = [
        any(
            step.verdict != "right" for step in Checker(question).check(working(question, steps, None, digits)).values()
        )
        for question, _ in questions
        for steps in (question.main_steps, question.main_steps[-1:], list(question.sheet.steps))
        for digits in (2, 3, 4)
    ]
    print(f"correct work not marked right: {percent(marked_wrong)}")


def chance_and_speed(questions):
    draw, times = random.Random(0), []
    for digits in (2, 3, 4):
        explained = []
        for question, _ in questions:
            step = next(step for step in reversed(question.main_steps) if question.sheet.steps[step].kind != "words")
            guess = draw.uniform(0, 1) if (truth := question.sheet.truth[step]) <= 1 else draw.uniform(1, 2 * truth)
            start = time.perf_counter()
            checked = Checker(replace(question)).check({step: f"{guess:#.{digits}g}"})[step]
            times.append(1000 * (time.perf_counter() - start))
            explained += [bool(checked.causes)] * (checked.verdict == "wrong")
        print(f"a random wrong number of {digits} digits is given a cause: {percent(explained)}")
    print(f"one check, from nothing: median {statistics.median(times):.1f} ms, slowest {max(times):.1f} ms")


def grading():
    draw, topics = random.Random(0), (list(RECIPES)[:6] * 2)[:10]
    for count in (1, 30):
        items = [
            Item(tuple(exercise(topic, "medium", (n, v), phrasebook("en")) for v in range(count)))
            for n, topic in enumerate(topics)
        ]
        assignment = Assignment("", "en", tuple(items), tuple(f"{n:04}" for n in range(300)))
        rows = [["Student ID", *(f"Q{n} {step}" for n, item in enumerate(items, 1) for step in item.steps)]]
        for place, student in enumerate(assignment.students):
            rows.append([student])
            for topic, question in zip(topics, assignment.questions_for(place), strict=True):
                mistake = draw.choice(RECIPES[topic][1].mistakes.split()) if draw.random() < 0.3 else None
                answers = list(working(question, question.main_steps, mistake).values())
                rows[-1] += [f"{draw.random():.3f}" if draw.random() < 0.03 else answer for answer in answers]
        files = File("a.json", assignment.to_json().encode()), File("a.csv", to_csv(rows))
        start = time.perf_counter()
        grade(read_assignment(files[0]), open_answers(files[1]))
        print(f"300 students × 10 questions in {count} variants: {time.perf_counter() - start:.2f} s")


if __name__ == "__main__":
    began = time.perf_counter()
    found = list(exercises())
    print(f"one exercise takes {1000 * (time.perf_counter() - began) / len(found):.0f} ms to make")
    diagnosis(found)
    chance_and_speed(found)
    grading()
