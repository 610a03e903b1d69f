"""A lesson's examples, from assets/lessons/<lesson>/examples.toml. The first one fills a fresh page."""

import tomllib
from dataclasses import dataclass
from functools import cache

import streamlit as st

from metrics_ui.i18n import language, t
from metrics_ui.paths import asset
from metrics_ui.web.shell import view

TEXT_KEYS = frozenset({"candidate", "references", "sentence"})


@dataclass(frozen=True)
class Example:
    label: str
    values: dict[str, str]
    extras: dict[str, str]
    """Defaults that go with this example's text, and that the learner has not entered."""


@cache
def _load(lesson: str, lang: str) -> list[Example]:
    entries = tomllib.loads(asset(f"lessons/{lesson}/examples.toml"))["example"]
    shown = [entry for entry in entries if lang in entry["label"]]
    return [Example(e["label"][lang], e["values"] | e.get(lang, {}), e.get("extras", {})) for e in shown]


def examples() -> list[Example]:
    return _load(view.current().lesson, language.get())


def default(key: str) -> str:
    return examples()[0].values.get(key, "")


def example_row() -> None:
    """Call it after the inputs, so that it can mark the example that they hold."""
    current, found = view.current(), examples()
    first = found[0].values

    def on_show(example: Example) -> bool:
        return all(
            value == (current.peek(key) or current.shown.get(key, first.get(key)))
            for key, value in example.values.items()
        )

    matching = [index for index, example in enumerate(found) if on_show(example)]
    marked = max(matching, key=lambda index: len(found[index].values), default=None)
    # A browser that is behind still reports the example that it last marked, which must not pass for a click.
    # So moving the mark from here makes a new widget, and the old one's callback knows its own mark.
    row = f"{current.lesson}/example/{language.get()}"
    if st.session_state.get(f"{row}/{st.session_state.setdefault(row, 0)}", marked) != marked:
        st.session_state[row] += 1
    name = f"{row}/{st.session_state[row]}"

    def choose() -> None:
        if (index := st.session_state.get(name)) not in (None, marked):
            # The learner's course stays, unless the example is about a convention.
            current.clear_lesson(keep=TEXT_KEYS | {"preset"})
            current.enter(**found[index].values)

    labels = [example.label for example in found]
    st.pills(
        t("site.examples"),
        range(len(found)),
        format_func=labels.__getitem__,
        default=marked,
        key=name,
        on_change=choose,
        label_visibility="collapsed",
        width="stretch",
        wrap=True,
    )
