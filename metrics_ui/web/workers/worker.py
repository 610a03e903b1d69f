"""A worker, run as a program: the same app on no port. Its connections come through its standard input."""

import asyncio
import os
import socket
import sys
import threading
from multiprocessing import reduction
from multiprocessing.connection import Connection
from typing import Any

import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from metrics_ui import hosting
from metrics_ui.web.shell import tally
from metrics_ui.web.shell.undocumented import server, sessions
from metrics_ui.web.workers import usher


class _Begun(HttpToolsProtocol):
    """HTTP on a connection of which the first process has read the start."""

    def __init__(self, request: bytes, owner: uvicorn.Server) -> None:
        super().__init__(owner.config, owner.server_state, owner.lifespan.state)
        self._request = request

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self.data_received(self._request)


class _Server(uvicorn.Server):
    async def startup(self, sockets: object = None) -> None:
        await super().startup(sockets=[])
        sessions.put_in_ids(usher.name_of(tally.own_number()))
        threading.Thread(target=self._receive, args=[asyncio.get_running_loop()], name="line", daemon=True).start()
        tally.say_ready()

    def handle_exit(self, sig: int, frame: object) -> None:
        os._exit(128 + sig)  # A slow farewell would never end, since the visitors would be sent straight back.

    def _receive(self, loop: asyncio.AbstractEventLoop) -> None:
        line = Connection(sys.stdin.fileno())
        try:
            while True:
                descriptor, request = reduction.recv_handle(line), line.recv_bytes()
                asyncio.run_coroutine_threadsafe(self._answer(descriptor, request), loop)
        except EOFError:  # However the first process ends, its end of the line is closed.
            os._exit(0)
        finally:  # A worker that can take no more connections makes way for one that can.
            os._exit(1)

    async def _answer(self, descriptor: int, request: bytes) -> None:
        try:
            connection = socket.socket(fileno=descriptor)
        except OSError:  # macOS may refuse one whose visitor has gone meanwhile.
            os.close(descriptor)
        else:
            await asyncio.get_running_loop().connect_accepted_socket(lambda: _Begun(request, self), connection)


def _serve(app: str, settings: dict[str, Any]) -> None:
    # One request to a connection, since the next may be for another process.
    _Server(uvicorn.Config(app, **settings, limit_connection_max_age=0)).run()


if __name__ == "__main__":
    tally.join(int(os.environ[hosting.TALLY]))
    server.serve_with(_serve)
    server.run_command(*sys.argv[1:])
