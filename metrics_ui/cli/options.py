"""Options and error handling that the commands share."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from metrics_core.support.messages import InputError
from metrics_core.support.numerals import read_number, split_numbers
from metrics_core.tools.files.text import MAX_BYTES, File

Command = Callable[..., None]


def convention_options(command: Command) -> Command:
    help_set = "Change a setting, as in tokenizer=char. May be repeated."
    command = click.option("--set", "changes", multiple=True, metavar="NAME=VALUE", help=help_set)(command)
    return click.option("--preset", default="textbook", show_default=True, help="A course or a tool.")(command)


def settings_from(changes: Sequence[str]) -> dict[str, Any]:
    pairs = (change.partition("=") for change in changes)
    return {name.strip().replace("-", "_"): _value(name.strip(), text.strip()) for name, _, text in pairs}


def _value(name: str, text: str) -> Any:
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    try:
        numbers = [float(read_number(number).value) for number in split_numbers(text)]
    except InputError:
        return text
    if name == "weights" or len(numbers) != 1:
        return numbers
    return int(numbers[0]) if numbers[0].is_integer() else numbers[0]


def opened(path: str) -> File:
    return File("standard input", sys.stdin.buffer.read(MAX_BYTES + 1)) if path == "-" else File.at(path)


def save(path: str, data: bytes) -> None:
    """Never over an existing file: it may be the very input."""
    try:
        Path(path).touch(exist_ok=False)
        try:
            Path(path).write_bytes(data)
        except BaseException:
            Path(path).unlink()  # Half a file would look like a result, and stand in the way of the next try.
            raise
    except OSError as error:
        raise InputError("cannot_write", name=click.format_filename(path), reason=error.strerror) from None


def print_table(rows: Sequence[Sequence[str]]) -> None:
    from rich.cells import cell_len  # Hangul is two columns wide.

    widths = [max(cell_len(row[at]) for row in rows if at < len(row)) for at in range(max(map(len, rows)))]
    for row in rows:
        click.echo(
            "  ".join(cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=False)).rstrip()
        )
