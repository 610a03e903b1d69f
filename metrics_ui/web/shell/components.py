"""The pieces of our own that run in the browser."""

from functools import lru_cache
from typing import Any

import streamlit as st

from metrics_ui.browser_code import joined
from metrics_ui.paths import asset
from metrics_ui.scenes.output.player import EMPTY_PLAYER
from metrics_ui.web.shell.scripts import address_of
from metrics_ui.web.shell.undocumented.server import component_registry


@lru_cache(maxsize=1)
def _registered(registry: object) -> dict[str, Any]:
    """Once for each Streamlit runtime."""
    site_style = asset("site/streamlit.css") + asset("site/site.css") + asset("site/panels.css")
    needed_next = [address_of("player"), address_of("prose")]
    site_script = f"{joined('site/site.js')}\n{joined('site/fetched.js')}\n{needed_next}.forEach(fetchModule);"
    return {
        "player": _fetched("player", EMPTY_PLAYER.html()),
        "prose": _fetched("prose", '<div class="prose themed"></div>'),
        "form": _fetched("form", '<div class="form themed"></div>'),
        "site": st.components.v2.component("site", js=site_script, css=site_style, isolate_styles=False),
        "keeper": st.components.v2.component("keeper", js=joined("site/keeper.js")),
    }


def _fetched(name: str, html: str) -> Any:
    script = f"{joined('site/fetched.js')}\nexport default fetched({address_of(name)!r});"
    return st.components.v2.component(name, html=html, js=script)


def mount(name: str, data: object, key: str, **more: Any) -> Any:
    # In a list, or Streamlit would examine each of its values in case it were a table.
    return _registered(component_registry())[name](data=[data], key=key, **more)
