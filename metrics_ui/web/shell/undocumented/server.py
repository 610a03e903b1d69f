"""Streamlit's web server: its files, its addresses and the components that it serves."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit import file_util, net_util
from streamlit.web import cli
from streamlit.web.server import server_util
from streamlit.web.server.starlette import starlette_server, starlette_websocket


def run_command(*arguments: str) -> None:
    """`streamlit ARGUMENTS`, in this process."""
    cli.main(list(arguments), prog_name="streamlit", standalone_mode=False)


def set_for_uvicorn(**settings: Any) -> None:
    """Before `run_command`."""
    usual = starlette_server._get_uvicorn_config_kwargs
    starlette_server._get_uvicorn_config_kwargs = lambda: usual() | settings


def serve_with(serve: Callable[[str, dict[str, Any]], None]) -> None:
    """`run_command` will then open no port, but call this with the app's name and the settings for uvicorn."""

    def run(self: starlette_server.UvicornRunner) -> None:
        serve(str(self._app), starlette_server._get_uvicorn_config_kwargs())

    starlette_server.UvicornRunner.run = run  # type: ignore[method-assign]


def what_workers_share() -> dict[str, str]:
    """The options that Streamlit settles as it starts, as environment variables."""
    port, secret = st.get_option("server.port"), server_util.get_cookie_secret()
    return {"STREAMLIT_SERVER_PORT": str(port), "STREAMLIT_SERVER_COOKIE_SECRET": secret}


def component_registry() -> object:
    """Where components are registered. Each runtime has its own, and tests start many."""
    return st.runtime.get_instance().bidi_component_registry


def static_folder() -> Path:
    """Where Streamlit keeps the page that it serves, and its scripts."""
    return Path(file_util.get_static_dir())


def printed_address() -> str:
    """The one that Streamlit prints as it starts, with the port that it found free."""
    return server_util.get_url(st.get_option("browser.serverAddress"))


def is_host_allowed(host: str | None) -> bool:
    """By `server.allowedHosts`, as its WebSocket will be judged."""
    return starlette_websocket.is_host_allowed(host)


def stop_address_lookups() -> None:
    """Before it refuses an unknown origin, Streamlit would ask an outside service for this machine's address."""
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
