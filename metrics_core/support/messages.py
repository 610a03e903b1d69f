"""Errors and notices: a code and its values, which each front end words in the reader's language."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path


@cache
def english() -> dict[str, str]:
    """The wording of every code, for tracebacks and terminals."""
    return wording_in(Path(__file__).with_name("wording"))


def wording_in(folder: Path) -> dict[str, str]:
    """The folder has a file for each subject, and no code stands in two of them."""
    return tomllib.loads("".join(path.read_text(encoding="utf-8") for path in sorted(folder.glob("*.toml"))))


class InputError(ValueError):
    """Input that cannot be worked with. The message names the cause and what to change."""

    def __init__(self, code: str, /, **values: object) -> None:
        super().__init__(code)
        self.code = code
        self.values = values

    def __str__(self) -> str:
        return english()[self.code].format_map(self.values)


@dataclass(frozen=True)
class Notice:
    """Something about a result that deserves a word."""

    code: str
    values: Mapping[str, object] = field(default_factory=dict)

    def __str__(self) -> str:
        return english()[self.code].format_map(self.values)


def notice(code: str, /, **values: object) -> Notice:
    return Notice(code, values)


def excerpt(value: object, length: int = 40) -> str:
    """Enough of a value to recognise it in a message."""
    text = str(value)
    return text if len(text) <= length else text[: length - 1] + "…"
