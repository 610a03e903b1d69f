"""What a page hands to the frame around it, during one run."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from metrics_ui.scenes.kit.story import Scene

Judge = Callable[[str, Mapping[str, str]], tuple[bool, str]]
"""From an attempt at a challenge and its givens: whether it succeeds, and what it scored, in Markdown."""


@dataclass
class Page:
    problems: DeltaGenerator
    """The place under the title, for what is wrong with the link or the settings."""
    controls: DeltaGenerator | None = None
    """The row of examples and settings, if the page has one."""
    scene: Scene | None = None
    """What Share offers to take away."""
    python: str = ""
    is_explained: bool = False
    judge: Judge | None = None
    recorded: list[tuple[Scene, str]] | None = None
    """While a lecture is put together, scenes and charts go here with their first step, and no field is drawn."""


_page: ContextVar[Page] = ContextVar("page")


@contextmanager
def drawing(recorded: list[tuple[Scene, str]] | None = None) -> Iterator[Page]:
    token = _page.set(Page(st.container(), recorded=recorded))
    try:
        yield _page.get()
    finally:
        _page.reset(token)


def current() -> Page:
    return _page.get()


def is_being_drawn() -> bool:
    return _page.get(None) is not None
