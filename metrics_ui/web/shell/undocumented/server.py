"""Streamlit's web server: its files, its addresses and the components that it serves."""

from pathlib import Path

import streamlit as st
from streamlit import file_util, net_util
from streamlit.web import cli
from streamlit.web.server import server_util
from streamlit.web.server.starlette import starlette_websocket


def run_command(*arguments: str) -> None:
    """`streamlit ARGUMENTS`, in this process."""
    cli.main(list(arguments), prog_name="streamlit")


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
