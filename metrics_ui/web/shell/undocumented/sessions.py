"""Streamlit's sessions and their uploads, as the server holds them."""

from collections.abc import Callable
from typing import Any
from uuid import uuid4
from weakref import WeakSet

import streamlit as st
from streamlit.runtime import websocket_session_manager
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import get_script_run_ctx

TURNED_AWAY = "application/x-turned-away"
"""The type of an upload of which only the name was kept."""

_seen: WeakSet[Any] = WeakSet()


def _runtime() -> Any:
    return st.runtime.get_instance()


def session_id() -> str:
    context = get_script_run_ctx()
    return context.session_id if context else ""


def put_in_ids(name: str) -> None:
    """It will begin each session's ID, which is in its uploads' addresses, and end each download's address."""

    def named_session(**arguments: Any) -> AppSession:
        arguments["session_id_override"] = f"{name}{uuid4()}"
        return AppSession(**arguments)

    setattr(websocket_session_manager, "AppSession", named_session)  # noqa: B010
    downloads = _runtime().media_file_mgr._storage
    address_of = downloads.get_url
    downloads.get_url = lambda file_id: f"{address_of(file_id)}?{name}"


def came_by_back_or_forward() -> bool:
    context = get_script_run_ctx()
    return bool(context and context.is_history_navigation)


def is_connected(session: str) -> bool:
    return bool(_runtime().is_active_session(session))


def close_session(session: str) -> None:
    """On the event loop only."""
    _runtime().close_session(session)


def living_sessions() -> set[str]:
    """Drops those that left over two minutes ago, which Streamlit does only when another leaves. On the event loop."""
    manager = _runtime()._session_mgr
    with manager._storage_lock:
        manager._session_storage._cache.expire()
    living = {known.session for known in manager.list_sessions()}
    for ended in set(_seen) - living:  # A variable of Streamlit's loop would keep the last one until the next visit.
        ended.shutdown()
        ended.session_state.clear()
        _seen.remove(ended)
    _seen.update(living)
    return {session.id for session in living}


def uploaded_bytes() -> dict[str, int]:
    """By session."""
    files = _runtime().uploaded_file_mgr
    with files._lock:
        return {session: sum(len(file.data) for file in own.values()) for session, own in files.file_storage.items()}


def remove_upload(file_id: str) -> None:
    """Streamlit keeps a file whose uploader has left the page for as long as the session lasts."""
    _runtime().uploaded_file_mgr.remove_file(session_id(), file_id)


def admit_uploads(has_room: Callable[[str, int], bool]) -> None:
    """Refusing the request itself would show the visitor a status code. This way the page can say why."""
    files = _runtime().uploaded_file_mgr
    add_file = files.add_file

    def admit(session_id: str, file: Any) -> None:
        is_admitted = has_room(session_id, len(file.data))
        add_file(session_id, file if is_admitted else file._replace(data=b"", type=TURNED_AWAY))

    files.add_file = admit
