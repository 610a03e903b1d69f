"""How fairly and how quickly simulated students are marked: python -m benchmarks.homework"""

import gc
import random
import statistics
import time
from collections import defaultdict

from metrics_core.tools.files.text import File
from metrics_core.tools.homework.assignments import Assignment, Item, question_record, read_assignment
from metrics_core.tools.homework.checking import Checker
from metrics_core.tools.homework.exercises import DIFFICULTIES, exercise
from metrics_core.tools.homework.grading import grade
from metrics_core.tools.homework.submissions import open_answers
from metrics_core.tools.homework.topics import TOPICS, read_question
from metrics_ui.exports import to_csv
from metrics_ui.homework.wording import phrasebook
from tests.students import MISTAKES, Student, careful, final, mistakes_that_show

SEEDS = range(1000, 1010)
BOXES = {"every box": dict, "final answer only": final}


def exercises():
    for topic in TOPICS:
        for difficulty in DIFFICULTIES:
            for seed in SEEDS:
                yield topic, exercise(topic, difficulty, seed, phrasebook("en" if seed % 2 else "ko"))


def sound_work(checker, record, draw):
    for digits in (2, 3, 4):
        for counts_decimals in (False, False, True):
            answers = Student(draw, digits, counts_decimals=counts_decimals).solve(record)
            for boxes, choose in BOXES.items():
                verdicts = {found.verdict for found in checker.check(choose(answers)).values()}
                yield f"sound work at {digits} digits is refused, {boxes}", verdicts != {"right"}
            [(step, text)] = final(answers).items()
            if abs(float(text) / float(careful(record)[step]) - 1) < 0.03:
                found = checker.check({step: text})[step]
                yield "a sound final answer less than 3% out is refused", found.verdict != "right"


def mistaken_work(topic, checker, record, draw):
    for boxes, choose in BOXES.items():
        for mistake in mistakes_that_show(topic, record, choose):
            checked = checker.check(choose(Student(draw, 3, mistake).solve(record))).values()
            first = next((found for found in checked if found.verdict == "wrong"), None)
            yield f"a mistake is credited, {boxes}", first is None
            if first:
                yield f"its true cause is listed, {boxes}", mistake in first.causes
                yield f"and is the only one, {boxes}", first.causes == [mistake]


def other_numbers(checker, record, draw):
    [(step, text)] = final(careful(record)).items()
    for percent in (1, 2, 3):
        for sign in (1, -1):
            answer = f"{float(text) * (1 + sign * percent / 100):#.4g}"
            yield f"an answer {percent}% out is credited", checker.check({step: answer})[step].is_credited
    for digits in (2, 3, 4):
        guess = draw.uniform(0, 1) if float(text) <= 1 else draw.uniform(1, 2 * float(text))
        if (found := checker.check({step: f"{guess:#.{digits}g}"})[step]).verdict == "wrong":
            yield f"a random wrong number of {digits} digits is given a cause", bool(found.causes)


def fairness(questions):
    draw, flags = random.Random(0), defaultdict(list)
    for topic, question in questions:
        case = Checker(question), question_record(question), draw
        for name, flag in (*sound_work(*case), *mistaken_work(topic, *case), *other_numbers(*case)):
            flags[name].append(flag)
    for name, found in flags.items():
        print(f"{name}: {sum(found):,} of {len(found):,}, {statistics.mean(found):.1%}")


def one_check(questions):
    gc.freeze()  # Or one check is charged for a sweep of every exercise that this run holds.
    times = []
    for _, question in questions:
        start = time.process_time()
        Checker(read_question(question.record)).check({"score": "0.123"})
        times.append(1000 * (time.process_time() - start))
    print(f"one wrong answer, from nothing: median {statistics.median(times):.1f} ms, slowest {max(times):.1f} ms")


def grading():
    draw, topics = random.Random(0), (list(TOPICS)[:6] * 2)[:10]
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
                mistake = draw.choice(MISTAKES[topic].split()) if draw.random() < 0.3 else ""
                answers = Student(draw, draw.choice([2, 3, 3, 4]), mistake).solve(question_record(question)).values()
                rows[-1] += [f"{draw.random():.3f}" if draw.random() < 0.03 else answer for answer in answers]
        files = File("a.json", assignment.to_json().encode()), File("a.csv", to_csv(rows))
        start = time.process_time()
        grade(read_assignment(files[0]), open_answers(files[1]))
        print(f"300 students × 10 questions in {count} variants: {time.process_time() - start:.2f} s")


if __name__ == "__main__":
    began = time.process_time()
    found = list(exercises())
    print(f"one exercise takes {1000 * (time.process_time() - began) / len(found):.0f} ms to make")
    fairness(found)
    one_check(found)
    grading()
