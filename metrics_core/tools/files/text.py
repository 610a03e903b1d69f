"""From a file's bytes to its lines."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePath

from metrics_core.support.messages import InputError

MAX_BYTES = 200 * 2**20
MAX_LINES = 1_000_000
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp949", "cp1252")


@dataclass(frozen=True)
class File:
    name: str
    data: bytes

    @classmethod
    def at(cls, path: str | Path) -> "File":
        try:
            with Path(path).open("rb") as stream:
                return cls(str(path), stream.read(MAX_BYTES + 1))
        except OSError as error:
            raise InputError("cannot_open", name=str(path), reason=error.strerror) from None

    def __post_init__(self) -> None:
        if len(self.data) > MAX_BYTES:
            raise InputError("file_too_large", name=self.name, limit=MAX_BYTES // 2**20)

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    @cached_property
    def text(self) -> str:
        return self._decoded()

    @property
    def lines(self) -> list[str]:
        return split_lines(self._decoded())  # Keeping the whole text as well would double the memory.

    def _decoded(self) -> str:
        if (lines := self.data.count(b"\n")) > MAX_LINES + 100:  # Room for a title and a header.
            raise InputError("too_many_lines", name=self.name, lines=lines, limit=MAX_LINES)
        if b"\0" not in self.data:  # UTF-16 has zeros. UTF-8 needs no detector, which takes 0.1 s to load.
            with suppress(UnicodeError):
                return self.data.decode("utf-8-sig")
        import chardet

        found = chardet.detect(self.data, max_bytes=MAX_BYTES, include_encodings=ENCODINGS)["encoding"]
        try:
            return self.data.decode(found or "")
        except (LookupError, UnicodeError):
            raise InputError("not_a_text_file", name=self.name) from None


def split_lines(text: str) -> list[str]:
    """Only a line feed ends a line, not U+2028 or a stray CR, unless the text has no line feed at all.

    >>> split_lines("a\\r\\n\\r\\nb\\rc\\n")
    ['a', '', 'b\\rc']
    """
    text = text.replace("\r\n", "\n") if "\n" in text else text.replace("\r", "\n")
    lines = text.split("\n")
    return lines if lines[-1] else lines[:-1]
