"""The course as Streamlit pages."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import streamlit as st

from metrics_ui import links
from metrics_ui.course import HOME, LESSONS, PARTS
from metrics_ui.i18n import language, t
from metrics_ui.paths import SITE
from metrics_ui.web.shell.session import Slot


def title(lesson: str) -> str:
    return t(f"{lesson}.name")


def script_of(lesson: str) -> Path:
    return SITE / "pages" / f"{lesson.replace('-', '_')}.py"


def _page(lesson: str) -> Any:
    return st.Page(script_of(lesson), title=title(lesson), url_path=lesson, default=lesson == HOME)


def _pages() -> dict[str, Any]:
    """Each page looks its file up on disk, which on every run would be a sixth of the run."""
    return Slot(f"pages/{language.get()}", lambda: {lesson: _page(lesson) for lesson in LESSONS}).get()


def route() -> tuple[str, Any]:
    """Draws the menu, and returns the lesson that was asked for with its page."""
    pages = _pages()
    menu = {t(f"course.part_{part}"): [pages[lesson] for lesson in lessons] for part, lessons in PARTS.items()}
    page = st.navigation(
        {"": [pages[HOME]], **menu}, position="hidden" if st.context.is_embedded else "sidebar", expanded=True
    )
    return page.url_path or HOME, page


def open_parts(lesson: str) -> list[str]:
    """The titles of the menu's parts that stand unfolded: the tools, and the lesson's own or else the first."""
    own = next((part for part, lessons in PARTS.items() if lesson in lessons and part != "tools"), next(iter(PARTS)))
    return [t(f"course.part_{part}") for part in (own, "tools")]


def link_to(lesson: str, label: str | None = None, values: Mapping[str, str] | None = None, **more: Any) -> None:
    """Without values, the learner's text follows them there."""
    query = links.to_query({key: value for key, value in values.items() if key != "step"}) if values else None
    if values and query is None:
        return  # Too large for any link, and one without the text would open something else.
    if values and query and "step" in values:
        query["step"] = values["step"]
    st.page_link(_pages()[lesson], label=label or title(lesson), query_params=query, **more)


def previous_and_next(lesson: str) -> None:
    at = LESSONS.index(lesson)
    with st.container(horizontal=True, horizontal_alignment="distribute" if at else "right"):
        if at:
            link_to(LESSONS[at - 1], t("site.previous", title=title(LESSONS[at - 1])), icon=":material/arrow_back:")
        if at + 1 < len(LESSONS):
            label = t("site.next", title=title(LESSONS[at + 1]))
            link_to(LESSONS[at + 1], label, icon=":material/arrow_forward:", icon_position="right")
