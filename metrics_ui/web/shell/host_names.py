"""Under a name that is not allowed, Streamlit refuses the WebSocket and leaves a blank page. This says why instead."""

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from metrics_ui.i18n import LANGUAGES, catalogue
from metrics_ui.web.shell.undocumented.server import is_host_allowed


class ExplainUnknownNames:
    """Middleware."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope) if scope["type"] == "http" else Headers()
        if "text/html" in headers.get("accept", "") and not is_host_allowed(headers.get("host")):
            reasons = "\n\n".join(catalogue("site", lang)["unknown_name"] for lang in LANGUAGES)
            await PlainTextResponse(reasons, status_code=403)(scope, receive, send)
        else:
            await self.app(scope, receive, send)
