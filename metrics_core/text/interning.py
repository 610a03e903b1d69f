"""Numbering the words of a large text in the order first seen, without making a Python string of each."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from metrics_core.support.arrays import Ints
from metrics_core.support.kernels import INDEX, Kernel, inlined, scattered
from metrics_core.text.characters import code_points

Tokens = tuple[str, ...]

SPACE, NEWLINE = 32, 10
PIECE = 7
"""Words are read this many bytes at a time, as one integer."""


@dataclass(frozen=True, eq=False)
class Numbered:
    """Text t is ids[starts[t]:starts[t + 1]]."""

    ids: Ints
    starts: Ints
    spell: Callable[[], str] | None = None
    """Gives every token in turn, one to a line, which a score never needs. None where the numbers are code points."""

    @property
    def spellings(self) -> str:
        return self.spell() if self.spell else ""

    @cached_property
    def vocabulary(self) -> list[str]:
        return self.spellings.split("\n")[:-1]

    @cached_property
    def lengths(self) -> Ints:
        return self.starts[1:] - self.starts[:-1]

    def of(self, text: int) -> Ints:
        return self.ids[self.starts[text] : self.starts[text + 1]]

    def tokens(self, text: int) -> Tokens:
        return self.spelled(self.of(text))

    def spelled(self, ids: Ints) -> Tokens:
        return tuple(map(self.vocabulary.__getitem__ if self.spell else chr, ids.tolist()))


def number_characters(lines: str) -> Numbered:
    """Each line is a text, and ends with a line break. A character's number is its code point."""
    codes = code_points(lines.encode().translate(None, b" ").decode())
    ends = np.flatnonzero(codes == NEWLINE)
    return Numbered(codes[codes != NEWLINE], np.append(0, ends - np.arange(len(ends))))


def number_words(lines: bytes) -> Numbered:
    """Each line is a text, and ends with a line break.

    >>> number_words(b"to be or not to be\\n").ids.tolist()
    [0, 1, 2, 3, 0, 1]
    """
    padded = lines + bytes(2 * PIECE + 1)
    data = np.frombuffer(padded, np.uint8)
    eight_bytes_at = np.ndarray(len(lines) + PIECE, "<i8", padded, strides=1)
    breaks = data == NEWLINE
    ends = np.flatnonzero(breaks | (data == SPACE))
    ids, starts = np.empty(len(ends), np.uint32), np.zeros(np.count_nonzero(breaks) + 2, np.int64)
    bits = (len(ends) * 4 // 3).bit_length()
    slots = np.zeros(1 << bits, np.uint32)
    heads, tails, places = np.empty((3, len(ends) + 1), np.int64)
    distinct = _number(4 * len(ends), data, eight_bytes_at, ends, slots, 62 - bits, heads, tails, places, ids, starts)
    return Numbered(ids[: starts[-2]], starts[:-1], partial(_words_at, data, places[1 : distinct + 1].copy()))


def _words_at(data: Ints, places: Ints) -> str:
    spellings = np.empty(len(data), np.uint8)
    return str(spellings[: _spell(4 * len(places), data, places, spellings)].data, "utf-8")


@Kernel
def _number(
    data: Ints,
    eight_bytes_at: Ints,
    ends: Ints,
    slots: Ints,
    spare_bits: int,
    heads: Ints,
    tails: Ints,
    places: Ints,
    ids: Ints,
    starts: Ints,
) -> int:
    """What `numbers.setdefault(word, len(numbers))` does, with a hash table whose slots hold a number + 1."""
    last_slot = (len(slots) - 1) & INDEX
    words = distinct = lines = begin = 0
    for position in ends:
        end = position & INDEX
        length = (end - begin) & INDEX
        if length:
            # Two pieces hold nearly any word exactly. A longer one is hashed, and then checked byte by byte.
            head = _piece(eight_bytes_at, begin, length) + (min(length, 2 * PIECE + 1) << 56)
            tail = _piece(eight_bytes_at, begin + PIECE, max(length - PIECE, 0))
            at = begin + 2 * PIECE
            while at < end:
                tail = scattered(tail) ^ _piece(eight_bytes_at, at, end - at)
                at += PIECE
            slot = scattered(head ^ scattered(tail)) >> spare_bits & last_slot
            while slots[slot]:
                known = slots[slot]
                alike = (heads[known] == head) & (tails[known] == tail)
                if alike and (length <= 2 * PIECE or _same(data, begin, places[known], length)):
                    break
                slot = (slot + 1) & last_slot
            else:
                distinct = (distinct + 1) & INDEX
                slots[slot], heads[distinct], tails[distinct], places[distinct] = distinct, head, tail, begin
            ids[words & INDEX] = slots[slot] - 1
            words += 1
        starts[(lines & INDEX) + 1] = words
        lines += data[end] == NEWLINE
        begin = end + 1
    return distinct


@inlined
def _piece(eight_bytes_at: Ints, at: int, remaining: int) -> int:
    return eight_bytes_at[at] & ((1 << 8 * min(remaining, PIECE)) - 1)


@inlined
def _same(data: Ints, at: int, earlier: int, length: int) -> bool:
    offset = 0
    while offset < length and data[at + offset] == data[earlier + offset]:
        offset += 1
    return offset == length and _ends_a_word(data[earlier + length])


@inlined
def _ends_a_word(byte: int) -> bool:
    return (byte == SPACE) | (byte == NEWLINE)


@Kernel
def _spell(data: Ints, places: Ints, spellings: Ints) -> int:
    """Copies the word that starts at each place, one to a line."""
    used = 0
    for at in places:
        while not _ends_a_word(data[at & INDEX]):
            spellings[used & INDEX] = data[at & INDEX]
            used, at = used + 1, at + 1
        spellings[used] = NEWLINE
        used += 1
    return used
