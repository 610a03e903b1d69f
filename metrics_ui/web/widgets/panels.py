"""Our own HTML in a page, where Markdown would change a person's text."""

import streamlit as st

from metrics_ui.scenes.kit.html import Child, el


def html(*content: Child, look: str = "") -> None:
    """Styled by assets/site/panels.css."""
    st.html(el(f"div.panel{look and '.'}{look}", *content).html())
