"""The pieces of our own that run in the browser."""

from functools import lru_cache
from typing import Any

import streamlit as st

from metrics_ui.browser_code import joined
from metrics_ui.paths import asset
from metrics_ui.scenes.output.player import EMPTY_PLAYER, player_script, player_style
from metrics_ui.web.shell.undocumented import component_registry


@lru_cache(maxsize=1)
def _registered(registry: object) -> dict[str, Any]:
    """Once for each Streamlit runtime."""
    script = player_script("component")
    style = player_style()
    site_style = asset("site/streamlit.css") + asset("site/site.css") + asset("site/panels.css")
    return {
        "player": st.components.v2.component("player", html=EMPTY_PLAYER.html(), js=script, css=style),
        "site": st.components.v2.component("site", js=joined("site/site.js"), css=site_style, isolate_styles=False),
        "prose": st.components.v2.component(
            "prose",
            html='<div class="prose themed"></div>',
            js=joined("study/component.js"),
            css=asset("player/theme.css") + asset("study/prose.css"),
        ),
        "form": st.components.v2.component(
            "form",
            html='<div class="form themed"></div>',
            js=joined("form/form.js"),
            css=asset("player/theme.css") + asset("form/form.css"),
        ),
        "keeper": st.components.v2.component("keeper", js=joined("site/keeper.js")),
    }


def mount(name: str, data: object, key: str, **more: Any) -> Any:
    # In a list, or Streamlit would examine each of its values in case it were a table.
    return _registered(component_registry())[name](data=[data], key=key, **more)
