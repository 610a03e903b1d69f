"""A hub on loopback, which treats each model as the first part of its name says."""

import hashlib
import json
import re
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

COMMIT = "1" * 40
WEIGHTS = bytes(1_000_000)
WORDS = {"config.json": b"{}", "tokenizer_config.json": b"{ }", "code.py": b"raise SystemExit"}
USUAL = {**WORDS, "model.safetensors": WEIGHTS, "pytorch_model.bin": b"older"}
FILES = {"older": {**WORDS, "pytorch_model.bin": b"older", "source.spm": b"pieces"}, "gguf": {"model.gguf": b"other"}}


class Hub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Answer)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.stalling, self.hung_up, self.sent = threading.Event(), threading.Event(), []
        self.is_mended = False


class Answer(BaseHTTPRequestHandler):
    def do_GET(self):
        is_api, manner, rest = re.match(r"(/api/models)?/([^/]+)/[^/?]+([^?]*)", self.path).groups()
        manner = "whole" if self.server.is_mended else manner
        files = FILES.get(manner, USUAL)
        if manner == "absent":
            self.begin(404, {"X-Error-Code": "RepoNotFound"})
        elif is_api:
            self.describe(files, as_tree="/tree/" in rest)
        elif manner == "gated":  # Anyone may see which files it has.
            self.begin(401, {"X-Error-Code": "GatedRepo"})
        else:
            self.send_file(name := rest.rpartition("/")[2], files[name], manner)

    do_HEAD = do_GET

    def describe(self, files, as_tree):
        tree = [{"type": "file", "path": name, "size": len(data), "oid": tag(data)} for name, data in files.items()]
        siblings = [{"rfilename": name, "size": len(data)} for name, data in files.items()]
        body = json.dumps(tree if as_tree else {"id": "any", "sha": COMMIT, "siblings": siblings}).encode()
        self.begin(200, {"Content-Length": len(body)})
        self.wfile.write(body)

    def send_file(self, name, data, manner):
        self.begin(200, {"Content-Length": len(data), "ETag": tag(data), "X-Repo-Commit": COMMIT})
        if self.command == "HEAD":
            return
        self.server.sent.append(name)
        if data is WEIGHTS and manner == "cut":
            self.wfile.write(data[:1000])
        elif data is WEIGHTS and manner == "stalled":
            self.wfile.write(data[:600_000])
            self.server.stalling.set()
            with suppress(ConnectionResetError):  # From one who goes before reading all that was sent.
                self.rfile.read()
            self.server.hung_up.set()
        else:
            self.wfile.write(data)

    def begin(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


def tag(data):
    return hashlib.sha1(data).hexdigest()


@contextmanager
def standing_in():
    with Hub() as hub:
        threading.Thread(target=hub.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield hub
        finally:
            hub.shutdown()
