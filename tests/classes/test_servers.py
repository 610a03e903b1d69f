"""Real servers, and students who speak to them as a browser does."""

import asyncio
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import websockets

from benchmarks.hall import hand_in, receipt_on, seated
from benchmarks.visitors import visiting
from metrics_classes.database import Database
from metrics_core.tools.homework.class_list import Student
from metrics_ui import hosting
from tests.browser.server import free_port, serving
from tests.classes.course import RIGHT, Course, boxes
from tests.support import ROOT


def awaited(coroutine):
    """Runs in a thread of its own, because Playwright's loop may be running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def stored(book):
    return [[receipt.code for receipt in result.receipts] for result in book.board().results]


def test_every_receipt_outlives_a_killed_server(tmp_path):
    course = Course(Database(path := str(tmp_path / "classes.sqlite")), [Student(str(n)) for n in range(16)])
    book, keys, receipts = course.set(), [desk.key for desk in course.desks], {}
    course.database.engine.dispose()  # So that the next to open the file must recover it.

    async def until_killed(address, server):
        async def one(at, student):
            receipts[at], _ = await hand_in(student, boxes(RIGHT[at % 3]))
            if len(receipts) == 4:
                server.kill()

        async with seated([address], keys) as hall:
            ends = await asyncio.gather(*(one(*pair) for pair in enumerate(hall)), return_exceptions=True)
        assert {type(end) for end in ends} <= {type(None), websockets.ConnectionClosedError}

    async def all_again(address):
        async with seated([address], keys) as hall:
            assert {at: receipt_on(hall[at]) for at in receipts} == receipts
            return await asyncio.gather(*(hand_in(one, boxes(RIGHT[at % 3])) for at, one in enumerate(hall)))

    with serving("--database", path) as started:
        awaited(until_killed(*started))
    with serving("--database", path) as (address, _):
        again = awaited(all_again(address))
    assert len(receipts) >= 4 and all(receipts.values())
    assert stored(book) == [[receipt] for receipt, _ in again]
    assert {result.total for result in book.board().results} == {3}


def test_two_replicas_on_postgresql_serve_one_class(postgres):
    course = Course(Database(url := postgres.new_database()))
    book = course.set()

    async def in_two_tabs_each(addresses):
        async with seated(addresses, [desk.key for desk in course.desks for _ in addresses]) as hall:
            done = await asyncio.gather(*(hand_in(one, boxes(RIGHT[at // 2])) for at, one in enumerate(hall)))
        for address in addresses:
            async with visiting(address, "classes", {"key/teacher": course.school.key}, work=book.id) as teacher:
                assert "Projector" in teacher.buttons and not teacher.errors
        return [receipt for receipt, _ in done]

    with (
        serving("--database", url, stdout=subprocess.PIPE, text=True) as (first, one),
        serving("--database", url, "--no-teacher-link", stdout=subprocess.PIPE, text=True) as (second, other),
    ):
        assert next(line for line in one.stdout if "#teacher=" in line).strip().endswith(course.school.key)
        receipts = awaited(in_two_tabs_each([first, second]))
        other.kill()
        assert course.school.key not in other.stdout.read()
    assert receipts[::2] == receipts[1::2] and stored(book) == [[receipt] for receipt in receipts[::2]]


def test_streamlit_run_opens_the_teachers_link_too(tmp_path):
    course, port = Course(Database(path := str(tmp_path / "classes.sqlite"))), free_port()
    command = [sys.executable, "-m", "streamlit", "run", "app.py", f"--server.port={port}", "--server.headless=false"]
    env = os.environ | {hosting.DATABASE: path, "BROWSER": "echo Opened %s"}
    with subprocess.Popen(command, cwd=ROOT, env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            lines = (line.strip() for line in server.stdout if "#teacher=" in line)
            link = f"http://localhost:{port}/classes#teacher={course.school.key}"
            assert [next(lines), next(lines)] == [link, f"Opened {link}"]
        finally:
            server.kill()
