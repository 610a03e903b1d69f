"""Passes a connection to the worker that is to answer it. From then on its bytes cost the first process nothing.

A worker puts its name in its sessions' IDs and its downloads' addresses. So an upload, a download and a visitor who
comes back after losing the network all find it again, whatever proxy or cookie rules stand between.
"""

import os
import re
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from metrics_ui.web.workers.crew import Crew, Worker

END_OF_HEAD = b"\r\n\r\n"
LONGEST_HEAD = 2**16
"""A longer one is no request of a worker's."""
_FILE = re.compile(rb"\w+ [^\s?]*/(?:upload_file/|media/[^\s?/]+\?)worker(\d{1,3})-")
_WEBSOCKET = re.compile(rb"GET [^\s?]*/_stcore/stream")
_EARLIER_SESSION = re.compile(rb"\r\nsec-websocket-protocol:[^,\r]*,[^,\r]*, *(?:worker(\d{1,3})-|\w)", re.IGNORECASE)


def name_of(number: int) -> str:
    return f"worker{number}-"


def is_newcomer(head: bytes) -> bool:
    return bool(_WEBSOCKET.match(head)) and not _EARLIER_SESSION.search(head)


def number_named(head: bytes) -> int:
    """That of the process whose file or session is asked for. What names no worker is the first process's."""
    named = _FILE.match(head) or _EARLIER_SESSION.search(head)
    return int(named[1] or 0) if named else 0


class Usher(HttpToolsProtocol):
    """The server's usual HTTP, but for a look at each request's head."""

    def __init__(self, crew: Crew, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._crew = crew
        self._unread: bytes | None = b""
        """The start of the next request. None while a request's body is arriving."""

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._unread = None

    def on_message_complete(self) -> None:
        super().on_message_complete()
        self._unread = b""

    def data_received(self, data: bytes | memoryview) -> None:
        if self._unread is None or self.scheme == "https":  # No other process could decrypt it.
            return super().data_received(data)
        self._unread += data
        head, is_whole, _ = (request := self._unread).partition(END_OF_HEAD)
        if not is_whole and len(head) < LONGEST_HEAD and request[:1].isalpha():
            return super().data_received(b"")  # So that the connection does not count as idle.
        self._unread = b""
        if not (worker := self._worker_for(head)):
            return super().data_received(request)
        worker.take(os.dup(self.transport.get_extra_info("socket").fileno()), request)
        return self.transport.abort()  # The copy keeps the connection open.

    def _worker_for(self, head: bytes) -> Worker | None:
        if is_newcomer(head):
            websockets = sum(not isinstance(connection, Usher) for connection in self.connections)
            return self._crew.for_newcomer(visitors_here=websockets)
        return self._crew.workers.get(number_named(head))
