"""Uploaded files, which stay in the visitor's own session and are never written to disk."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import streamlit as st

from metrics_core.support.messages import InputError
from metrics_core.tools.files.text import File
from metrics_ui.i18n import t, t_markdown
from metrics_ui.web.shell import view

T = TypeVar("T")


@dataclass(frozen=True)
class Uploads:
    files: Sequence[Any]

    def __bool__(self) -> bool:
        return bool(self.files)

    @property
    def identity(self) -> Hashable:
        return tuple(file.file_id for file in self.files)

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)

    def read(self) -> list[File]:
        return [File(file.name, file.getvalue()) for file in self.files]


def files(key: str, label: str, *, several: bool = False, **more: Any) -> Uploads:
    """Streamlit empties an uploader when its page is left, so the session keeps the files for the way back."""
    name = f"{view.current().lesson}/{key}"
    kept = st.session_state.setdefault("uploads", {})

    def store() -> None:
        chosen = st.session_state[name]
        kept[name] = chosen if isinstance(chosen, list) else [chosen] if chosen else []

    if not st.file_uploader(label, accept_multiple_files=several, key=name, on_change=store, **more) and kept.get(name):
        names = ", ".join(file.name for file in kept[name])
        st.button(
            t_markdown("site.kept_files", names=names),
            key=f"{name}/forget",
            icon=":material/close:",
            on_click=kept.pop,
            args=(name,),
        )
    return Uploads(kept.get(name, []))


def with_sheet(upload: Uploads, read: Callable[[str | None], T]) -> T:
    """Reads a table, asking which sheet is meant if a workbook leaves that open."""
    slot = f"{view.current().lesson}/sheets"
    if st.session_state.get(slot, (None,))[0] != upload.identity:
        try:
            return read(None)
        except InputError as error:
            if error.code != "which_sheet":
                raise
            st.session_state[slot] = (upload.identity, error)
    question = st.session_state[slot][1]
    sheet = st.selectbox(t("site.sheet"), question.values["choices"], index=None, key=f"{slot}/{upload.identity}")
    if sheet is None:
        raise question
    return read(sheet)
