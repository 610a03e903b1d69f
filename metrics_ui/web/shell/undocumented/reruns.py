"""Which of a browser's requests may run a fragment alone."""

from typing import Any

from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.runtime import app_session


def run_again(page: Any) -> None:
    """Streamlit would run a page only once for each time that the menu is drawn."""
    page._can_be_called = True
    page.run()


def run_whole_unless_plain_edit() -> None:
    """A fragment's request would wait for a heavy job instead of ending it, and be dropped by a restarted server."""
    request_rerun = app_session.AppSession.request_rerun

    def widened(self: app_session.AppSession, client_state: ClientState | None) -> None:
        if client_state and not client_state.is_auto_rerun and not _is_plain_edit(self, client_state):
            client_state.fragment_id = ""
        request_rerun(self, client_state)

    app_session.AppSession.request_rerun = widened  # type: ignore[method-assign]


def _is_plain_edit(session: app_session.AppSession, request: ClientState) -> bool:
    """A button's press is none: it would be lost if the fragment then called for a whole run."""
    return (
        session._scriptrunner is None
        and session.has_fragment(request.fragment_id)
        and request.page_script_hash == session._client_state.page_script_hash
        and not any("trigger" in str(widget.WhichOneof("value")) for widget in request.widget_states.widgets)
    )
