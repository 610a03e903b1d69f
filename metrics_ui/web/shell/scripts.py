"""Serves scripts and styles compressed. Streamlit sends its own as they are, which is three times the bytes."""

import gzip
import hashlib
import json
import threading
from collections.abc import Callable
from functools import cache
from pathlib import PurePosixPath

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from metrics_ui.browser_code import joined
from metrics_ui.paths import asset
from metrics_ui.scenes.output.player import player_script, player_style
from metrics_ui.web.shell.undocumented.server import static_folder

MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css"}
FOR_GOOD = {"Cache-Control": "public, immutable, max-age=31536000", "Vary": "Accept-Encoding"}
"""A file's name changes with what it holds."""


@cache
def _modules() -> dict[str, bytes]:
    """Each component's script, with its style as `css`."""
    theme = asset("player/theme.css")
    parts = {
        "player": (player_script("component"), player_style()),
        "prose": (joined("study/component.js"), theme + asset("study/prose.css")),
        "form": (joined("form/form.js"), theme + asset("form/form.css")),
    }
    return {name: f"{script}\nexport const css = {json.dumps(css)};".encode() for name, (script, css) in parts.items()}


@cache
def address_of(component: str) -> str:
    return f"static/js/metrics-lab-{component}.{hashlib.sha256(_modules()[component]).hexdigest()[:12]}.js"


@cache
def _files() -> dict[str, Callable[[], bytes]]:
    """By address, a way to read each. Nothing else is served from here."""
    folder = static_folder()
    theirs = (path for path in folder.glob("static/*/*") if path.suffix in MEDIA_TYPES)
    ours = {address_of(name): lambda name=name: _modules()[name] for name in _modules()}
    return {path.relative_to(folder).as_posix(): path.read_bytes for path in theirs} | ours


@cache
def _compress(address: str) -> bytes:
    return gzip.compress(_files()[address]())


_compressing = threading.Lock()


def compressed(address: str) -> bytes:
    with _compressing:  # A class that arrives at once waits for one compression, not for thirty.
        return _compress(address)


def _response(address: str, takes_gzip: bool) -> Response:
    body = compressed(address) if takes_gzip else _files()[address]()
    headers = FOR_GOOD | ({"Content-Encoding": "gzip"} if takes_gzip else {})
    return Response(body, headers=headers, media_type=MEDIA_TYPES[PurePosixPath(address).suffix])


class CompressedScripts:
    """Middleware. It uses gzip, since browsers take nothing better over the plain HTTP of a lecture hall."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self.app
        if scope.get("method") == "GET" and (address := "/".join(scope["path"].split("/")[-3:])) in _files():
            takes_gzip = "gzip" in Headers(scope=scope).get("accept-encoding", "")
            answer = await run_in_threadpool(_response, address, takes_gzip)
        await answer(scope, receive, send)
