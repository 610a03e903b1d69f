"""Where others can reach this site."""

import os
from urllib.parse import SplitResult, urlsplit

import streamlit as st

from metrics_ui import hosting


def this_page() -> SplitResult:
    page = urlsplit(st.context.url or "")
    # The lecturer may be on localhost, while the room needs the address that `serve --share` printed.
    if page.hostname in hosting.LOOPBACK and (room := os.environ.get(hosting.ROOM_HOST)):
        return page._replace(netloc=room + (f":{page.port}" if page.port else ""))
    return page


def address() -> str:
    """Of the whole site, from any page but its home."""
    return this_page().geturl().rstrip("/").rpartition("/")[0]


def is_only_here() -> bool:
    return this_page().hostname in hosting.LOOPBACK
