"""The core's own functions, read from their source, for the region named Code."""

import ast
import inspect
import io
import keyword
import textwrap
import tokenize
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from metrics_ui.scenes.kit.html import Child, Written, el


@dataclass(frozen=True, eq=False)
class Listing:
    """A function's body as it is written, under a signature that is cut down to its names."""

    file: str
    lines: list[str]
    html: Written


@dataclass(frozen=True)
class Line:
    listing: Listing
    index: int


def line(function: Callable[..., Any], fragment: str) -> Line:
    """The one line that holds the fragment. Name lines at a module's top, so that a lost one fails on import."""
    listing = _listing(inspect.unwrap(function))
    found = [index for index, text in enumerate(listing.lines) if index and fragment in text]
    if len(found) != 1:
        raise LookupError(f"{len(found)} lines of {function.__name__} in {listing.file} hold {fragment!r}")
    return Line(listing, found[0])


@cache
def _listing(function: Callable[..., Any]) -> Listing:
    source = textwrap.dedent(inspect.getsource(function))
    [definition] = ast.parse(source).body
    assert isinstance(definition, ast.FunctionDef)
    names = ", ".join(argument.arg for argument in [*definition.args.args, *definition.args.kwonlyargs])
    first = definition.body[0]
    body = source.splitlines()[first.end_lineno if ast.get_docstring(definition) else first.lineno - 1 :]
    lines = [f"def {definition.name}({names}):", *(text for text in body if text.strip())]
    file = function.__module__.replace(".", "/") + ".py"
    return Listing(file, lines, Written(el("div.listing", el("code", _highlighted(lines)), data_file=file)))


def _highlighted(lines: list[str]) -> list[Child]:
    pieces: list[list[Child]] = [[] for _ in lines]
    indents = [len(text) - len(text.lstrip()) for text in lines]
    written = indents.copy()
    for token in tokenize.generate_tokens(io.StringIO("\n".join(lines)).readline):
        if token.type in (tokenize.NAME, tokenize.COMMENT):
            (row, start), (_, end) = token.start, token.end
            kind = "comment" if token.type == tokenize.COMMENT else "keyword" * keyword.iskeyword(token.string)
            pieces[row - 1] += [lines[row - 1][written[row - 1] : start], el(f"span.{kind or 'name'}", token.string)]
            written[row - 1] = end
    return [
        el("span.line", own, text[start:], style=f"--indent:{indent}")
        for own, text, start, indent in zip(pieces, lines, written, indents, strict=True)
    ]
