"""Which process answers a request, and what the processes share."""

import asyncio
import os
import random
import socket
import sys
from collections import Counter
from importlib import import_module
from itertools import pairwise
from types import SimpleNamespace

import pytest
import uvicorn
from uvicorn.server import ServerState

from metrics_ui import hosting
from metrics_ui.web.shell import memory, tally
from metrics_ui.web.shell.undocumented import server
from metrics_ui.web.workers import usher, worker
from metrics_ui.web.workers.crew import FEW, MANY, Crew, Worker
from tests.browser.wire import run_apart

STREAM = b"GET /lab/_stcore/stream HTTP/1.1\r\nHost: a\r\nSec-WebSocket-Protocol: streamlit, 2|ab|cd|17"


@pytest.mark.parametrize(
    ("head", "is_new", "number"),
    [
        (STREAM, True, 0),
        (STREAM + b"\r\nAccept: a, b, worker2-c", True, 0),
        (STREAM + b", 7f3a-11", False, 0),
        (STREAM.lower().replace(b"get", b"GET") + b",worker12-7f3a\r\nOrigin: b", False, 12),
        (b"PUT /_stcore/upload_file/worker3-7f3a/11 HTTP/1.1", False, 3),
        (b"DELETE /lab/_stcore/upload_file/7f3a/11 HTTP/1.1", False, 0),
        (b"GET /media/9c.csv?worker2- HTTP/1.1", False, 2),
        (b"GET /media/a/b?worker2- HTTP/1.1", False, 0),
        (b"GET /bleu?candidate=/upload_file/worker2-+/_stcore/stream HTTP/1.1", False, 0),
        (b"GET /media/9c.csv HTTP/1.1\r\nReferer: /media/a?worker2-", False, 0),
    ],
)
def test_a_request_names_its_worker_only_where_a_worker_put_the_name(head, is_new, number):
    assert (usher.is_newcomer(head), usher.number_named(head)) == (is_new, number)


@pytest.mark.parametrize("seed", range(20))
def test_however_requests_are_cut_only_a_workers_is_passed_on_and_whole(seed):
    theirs = b"PUT /_stcore/upload_file/worker1-a/b HTTP/1.1\r\nHost: a\r\nContent-Length: 0\r\n\r\n"
    ours = b"PUT /upload HTTP/1.1\r\nHost: a\r\nContent-Length: %d\r\n\r\n%s" % (len(theirs), theirs)
    draw, passed_on, bodies = random.Random(seed), [], []

    async def app(scope, receive, send):
        bodies.append(b"")
        while True:
            bodies[-1] += (part := await receive())["body"]
            if not part["more_body"]:
                break
        await send({"type": "http.response.start", "status": 204})
        await send({"type": "http.response.body"})

    def take(descriptor, request):
        os.close(descriptor)
        passed_on.append(request)

    async def converse():
        crew, (near, far) = Crew([SimpleNamespace(number=1, take=take)]), socket.socketpair()
        settings = {"config": uvicorn.Config(app, log_config=None), "server_state": ServerState(), "app_state": {}}
        protocol = usher.Usher(crew, **settings)
        await asyncio.get_running_loop().connect_accepted_socket(lambda: protocol, far)
        reader, writer = await asyncio.open_connection(sock=near)
        for request in (ours, ours, theirs):
            cuts = sorted({0, len(request), len(request) - len(theirs), *draw.sample(range(len(request)), 3)})
            for start, end in pairwise(cuts):
                protocol.data_received(request[start:end])
            if request is ours:
                assert b"204" in await reader.readuntil(b"\r\n\r\n")
        writer.close()

    run_apart(converse())
    assert (bodies, passed_on) == ([theirs, theirs], [theirs])


def test_a_worker_whose_connection_did_not_arrive_ends_and_so_can_be_replaced(monkeypatch):
    (near, far), statuses = socket.socketpair(), []
    with near, monkeypatch.context() as patch, pytest.raises(RuntimeError):
        patch.setattr(sys, "stdin", SimpleNamespace(fileno=far.detach))
        patch.setattr(os, "_exit", statuses.append)
        near.send(b"\1")  # All that Linux delivers to a process that may open no more files.
        worker._Server(uvicorn.Config("", log_config=None))._receive(None)
    assert statuses == [1]


def test_a_worker_that_cannot_start_is_reported_and_its_visitor_is_not_left_waiting(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "removed"))
    near, far = socket.socketpair()
    with near:
        Worker(2, [], near.fileno()).take(far.detach(), STREAM)
        near.settimeout(60)
        assert near.recv(1) == b""
    assert "Worker 2 cannot be started" in capsys.readouterr().err


def test_windows_keeps_to_one_process(monkeypatch):
    serve, calls = import_module("metrics_ui.cli.serve"), []
    monkeypatch.setattr(serve, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setitem(sys.modules, "resource", None)
    monkeypatch.setattr(server, "set_for_uvicorn", lambda **settings: calls.append(settings))
    monkeypatch.setattr(server, "run_command", calls.append)
    serve._run(["run"], workers=4)
    assert calls == ["run"]


@pytest.fixture
def crew():
    started = set()
    yield Crew([SimpleNamespace(number=n, start=lambda n=n: started.add(n)) for n in (1, 2)]), started
    for number in (1, 2):
        tally.clear(number)


def as_worker(monkeypatch, number, action, *arguments):
    with monkeypatch.context() as patch:
        patch.setenv(hosting.WORKER, str(number))
        action(*arguments)


def arrive(crew, room, count):
    for _ in range(count):
        room[getattr(crew.for_newcomer(room[0]), "number", 0)] += 1
    return dict(room)


def test_a_few_need_no_worker_and_a_class_is_shared_among_those_that_are_ready(crew, monkeypatch):
    (crew, started), room = crew, Counter()
    assert arrive(crew, room, FEW) == {0: FEW} and not started
    assert arrive(crew, room, 2) == {0: FEW + 2} and started == {1, 2}
    as_worker(monkeypatch, 2, tally.say_ready)
    assert arrive(crew, room, FEW + 4) == {0: FEW + 3, 2: FEW + 3}
    assert arrive(crew, room, 3 * (MANY + 5) - room.total()) == dict.fromkeys(range(3), MANY + 5)


def test_what_one_worker_holds_leaves_less_room_in_another(crew, monkeypatch):
    monkeypatch.setattr(memory, "_held", Counter)
    as_worker(monkeypatch, 1, memory.has_room, "a", 0.7 * memory.MOST_HELD)
    assert not memory.has_room("b", 0.4 * memory.MOST_HELD)
    assert memory.has_room("b", 0.3 * memory.MOST_HELD) and memory.has_room("c", memory.ALWAYS_ALLOWED)
    tally.clear(1)
    assert memory.has_room("b", memory.MOST_HELD)


@pytest.mark.parametrize(
    ("cores", "gigabytes", "limit", "workers"),
    [(2, 16, "max", 2), (16, 64, "max", 4), (8, 8, "max", 2), (8, 2, "max", 1), (64, 256, "4000000000", 1)],
)
def test_the_usual_number_of_workers_fits_the_machine(monkeypatch, tmp_path, cores, gigabytes, limit, workers):
    serve = import_module("metrics_ui.cli.serve")
    (tmp_path / "limit").write_text(f"{limit}\n")
    monkeypatch.setattr(serve, "CONTAINERS_MEMORY", tmp_path / "limit")
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(cores), raising=False)
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(total=gigabytes * 10**9))
    assert serve._usual_workers() == workers
