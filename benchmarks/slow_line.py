"""A slow network between a browser and a server on loopback, which counts the bytes that it delivers."""

import contextlib
import socket
import socketserver
import threading
import time
from urllib.parse import urlsplit

BYTES_A_SECOND = 4_000_000 / 8
PACKET = 4096


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        with socket.create_connection(("127.0.0.1", self.server.target)) as server:
            threading.Thread(target=carry, args=(self.request, server, len), daemon=True).start()
            carry(server, self.request, self.server.deliver)


def carry(source, sink, on_packet):
    with contextlib.suppress(OSError):
        while packet := source.recv(PACKET):
            on_packet(packet)
            sink.sendall(packet)
        sink.shutdown(socket.SHUT_WR)


class _Line(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, target):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.target, self.delivered, self.free_at, self.lock = target, 0, 0, threading.Lock()
        self.address = f"http://127.0.0.1:{self.server_address[1]}"

    def deliver(self, packet):
        """All connections share the line."""
        with self.lock:
            self.free_at = due = max(self.free_at, time.perf_counter() - 0.01) + len(packet) / BYTES_A_SECOND
        time.sleep(max(due - time.perf_counter(), 0))
        with self.lock:
            self.delivered += len(packet)


@contextlib.contextmanager
def slow_line(address):
    with _Line(urlsplit(address).port) as line:
        threading.Thread(target=line.serve_forever, daemon=True).start()
        yield line
        line.shutdown()
