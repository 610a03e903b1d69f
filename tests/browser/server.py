"""The real app in a process of its own, on loopback."""

import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

COMMAND = str(Path(sys.executable).with_name("metrics-lab"))


def free_port():
    """It has just carried a connection, so for a minute the system gives it only to a server that names it."""
    with socket.create_server(("127.0.0.1", 0)) as probe, socket.create_connection(probe.getsockname()):
        probe.accept()[0].close()
        return probe.getsockname()[1]


def wait_until_answering(address, process, **options):
    for _ in range(1200):
        assert process.poll() is None, "the server stopped"
        try:
            urllib.request.urlopen(f"{address}/_stcore/health", timeout=1, **options).close()
            return
        except OSError:
            time.sleep(0.05)
    raise TimeoutError(address)


@contextmanager
def serving(*arguments, command=COMMAND, port=None, path="", **options):
    """Yields the server's address and its process."""
    port = port or free_port()
    words = [command, "serve", "--port", str(port), "--no-browser", *arguments]
    with subprocess.Popen(words, **{"stdout": subprocess.DEVNULL, **options}) as process:
        try:
            wait_until_answering(f"http://127.0.0.1:{port}{path}", process)
            yield f"http://127.0.0.1:{port}{path}", process
        finally:
            process.kill()
