"""A form whose boxes live in the browser (assets/form/), so that a table of a hundred cells is one element.

The browser reports what was typed, and repeats it until the page has said that it is kept. So a page calls `report`,
acts on it in a way that bears repeating, calls `acknowledge`, and then draws.
"""

import hashlib
from collections.abc import Mapping
from typing import Annotated

import streamlit as st
from pydantic import BaseModel, Field, ValidationError

from metrics_ui.homework.boxes import MAX_WRITTEN, Contents
from metrics_ui.i18n import language, t
from metrics_ui.scenes.kit.html import el
from metrics_ui.web.shell import components, view
from metrics_ui.web.shell.kept import Store
from metrics_ui.web.shell.session import Slot

MAX_BOXES = 20_000


class Report(BaseModel):
    id: str
    owner: str
    html_name: str = ""
    """Of the HTML that the browser has, which need not be sent again."""
    action: str
    """The button that was pressed, and then `texts` has every filled box. Otherwise it has those that were edited."""
    texts: dict[str, Annotated[str, Field(max_length=MAX_WRITTEN)]] = Field(max_length=MAX_BOXES)


_HEARD: Slot[tuple[str, bool]] = Slot("form/heard", lambda: ("", False))


def _key() -> str:
    return f"{view.current().lesson}-form"


def _latest() -> Report | None:
    try:
        return Report.model_validate(st.session_state.get(_key(), {}).get("report"))
    except ValidationError:
        return None


def report(*owners: str) -> Report | None:
    """What is new from the browser. Text that was typed for another owner stays there, until that one is back."""
    if not (sent := _latest()) or sent.id == _HEARD.get()[0]:
        return None
    if sent.owner not in owners:
        acknowledge(sent, is_kept=False)
        return None
    return sent


def acknowledge(sent: Report, is_kept: bool = True) -> None:
    _HEARD.set((sent.id, is_kept))


def draw(owner: str, contents: Contents, words: Mapping[str, str], store: Store = "sessionStorage") -> None:
    """`words` says how the sending goes: `saving`, `saved`, `acting` or `waiting`."""
    html = "".join(part.html() for part in contents.html.elements()) + el("p.status", role="status").html()
    name, sent = hashlib.sha256(html.encode(errors="replace")).hexdigest()[:16], _latest()
    data = {
        "html": None if sent and sent.html_name == name else html,
        "htmlName": name,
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
