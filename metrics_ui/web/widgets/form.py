"""A form whose boxes live in the browser (assets/form/), so that a table of a hundred cells is one element.

The browser reports what was typed, and repeats it until the page has said that it is kept. So a page calls `report`,
acts on it in a way that bears repeating, calls `acknowledge`, and then draws.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated

import streamlit as st
from pydantic import BaseModel, Field, ValidationError

from metrics_ui.homework.boxes import MAX_WRITTEN
from metrics_ui.i18n import language, t
from metrics_ui.scenes.kit.html import Node
from metrics_ui.web.shell import components, view
from metrics_ui.web.shell.kept import Store
from metrics_ui.web.shell.session import Slot

MAX_BOXES = 20_000


class Report(BaseModel):
    id: str
    owner: str
    action: str
    """The button that was pressed, and then `texts` has every filled box. Otherwise it has those that were edited."""
    texts: dict[str, Annotated[str, Field(max_length=MAX_WRITTEN)]] = Field(max_length=MAX_BOXES)


@dataclass
class Contents:
    html: Node
    texts: Mapping[str, str]
    """By the box's name, as are the verdicts."""
    verdicts: dict[str, tuple[str, str]] = field(default_factory=dict)
    """The text that was judged, and its verdict."""
    said: dict[str, list[Node]] = field(default_factory=dict)
    """What goes in each element that has `data-said`."""


_HEARD: Slot[tuple[str, bool]] = Slot("form/heard", lambda: ("", False))


def _key() -> str:
    return f"{view.current().lesson}-form"


def report(owner: str) -> Report | None:
    """What is new from the browser. Text that was typed for another owner stays there, until that one is back."""
    try:
        sent = Report.model_validate(st.session_state.get(_key(), {}).get("report"))
    except ValidationError:
        return None
    if sent.id == _HEARD.get()[0]:
        return None
    if sent.owner != owner:
        acknowledge(sent, is_kept=False)
        return None
    return sent


def acknowledge(sent: Report, is_kept: bool = True) -> None:
    _HEARD.set((sent.id, is_kept))


def draw(owner: str, contents: Contents, words: Mapping[str, str], store: Store = "sessionStorage") -> None:
    """`words` says how the sending goes: `saving`, `saved`, `acting` or `waiting`."""
    data = {
        "html": "".join(part.html() for part in contents.html.elements()),
        "lang": language.get(),
        "owner": owner,
        "texts": dict(contents.texts),
        "verdicts": {name: (*found, t(f"homework.{found[1]}")) for name, found in contents.verdicts.items()},
        "said": {place: "".join(note.html() for note in notes) for place, notes in contents.said.items()},
        "heard": _HEARD.get(),
        "words": dict(words),
        "store": store,
    }
    components.mount("form", data, key=_key(), on_report_change=lambda: None)
