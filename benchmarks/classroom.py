"""A class handing in at once, and a large class's board, on loopback: python -m benchmarks.classroom [URL]

With a URL it uses that PostgreSQL database, which should be an empty one.
"""

import asyncio
import os
import random
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.hall import hand_in, seated
from benchmarks.visitors import cpu_seconds, wait_until_idle
from metrics_classes.database import Database
from metrics_core.tools.homework.assignments import MAX_VARIANTS, Item, question_record
from metrics_core.tools.homework.class_list import Student as Listed
from metrics_core.tools.homework.exercises import exercise
from metrics_ui.homework.wording import phrasebook
from tests.browser.server import serving
from tests.browser.wire import visiting
from tests.classes.course import Course, boxes
from tests.students import MISTAKES, Student

TOPICS = ("precision", "brevity-penalty", "bleu", "rouge-l", "chain-rule")
SECONDS = 10


def questions():
    book = phrasebook("en")
    return [Item(tuple(exercise(topic, "medium", seed, book) for seed in range(MAX_VARIANTS))) for topic in TOPICS]


def answers(homework, place):
    """Three digits, with a typical mistake in one question of four."""
    draw, written = random.Random(place), []
    for number, item in enumerate(homework.items):
        question = item.variants[homework.variant(place, number)]
        mistake = draw.choice(MISTAKES[TOPICS[number % len(TOPICS)]].split()) if draw.random() < 0.25 else ""
        written.append(Student(draw, 3, mistake).solve(question_record(question)))
    return boxes(*written)


async def rush(address, server, course, book):
    homework = book.homework()
    written = [answers(homework, place) for place in range(len(course.desks))]
    async with seated([address], [desk.key for desk in course.desks]) as hall:
        start, used, gap = time.perf_counter(), cpu_seconds(server), 0.95 * SECONDS / len(hall)
        done = await asyncio.gather(*(hand_in(one, written[at], at * gap) for at, one in enumerate(hall)))
        took, used = time.perf_counter() - start, cpu_seconds(server) - used
    stored = [[receipt.code for receipt in result.receipts] for result in book.board().results]
    amiss = sum([receipt] != found for (receipt, _), found in zip(done, stored, strict=True))
    wait = np.percentile([seconds for _, seconds in done], 95)
    print(f"{len(hall)} hand-ins in {took:.1f} s, {amiss} lost or doubled, 95th percentile {wait:.2f} s", end="; ")
    print(f"{1000 * used / len(hall):.0f} ms of the server's CPU each")


async def board(address, server, course, book):
    for occasion in ("first", "second"):
        start, used = time.perf_counter(), cpu_seconds(server)
        where = {"class": course.room.id, "work": book.id}
        async with visiting(address, "classes", {"key/teacher": course.school.key}, **where) as teacher:
            assert "Projector" in teacher.buttons and not teacher.errors
            took, used = time.perf_counter() - start, cpu_seconds(server) - used
        print(f"The board for 1,000 students × 20 questions, {occasion} time: {took:.2f} s, {used:.2f} s of CPU")


def main(url):
    database, items = Database(url), questions()
    hall, large = (Course(database, [Listed(str(number)) for number in range(size)]) for size in (300, 1000))
    quiz, exam = hall.set(*items), large.set(*items * 4)
    homework = exam.homework()
    exam.enter({student.id: answers(homework, student.place) for student in large.students})
    with serving("--database", url) as (address, server):
        wait_until_idle(server)
        asyncio.run(rush(address, server, hall, quiz))
        asyncio.run(board(address, server, large, exam))
    print(f"Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1] if sys.argv[1:] else str(Path(folder, "classes.sqlite")))
