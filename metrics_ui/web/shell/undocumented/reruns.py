"""Streamlit's runs: which requests may run a fragment alone, and work that it would repeat in each run."""

from functools import cache
from typing import Any

import pydantic_core
from streamlit.components.v2.bidi_component import main as components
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


def work_out_theme_once() -> None:
    populate = app_session._populate_theme_msg

    @cache
    def theme(kind: Any, section: str) -> Any:
        populate(message := kind(), section)
        return message

    def copy(msg: Any, section: str = "theme") -> None:
        if (known := theme(msg.__class__, section)).ByteSize():
            msg.MergeFrom(known)

    app_session._populate_theme_msg = copy


def encode_components_once() -> None:
    """Streamlit would write a scene as JSON a second time, for an identity that a component with a key does not use."""

    def encode(data: Any, bidi_component_proto: Any) -> None:
        bidi_component_proto.json = pydantic_core.to_json(data)

    vars(components)["serialize_mixed_data"] = encode
    components.BidiComponentMixin._build_bidi_identity_kwargs = lambda *_, **__: {}  # type: ignore[method-assign]
