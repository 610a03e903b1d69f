"""Our own HTML in a page, where Markdown would change a person's text."""

from collections.abc import Iterable, Sequence

import streamlit as st

from metrics_ui.scenes.kit.html import Child, el
from metrics_ui.web.shell import view


def html(*content: Child, look: str = "") -> None:
    """Styled by assets/site/panels.css."""
    st.html(el(f"div.panel{look and '.'}{look}", *content).html())


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """For a few rows, which need none of `st.dataframe`'s script."""
    titles = el("tr", [el("th", title, scope="col") for title in head])
    html(el("table", titles, [el("tr", [el("td", text, dir="auto") for text in row]) for row in rows]))


def text(written: str) -> None:
    """Set apart as `st.code` would, without the 0.5 MB of script that it loads."""
    html(el("p", written, dir="auto", tabindex=0), look="literal")


def folded_code(label: str, code: str, key: str, language: str | None = "python") -> None:
    """With its copy button. `st.code`'s script is loaded only when the panel is opened."""
    if (panel := st.expander(label, key=key, on_change=view.explain)).open:
        panel.code(code, language, wrap_lines=True)
