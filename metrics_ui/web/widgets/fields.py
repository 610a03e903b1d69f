"""Widgets whose values live in the view, and so in the link. `key` is the name in the query string."""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from metrics_core.support.messages import InputError, excerpt
from metrics_core.support.numerals import read_float, read_number, whole_if_digits
from metrics_core.support.rules import Between, OneOf, Whole
from metrics_ui.course import EXPLORED
from metrics_ui.formats import setting
from metrics_ui.i18n import LANGUAGES, language, t, t_markdown
from metrics_ui.web.shell import drafts, edits, page, view

MAX_CHARACTERS = 50_000

T = TypeVar("T")
AlsoEnter = Callable[[str], Mapping[str, str | None]]
"""From a field's new value, the other values that change with it."""


_disclosure: ContextVar[Any] = ContextVar("disclosure", default=None)


@contextmanager
def behind(disclosure: Any) -> Iterator[None]:
    """While the disclosure is closed, its fields give their values without the cost of being drawn."""
    token = _disclosure.set(disclosure)
    try:
        with disclosure:
            yield
    finally:
        _disclosure.reset(token)


def _draw(
    widget: Callable[..., object],
    key: str,
    value: object,
    also: AlsoEnter | None,
    *arguments: Any,
    live: bool = False,
    edition: str = "",
    **options: Any,
) -> None:
    """Ties a widget to the view.

    Pass the value as its default too: a browser may miss the run which sets it, and an emptied number returns to it.
    """
    is_closed = (disclosure := _disclosure.get()) is not None and not disclosure.open
    if is_closed or page.current().recorded is not None:
        return
    # A widget's options are sent as labels, so it is a new widget in another language.
    current = view.current()
    name = f"{current.lesson}/{key}/{language.get()}{edition}" + ("/live" if live else "")  # See assets/site/typing.js.

    def enter(new: object) -> None:
        new = " ".join(new) if isinstance(new, list) else new
        written = None if new is None else str(new).lower() if isinstance(new, bool) else str(new)
        current.enter(**{**(also(written or "") if also else {}), key: written})
        drafts.edited(live)

    edits.give(name, value, enter)
    widget(*arguments, key=name, on_change=edits.take, **options)


def name_bad_value(key: str, written: str) -> None:
    page.current().problems.warning(t_markdown("site.bad_link_value", key=key, value=excerpt(written)))


def read(key: str, default: T, parse: Callable[[str], T]) -> T:
    """The entered value. One that a link got wrong is named, and the default stands in for it."""
    written = view.current().peek(key)
    if written is None:
        return default
    try:
        value = parse(written)
    except InputError:
        name_bad_value(key, written)
        return default
    view.current().get(key)
    return value


def text(
    key: str,
    label: str,
    default: str,
    *,
    area: bool = False,
    live: bool = True,
    also: AlsoEnter | None = None,
    **options: Any,
) -> str:
    """The page follows as one types. In a tool whose edits start heavy work or give a verdict, turn `live` off."""
    current = view.current()
    entered = current.peek(key)
    value = default if entered is None else entered
    if value or default:
        current.shown[key] = value  # Even the default, so that a link outlives a change of examples.
    if area or "\n" in value:
        _draw(st.text_area, key, value, also, label, value, live=live, height="content", **options)
    else:
        _draw(st.text_input, key, value, also, label, value, live=live, autocomplete="off", **options)
    value, entered = drafts.usable(key, (value, entered))
    if _disclosure.get() is None:
        current.texts.append(entered)
    return value


def keeping(*keys: str, **texts: str) -> AlsoEnter:
    """For a field that only makes sense with other text: editing it makes that text the learner's own too."""
    current = view.current()
    texts |= {key: current.shown.get(key, "") for key in keys}
    return lambda _: {key: text for key, text in texts.items() if current.peek(key) is None}


def refuse_long(*texts: str, limit: int = MAX_CHARACTERS) -> None:
    if (longest := max(map(len, texts))) > limit:
        raise InputError("field_too_long", length=longest, limit=limit)


def lines_of(text: str) -> list[str]:
    return [line.rstrip("\r") for line in text.split("\n") if line.strip()]


