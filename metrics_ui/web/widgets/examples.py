"""A lesson's examples, from assets/lessons/<lesson>/examples.toml. The first one fills a fresh page."""

import tomllib
from dataclasses import dataclass
from functools import cache

import streamlit as st

from metrics_ui.i18n import LANGUAGES, language, t
from metrics_ui.paths import ASSETS, asset
from metrics_ui.web.shell import edits, view
from metrics_ui.web.shell.session import Slot
from metrics_ui.web.widgets.fields import AlsoEnter


@dataclass(frozen=True)
class Example:
    label: str
    values: dict[str, str]
    extras: dict[str, str]
    """Defaults that go with this example's text, and that the learner has not entered."""


@cache
def _load(lesson: str, lang: str) -> list[Example]:
    path = f"lessons/{lesson}/examples.toml"
    entries = tomllib.loads(asset(path))["example"] if (ASSETS / path).exists() else []
    shown = [entry for entry in entries if lang in entry["label"]]
    return [Example(e["label"][lang], e["values"] | e.get(lang, {}), e.get("extras", {})) for e in shown]


def examples() -> list[Example]:
    return _load(view.current().lesson, language.get())


def default(key: str) -> str:
    return examples()[0].values.get(key, "")


def usual(lesson: str) -> list[dict[str, str]]:
    """What fills a fresh page, in each language."""
    return [example.values for lang in LANGUAGES for example in _load(lesson, lang)[:1]]


def dropping(*keys: str) -> AlsoEnter:
    """For a field that others belong to, as a reference to its source: an edit empties those that hold an example."""
    current = view.current()

    def is_an_example(key: str) -> bool:
        given = (example.values.get(key) for lang in LANGUAGES for example in _load(current.lesson, lang))
        return current.peek(key) is None or current.peek(key) in given

    return lambda _: {key: "" for key in keys if is_an_example(key)}


def example_row() -> Example | None:
    """Call it after the inputs, so that it can mark the example that they hold, which it returns."""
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
    moves = Slot(row, int)
    if st.session_state.get(f"{row}/{moves.get()}", marked) != marked:
        moves.set(moves.get() + 1)
    name = f"{row}/{moves.get()}"

    def choose() -> None:
        if (index := st.session_state.get(name)) not in (None, marked):
            edits.take()  # What was typed before the tap belongs to the text that is leaving.
            values = found[index].values
            # The learner's course and way of scoring stay, unless the example is about a convention.
            current.clear_lesson(keep={*view.SENTENCES, "preset", "encoder", "remedy"})
            if "candidate" in values:
                current.drop_lent()
                current.enter(rival=None)
            current.enter(**values)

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
    return None if marked is None else found[marked]
