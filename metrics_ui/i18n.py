"""Wording in the reader's language.

The key `bleu.zero` is `zero` in assets/lessons/bleu/<language>.toml. Words that belong to no one lesson are in
assets/locales/<language>/.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from string import Formatter
from typing import Any

from metrics_core.support import messages
from metrics_core.support.messages import InputError, Notice
from metrics_ui.course import LESSONS
from metrics_ui.formats import number
from metrics_ui.paths import ASSETS, asset

LANGUAGES = {"en": "English", "ko": "한국어"}

language: ContextVar[str] = ContextVar("language", default="en")


@cache
def catalogue(area: str, lang: str) -> dict[str, str]:
    if area == "messages":
        return messages.english() if lang == "en" else messages.wording_in(ASSETS / "locales" / lang / "messages")
    return tomllib.loads(asset(f"lessons/{area}/{lang}.toml" if area in LESSONS else f"locales/{lang}/{area}.toml"))


@contextmanager
def speaking(lang: str) -> Iterator[None]:
    token = language.set(lang)
    try:
        yield
    finally:
        language.reset(token)


def t(key: str, /, **values: Any) -> str:
    """Plain text. In a template, `{n:word|words}` gives "1 word" or "2 words"; floats are rounded for reading."""
    return _filled(key, values, markdown=False)


def t_markdown(key: str, /, **values: Any) -> str:
    """For whatever parses Markdown: every string value stays exactly as it is."""
    return _filled(key, values, markdown=True)


def worded(message: InputError | Notice, *, markdown: bool = False) -> str:
    return _filled(f"messages.{message.code}", message.values, markdown)


def literal(text: str) -> str:
    """A Markdown code span, the one place where Streamlit changes nothing."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {' '.join(text.split())} {fence}"


@cache
def _template(key: str, lang: str) -> list[tuple[str, str | None, str]]:
    area, name = key.split(".", 1)
    return [(text, field, spec or "") for text, field, spec, _ in Formatter().parse(catalogue(area, lang)[name])]


def _filled(key: str, values: Mapping[str, Any], markdown: bool) -> str:
    filled = ""
    for text, field, spec in _template(key, language.get()):
        if field is None:
            filled += text
            continue
        value = values[field]
        if "|" in spec:
            value = f"{value:,} {spec.split('|')[value != 1]}"
        elif markdown and isinstance(value, str):
            value = literal(value)
        elif spec:
            value = format(value, spec)
        elif isinstance(value, float):
            value = number(value)
        filled = f"{filled}{text}{value}"
    return filled