def choice(
    key: str,
    label: str,
    options: Sequence[str],
    default: str,
    name_of: Callable[[str], str] = str,
    *,
    buttons: bool = False,
    names_change: bool = False,
    also: AlsoEnter | None = None,
    **more: Any,
) -> str:
    value = read(key, default, lambda written: OneOf(options).check(key, written))
    names = {option: name_of(option) for option in options}
    if names_change:  # A browser would go on showing the chosen option's old name, so it gets a new widget.
        more["edition"] = f"/named{abs(hash(tuple(names.values())))}"
    widget: Any = (
        partial(st.segmented_control, required=True, default=value)
        if buttons
        else partial(st.selectbox, index=options.index(value))
    )
    _draw(widget, key, value, also, label, options, format_func=names.__getitem__, **more)
    return value


def flag(key: str, label: str, default: bool, **more: Any) -> bool:
    truths = {"true": True, "1": True, "false": False, "0": False}
    value = read(key, default, lambda written: truths[OneOf(truths).check(key, written.lower())])
    _draw(st.toggle, key, value, None, label, value, **more)
    return value


def _number(key: str, value: T, also: AlsoEnter | None, label: str, low: T, high: T, **more: Any) -> T:
    _draw(st.number_input, key, value, also, label, low, high, value, live=view.current().lesson in EXPLORED, **more)
    return drafts.usable(key, value)


def whole(key: str, label: str, default: int, rule: Whole, also: AlsoEnter | None = None, **more: Any) -> int:
    def parse(written: str) -> int:
        number = read_number(written).value
        return rule.check(key, int(number) if number.denominator == 1 else written)

    value = read(key, default, parse)
    return _number(key, value, also, label, rule.low, rule.high, step=1, **more)


def real(key: str, label: str, default: float, rule: Between, step: float, **more: Any) -> float:
    value = read(key, float(default), lambda written: rule.check(key, read_float(written)))
    return _number(key, value, None, label, float(rule.low), float(rule.high), step=float(step), format="%g", **more)


def slider(key: str, label: str, default: str, stops: Sequence[str], rule: Whole | Between, **more: Any) -> Any:
    """A number, or None at the stop called "off". Any other value that a link holds becomes a stop of its own."""

    def parse(written: str) -> Any:
        if written == "off" and written in stops:
            return None
        return rule.check(key, whole_if_digits(written[:20]) if isinstance(rule, Whole) else read_float(written))

    value = read(key, parse(default), parse)
    stop = "off" if value is None else setting(value)
    options = sorted({*stops, stop}, key=lambda stop: math.inf if stop == "off" else float(stop))
    names = {option: t("site.off") if option == "off" else option for option in options}
    _draw(st.select_slider, key, stop, None, label, options, stop, format_func=names.__getitem__, **more)
    return value


def option_names(group: str) -> Callable[[str], str]:
    """Words each option from the settings catalogue, where `smoothing` and `exp` make `smoothing_exp`."""
    return lambda option: t(f"settings.{group}_{option.replace('+', 'p')}")


def lapse_beyond(key: str, count: int) -> None:
    """Forgets the number of an item that the learner has since deleted."""
    if re.fullmatch("[0-9]{1,9}", number := view.current().peek(key) or "") and int(number) > count:
        view.current().enter(**{key: None})


def numbered_choice(key: str, label: str, names: Sequence[str], default: int) -> str:
    """A choice among the learner's own items. The link holds its number, which lapses if the item goes."""
    numbers = {str(number): name for number, name in enumerate(names, 1)}
    lapse_beyond(key, len(names))
    labels = {number: f"{number}. {name}" for number, name in numbers.items()}
    return numbers[choice(key, label, list(labels), str(default + 1), labels.__getitem__, names_change=True)]


def pinned_language(key: str) -> str:
    """The language of built-in text: the reader's, unless a link says in which it was made."""
    value = read(key, language.get(), lambda written: OneOf(LANGUAGES).check(key, written))
    view.current().shown[key] = value
    return value


def several(
    key: str, label: str, options: Sequence[str], default: list[str], name_of: Callable[[str], str]
) -> list[str]:
    value = read(
        key, default, lambda written: [OneOf(options).check(key, item) for item in dict.fromkeys(written.split())]
    )
    names = {option: name_of(option) for option in options}
    more: dict[str, Any] = {
        "format_func": names.__getitem__,
        "placeholder": t("assignments.choose"),
        "select_all": False,
    }
    _draw(st.multiselect, key, value, None, label, options, value, **more)
    return value
