"""From a file's bytes to its lines."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePath

from metrics_core.support.caching import cached_property
from metrics_core.support.messages import InputError, Notice, excerpt, notice

MAX_BYTES = 200 * 2**20
MAX_LINES = 1_000_000
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp949", "cp1252")
HEAD_BYTES = 200_000


@dataclass(frozen=True)
class File:
    name: str
    data: bytes

    @classmethod
    def at(cls, path: str | Path) -> "File":
        name = os.fsencode(path).decode(errors="replace")  # A name in another encoding could not be printed.
        try:
            with Path(path).open("rb") as stream:
                return cls(name, stream.read(MAX_BYTES + 1))
        except OSError as error:
            raise InputError("cannot_open", name=name, reason=error.strerror) from None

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

    @cached_property
    def head(self) -> str:
        """Enough of the text to tell what kind of file this is."""
        return "\n".join(split_lines(self.data[:HEAD_BYTES].decode(self.encoding, "ignore")))

    def _decoded(self) -> str:
        if (lines := self.data.count(b"\n")) > MAX_LINES + 100:  # Room for a title and a header.
            raise InputError("too_many_lines", name=self.name, lines=lines, limit=MAX_LINES)
        return self.data.decode(self.encoding)

    @cached_property
    def encoding(self) -> str:
        if b"\0" not in self.data:  # UTF-16 has zeros. UTF-8 needs no detector, which takes 0.1 s to load.
            try:
                self.data.decode()
                return "utf-8-sig"
            except UnicodeDecodeError as error:
                if _is_mostly_utf8(self.data):
                    line = self.data.count(b"\n", 0, error.start) + 1
                    raise InputError("broken_character", name=self.name, line=line) from None
        import chardet

        found = chardet.detect(self.data, max_bytes=MAX_BYTES, include_encodings=ENCODINGS)["encoding"] or ""
        with suppress(LookupError, UnicodeError):
            self.data.decode(found)
            return found
        raise InputError("not_a_text_file", name=self.name)

    @property
    def encoding_name(self) -> str:
        return self.encoding.upper().removesuffix("-SIG").replace("CP1252", "Windows-1252").replace("INDOWS", "indows")

    @property
    def notices(self) -> list[Notice]:
        """Any encoding but Unicode's is a guess, which a few words of the text let the reader check."""
        if self.encoding_name.startswith("UTF") or not (words := re.search(r"\S{0,12}[^\0-\x7f].*", self.text)):
            return []
        return [
            notice("guessed_encoding", name=self.name, encoding=self.encoding_name, example=excerpt(words[0].strip()))
        ]


def _is_mostly_utf8(data: bytes) -> bool:
    """Text in another encoding seldom forms a UTF-8 character by chance."""
    text = data.decode(errors="replace")
    broken = text.count("\ufffd")
    return len(text) - len(text.encode("ascii", "ignore")) - broken >= 2 * broken


def split_lines(text: str) -> list[str]:
    """Only a line feed ends a line, not U+2028 or a stray CR, unless the text has no line feed at all.

    >>> split_lines("a\\r\\n\\r\\nb\\rc\\n")
    ['a', '', 'b\\rc']
    """
    text = text.replace("\r\n", "\n") if "\n" in text else text.replace("\r", "\n")
    lines = text.split("\n")
    return lines if lines[-1] else lines[:-1]
