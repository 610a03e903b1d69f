"""Our JavaScript for the places that take one script: a Streamlit component, and a file that works offline."""

import posixpath
import re
from functools import cache

from metrics_ui.paths import asset

_IMPORT = re.compile(r'^import [^;]*?"(\.[^"]+)";\n', re.MULTILINE)


@cache
def joined(entry: str) -> str:
    """An ES module in assets/, after all that it imports. They then share one scope, so their names must differ."""
    sources: dict[str, str] = {}

    def add(path: str) -> None:
        if path not in sources:
            for imported in _IMPORT.findall(asset(path)):
                add(posixpath.normpath(posixpath.join(posixpath.dirname(path), imported)))
            sources[path] = _IMPORT.sub("", asset(path))

    add(entry)
    return "\n".join(sources.values())
