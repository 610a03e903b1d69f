"""The first process's side: it starts workers as the room fills, and chooses one for each newcomer."""

import os
import subprocess
import sys
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from multiprocessing import Pipe, reduction
from multiprocessing.connection import Connection

import click

from metrics_ui import hosting
from metrics_ui.web.shell import tally
from metrics_ui.web.shell.undocumented.server import what_workers_share

FEW = 8
"""So many visitors need no worker, and one who studies alone never pays for one."""
MANY = 16
"""With so many in the first process, a newcomer does better to wait for a worker that is still starting."""


class Worker:
    """It starts when it is first needed, and again if it has ended."""

    def __init__(self, number: int, arguments: Sequence[str], tally_file: int) -> None:
        self.number, self._arguments, self._tally_file = number, arguments, tally_file
        self._line: Connection | None = None
        """The socket over which it is handed connections, for as long as it runs."""
        self._errands = ThreadPoolExecutor(1)  # The server must not wait for a worker that is busy.

    def start(self) -> None:
        self._errands.submit(self._start)

    def take(self, descriptor: int, request: bytes) -> None:
        """A connection, and what has been read from it."""
        self._errands.submit(self._send, descriptor, request)

    def _send(self, descriptor: int, request: bytes) -> None:
        try:
            self._start()
            if line := self._line:
                reduction.send_handle(line, descriptor, 0)  # On macOS, this waits until the worker has it.
                line.send_bytes(request)
        finally:
            os.close(descriptor)  # If the worker has not got it, the visitor's browser will try again.

    def _start(self) -> None:
        if self._line:
            return
        try:
            self._line, process = self._launch()
        except OSError as error:
            click.echo(f"  Worker {self.number} cannot be started: {error}", err=True)
        else:
            threading.Thread(target=self._await_end, args=[process], name="worker", daemon=True).start()

    def _launch(self) -> tuple[Connection, subprocess.Popen[bytes]]:
        from metrics_ui.classes.store import database  # The server need not wait for its libraries.

        line, far_end = Pipe()
        settings = {hosting.WORKER: str(self.number), hosting.TALLY: str(self._tally_file)}
        settings |= {hosting.FIRST_KEY: database().first_key, **what_workers_share()}
        with far_end:
            program = [sys.executable, "-P", "-m", "metrics_ui.web.workers.worker", *self._arguments]
            return line, subprocess.Popen(
                program,
                stdin=far_end.fileno(),
                env=os.environ | settings,
                pass_fds=[self._tally_file],
                start_new_session=True,  # Ctrl+C is for the first process, with which the workers end.
            )

    def _await_end(self, process: subprocess.Popen[bytes]) -> None:
        status = process.wait()
        tally.clear(self.number)
        self._line = None
        click.echo(f"  Worker {self.number} has ended with status {status}. Another starts when needed.", err=True)


class Crew:
    def __init__(self, workers: Sequence[Worker]) -> None:
        self.workers = {worker.number: worker for worker in workers}
        self._dealt = dict.fromkeys([0, *self.workers], 0)
        """Visitors given to each process since the room was last nearly empty."""

    def for_newcomer(self, visitors_here: int) -> Worker | None:
        """None if the first process is to keep them."""
        if visitors_here < FEW:
            self._dealt = dict.fromkeys(self._dealt, 0) | {0: visitors_here + 1}
            return None
        for worker in self.workers.values():
            worker.start()
        able = [number for number in self.workers if tally.is_ready(number) or visitors_here >= MANY]
        chosen = min([0, *able], key=self._dealt.__getitem__)
        self._dealt[chosen] += 1
        return self.workers.get(chosen)
