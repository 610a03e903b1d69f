"""Uploaded files and what was picked in them. Both stay in the visitor's own session, and out of the link."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st

from metrics_core.support.messages import InputError, excerpt
from metrics_core.tools.files.tables import Table
from metrics_core.tools.files.text import MAX_BYTES, File
from metrics_ui import costs
from metrics_ui.i18n import t, t_markdown
from metrics_ui.web.shell import memory, view
from metrics_ui.web.shell.session import Slot
from metrics_ui.web.shell.undocumented import sessions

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
    def names(self) -> list[str]:
        return [file.name for file in self.files]

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)

    def cost(self) -> costs.Cost:
        return costs.of_reading(self.read())

    def read(self) -> list[File]:
        for file in self.files:
            if file.type == sessions.TURNED_AWAY:
                raise InputError("no_room_for_file", name=file.name)
        return [File(file.name, file.getvalue()) for file in self.files]


@dataclass
class _Held:
    """Streamlit empties an uploader when its page is left, so the session keeps the files for the way back."""

    earlier: list[Any] = field(default_factory=list)
    in_the_box: list[Any] = field(default_factory=list)

    def forget(self, file: Any) -> None:
        self.earlier = [other for other in self.earlier if other is not file]
        _let_go(file)


def _let_go(file: Any) -> None:
    sessions.remove_upload(file.file_id)
    memory.forget_results_of(file.file_id)


_HELD = Slot("uploads", dict[str, _Held])
_PICKS = Slot("uploads/picks", dict[str, Any])
_QUESTIONS = Slot("uploads/questions", dict[str, InputError])


def files(key: str, label: str, megabytes: int = MAX_BYTES // costs.MB, *, several: bool = False) -> Uploads:
    name = f"{view.current().lesson}/{key}"
    held = _HELD.get().setdefault(name, _Held())
    if name not in st.session_state:  # The box is drawn anew, and empty.
        held.earlier, held.in_the_box = held.earlier + held.in_the_box, []
    before, limit = held.earlier + held.in_the_box, t("site.upload_limit", limit=megabytes)
    chosen: Any = st.file_uploader(label, None, several, name, limit, max_upload_size=megabytes)
    held.in_the_box = chosen if several else [chosen] if chosen else []
    if held.in_the_box and not several:
        held.earlier = []
    for file in before:
        if file not in held.earlier + held.in_the_box:
            _let_go(file)
    for file in held.earlier:
        forget = t_markdown("site.kept_files", names=file.name)
        st.button(forget, key=f"{name}/{file.file_id}", icon=":material/close:", on_click=held.forget, args=(file,))
    return Uploads(held.earlier + held.in_the_box)


def picked(widget: Callable[..., Any], key: str, usual: T, *arguments: Any, **options: Any) -> T:
    """A choice about a file: the usual one until the visitor makes another, which then outlasts leaving the page."""
    name, picks = f"{view.current().lesson}/{key}", _PICKS.get()
    given, is_own = picks.get(name, (usual, False))
    if (held := st.session_state.get(name, given)) != given:
        given, is_own = held, held is not None  # Clearing a box goes back to the usual choice.
    value: T = given if is_own else usual
    picks[name] = (value, is_own)
    st.session_state[name] = value
    widget(*arguments, key=name, **options)
    return value


def pick(label: str, key: str, options: Sequence[T], usual: T | None, name_of: Callable[[T], str] = str) -> T | None:
    more = {"index": None, "format_func": name_of, "placeholder": t("assignments.choose"), "width": 480}
    return picked(st.selectbox, key, usual, label, options, **more)


def column_names(table: Table) -> list[str]:
    return [f"{number}. {excerpt(name, 40)}" for number, name in enumerate(table.header, 1)]


def asking(
    code: str, label: str, source: Hashable, read: Callable[[str | None], T], name_of: Callable[[str], str] = str
) -> T:
    """Reads a file. If that fails with this code, the visitor picks among the error's choices, and it is read again."""
    key, questions = f"{code}/{source}", _QUESTIONS.get()
    if key not in questions:
        try:
            return read(None)
        except InputError as error:
            if error.code != code:
                raise
            questions[key] = InputError(code, **error.values)  # Without the traceback, which holds the whole file.
    values: Any = questions[key].values
    if (answer := pick(label, key, values["choices"], None, name_of)) is None:
        raise InputError(code, **values)
    return read(answer)


def with_sheet(upload: Uploads, read: Callable[[str | None], T]) -> T:
    return asking("which_sheet", t("site.sheet"), upload.identity, read)
