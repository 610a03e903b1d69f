"""Texts as arrays of code points, and what kind of character each one is."""

import sys

import numpy as np
import regex

from metrics_core.support.arrays import Ints

BLANKS = r"[\s\x1c-\x1f]"
"""What `str.split` splits at."""


def code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le"), "<u4")


def text_of(codes: Ints) -> str:
    return str(codes.data, "utf-32-le")


class Kinds:
    """Asks patterns about each character once, when it is first met, and looks the answers up from then on."""

    def __init__(self) -> None:
        self._patterns = ["(?s)."]  # Every character is of this kind, so 0 in the table means not yet met.
        self._table = np.zeros(sys.maxunicode + 1, np.uint16)

    def add(self, pattern: str) -> int:
        """Each kind is one bit, since a character may be of several."""
        self._patterns.append(pattern)
        return 1 << len(self._patterns) - 1

    def of(self, codes: Ints) -> Ints:
        kinds = self._table.take(codes)
        if kinds.all():
            return kinds
        new = dict.fromkeys(text_of(codes[kinds == 0]), 0)
        for bit, pattern in enumerate(self._patterns):
            for character in regex.findall(pattern, "".join(new), regex.VERSION1):
                new[character] |= 1 << bit
        self._table[list(map(ord, new))] = list(new.values())
        return self._table.take(codes)
