"""From texts to tokens, and from tokens to numbers: equal tokens get equal numbers."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from metrics_core.support.arrays import Ints
from metrics_core.support.messages import InputError
from metrics_core.text.tokenization import Tokenization
from metrics_core.text.tokenizers import MARKS, TOKENIZERS, normalize, without_marks
from metrics_core.text.tool_tokenizers import stem

Tokens = tuple[str, ...]

LONG_TEXT = 100_000
"""From this many characters on, Arrow does the work of the dict. It is ten times as fast, but slow to load."""


@dataclass(frozen=True, eq=False)
class Numbered:
    """Text t is ids[starts[t]:starts[t + 1]]."""

    ids: Ints
    starts: Ints
    spell: Callable[[], str]
    """Gives every distinct token in turn, one to a line, which a score never needs."""

    @property
    def spellings(self) -> str:
        return self.spell()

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
        return tuple(map(self.vocabulary.__getitem__, ids.tolist()))


def tokenize_all(texts: Sequence[str], tokenization: Tokenization) -> list[Tokens]:
    numbered = number_tokens(texts, tokenization)
    return [numbered.tokens(text) for text in range(len(texts))]


def number_tokens(texts: Sequence[str], tokenization: Tokenization) -> Numbered:
    lines = "\n".join([*texts, ""])
    if lines.count("\n") > len(texts):
        one_line = TOKENIZERS[tokenization.tokenizer].one_line
        lines = "".join((one_line(text) if "\n" in text else text) + "\n" for text in texts)
    return number_lines(lines, tokenization)


def number_lines(lines: str, tokenization: Tokenization) -> Numbered:
    """Each line is a text, and ends with a line break."""
    tokenizer = TOKENIZERS[tokenization.tokenizer]
    if tokenization.normalize and tokenizer.drops_marks and any(character in lines for character, *_ in MARKS):
        lines = without_marks(lines)
    try:
        if tokenizer.by_character:
            return _number_characters(cut(lines, tokenization))
        if tokenizer.is_cheap and not (tokenization.normalize or tokenization.stem):
            in_one_pass = tokenizer.lower_and_split if tokenization.lowercase else None
            return number_words(in_one_pass(lines) if in_one_pass else cut(lines, tokenization).encode())
        encoded = lines.encode()  # Before a tokenizer can drop what is broken.
    except UnicodeEncodeError as error:
        raise InputError("broken_text", character=ascii(error.object[error.start])) from None
    if not tokenizer.by_word:
        lines = "\n".join(map(str.rstrip, lines.split("\n")))
    elif len(lines) >= LONG_TEXT:
        return _number_word_by_word(encoded, tokenization)
    return number_words(cut(lines, tokenization).encode())


def cut(text: str, settings: Tokenization) -> str:
    """The settings, applied in order. Gives the text with spaces between its tokens."""
    if settings.normalize:
        text = normalize(text)
    if settings.lowercase:
        text = _lower_case(text, settings)
    tokenizer = TOKENIZERS[settings.tokenizer]
    tokens = tokenizer.split(text)
    if settings.stem and not tokenizer.by_character:
        tokens = stem(tokens)
    return tokens


def _lower_case(text: str, settings: Tokenization) -> str:
    return unicodedata.normalize("NFC", text.casefold()) if settings.normalize else text.lower()


def number_words(lines: bytes) -> Numbered:
    """Cuts at spaces.

    >>> number_words(b"to be or not to be\\n").ids.tolist()
    [0, 1, 2, 3, 0, 1]
    """
    if len(lines) >= LONG_TEXT:
        from metrics_core.text import arrow

        return Numbered(*arrow.number_words(lines))
    numbers: dict[bytes, int] = {}
    ids, starts = [], [0]
    for line in lines.split(b"\n")[:-1]:
        ids += [numbers.setdefault(word, len(numbers)) for word in line.split()]
        starts.append(len(ids))
    return Numbered(np.array(ids, np.int32), np.array(starts, np.int64), lambda: b"\n".join([*numbers, b""]).decode())


def _number_word_by_word(lines: bytes, tokenization: Tokenization) -> Numbered:
    """Most words recur, so the tokenizer sees each distinct word once, and its tokens are put back in place."""
    from metrics_core.text import arrow

    words = Numbered(*arrow.number_words(lines))
    tokens = Numbered(*arrow.number_words(cut(words.spellings, tokenization).encode()))
    ids, word_starts = arrow.take_runs(tokens.ids, tokens.starts, words.ids)
    return Numbered(ids, word_starts[words.starts], tokens.spell)


def _number_characters(lines: str) -> Numbered:
    """Characters are numbered in Unicode's order."""
    unspaced = lines.encode().translate(None, b" ").decode()
    codes = np.frombuffer(unspaced.encode("utf-32-le"), "<i4")
    is_break = codes == ord("\n")
    ends = np.flatnonzero(is_break)
    characters = codes[~is_break].astype(np.intp)
    alphabet = np.flatnonzero(np.bincount(characters) > 0)
    numbers = np.zeros(characters.max(initial=0) + 1, np.int32)
    numbers[alphabet] = np.arange(len(alphabet))
    starts = np.append(0, ends - np.arange(len(ends)))
    return Numbered(numbers[characters], starts, lambda: "".join(chr(code) + "\n" for code in alphabet.tolist()))
