"""A crowded server, whose newest visitors are a worker's."""

import asyncio
import os
import re
import signal
import subprocess
import time
from contextlib import AsyncExitStack, ExitStack, contextmanager

import psutil
import pytest
from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from metrics_ui import hosting
from metrics_ui.web.workers.crew import FEW
from tests.browser.server import COMMAND, serving
from tests.browser.visitor import frames_of, settle, type_into
from tests.browser.wire import run_apart, visiting


def stream_of(address):
    return address.replace("http", "ws") + "/_stcore/stream"


async def newcomers_session(address):
    async with visiting(address, "glossary") as visitor:
        return visitor.session


@contextmanager
def crowded(*arguments, **options):
    """The next several newcomers go to the worker."""
    with serving("--workers", "2", *arguments, **options) as (address, server), ExitStack() as room:
        for _ in range(FEW):
            room.enter_context(connect(stream_of(address)))
        assert not psutil.Process(server.pid).children()
        deadline = time.monotonic() + 90
        while not run_apart(newcomers_session(address)).startswith("worker1-"):
            assert time.monotonic() < deadline
            time.sleep(0.5)
        yield address, server


def sessions_in(frames):
    messages = map(ForwardMsg.FromString, frames)
    return {message.new_session.initialize.session_id for message in messages if message.HasField("new_session")}


def on_worker(page):
    frames = frames_of(page)
    page.add_init_script("WebSocket = class extends WebSocket { constructor(...a) { window.line = super(...a); } }")
    page.reload()
    settle(page)
    assert all(session.startswith("worker1-") for session in sessions_in(frames)) and frames
    return frames


def test_uploads_downloads_and_a_lost_network_find_the_worker_again(visit):
    with crowded("--base-path", "lab", path="/lab") as (address, _):
        page = visit("corpus", at=address, source="upload")
        frames = on_worker(page)
        rows = b"hyp,ref\nzebra b,a b\n" + b"c d e f g h,c d e f g i\n" * 20_000
        page.locator("input[type=file]").first.set_input_files(
            {"name": "a.csv", "mimeType": "text/csv", "buffer": rows}
        )
        expect(page.get_by_text("20,001 lines against")).to_be_visible()
        settle(page)
        with page.expect_websocket() as reconnection:
            page.evaluate("window.line.close()")
        reconnection.value.wait_for_event("framereceived")
        with page.expect_download() as download:
            settle(page).get_by_role("button", name="JSON").first.click()
        assert "BLEU" in download.value.path().read_text(encoding="utf-8").upper()
        assert len(sessions_in(frames)) == 1


def test_a_worker_knows_the_teacher_keeps_the_guards_is_replaced_and_ends_with_the_server(visit, tmp_path):
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    env = os.environ | {hosting.DATABASE: str(tmp_path / "classes.sqlite")}
    with crowded(env=env, **output) as (address, server):
        teacher = visit("classes", at=address)
        on_worker(teacher)
        teacher.goto("about:blank")
        teacher.goto(next(line.strip() for line in server.stdout if "#teacher=" in line))
        expect(teacher.get_by_role("textbox", name="Paste the class list")).to_be_visible()
        with pytest.raises(InvalidStatus, match="403"):
            connect(stream_of(address), origin="http://elsewhere.invalid", subprotocols=["streamlit", "x", "worker1-x"])

        page = visit("clipping", at=address, candidate="a x", references="a b")
        on_worker(page)
        type_into(page, "Candidate", "a x y")
        page.wait_for_url(re.compile(r"a\+x\+y"))
        [worker] = psutil.Process(server.pid).children()
        with page.expect_websocket() as reconnection:
            worker.terminate()
        reconnection.value.wait_for_event("framereceived", timeout=90_000)
        type_into(settle(page), "Candidate", "a x y z")
        expect(page.locator(".answer")).to_contain_text("1/4")
        server.kill()
        log = server.stdout.read()  # It ends only when the new worker has let go of it too.
    assert "Traceback" not in log and "#teacher=" not in log
    assert log.count("Worker 1 has ended with status 143") == 1


def test_a_rush_on_a_new_server_waits_for_a_worker_and_is_shared_evenly_though_the_terminal_allows_few_files(tmp_path):
    async def rush(address):
        async with AsyncExitStack() as room:
            arrivals = (room.enter_async_context(visiting(address, "glossary")) for _ in range(80))
            return [visitor.session for visitor in await asyncio.gather(*arrivals)]

    (command := tmp_path / "terminal").write_text(f'#!/bin/sh\nulimit -Sn 128\nexec "{COMMAND}" "$@"\n')
    command.chmod(0o700)
    with serving("--workers", "2", command=command) as (address, _):
        sessions = run_apart(rush(address))
    assert sum(session.startswith("worker1-") for session in sessions) == 40


def test_ctrl_c_ends_a_crowded_server_and_its_worker_as_no_failure():
    with crowded(stderr=subprocess.PIPE, text=True) as (_, server):
        server.send_signal(signal.SIGINT)
        _, log = server.communicate(timeout=60)
    assert server.returncode == 0 and "Aborted" not in log and "Traceback" not in log
