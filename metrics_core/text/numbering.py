"""Plumbing: equal tokens get equal numbers, and so do equal n-grams, which makes them quick to count."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from arraykit import factorize

from metrics_core.support.arrays import Flags, Ints
from metrics_core.support.caching import cached_property
from metrics_core.support.messages import InputError
from metrics_core.text.tokenization import Tokenization
from metrics_core.text.tokenizers import MARKS, TOKENIZERS, normalize, without_marks
from metrics_core.text.tool_tokenizers import stem

Tokens = tuple[str, ...]

LONG_TEXT = 100_000
"""From this many characters on, Arrow cuts the words. It is ten times as fast as Python, but slow to load."""


def number(items: Any, sort: bool = False) -> tuple[Any, Any]:
    """The distinct items of a NumPy or Arrow array, and for each item its number: its place among those.

    They are in order of first appearance. A NumPy array's may be sorted instead. An n-gram comes as one integer:
    the number of its first n − 1 words × a size that is above every word + its last word.

    >>> [found.tolist() for found in number(np.array(["to", "be", "or", "not", "to", "be"]))]
    [['to', 'be', 'or', 'not'], [0, 1, 2, 3, 0, 1]]
    """
    if isinstance(items, np.ndarray):
        return factorize(items, sort=sort)
    encoded = items.dictionary_encode()
    return encoded.dictionary, np.from_dlpack(encoded.indices)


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
    tokens = numbered.spelled(numbered.ids)
    return [tokens[start:end] for start, end in pairwise(numbered.starts.tolist())]


def number_tokens(texts: Sequence[str], tokenization: Tokenization) -> Numbered:
    tokenizer, lines = TOKENIZERS[tokenization.tokenizer], "\n".join([*texts, ""])
    if lines.count("\n") > len(texts):
        lines = "".join((tokenizer.one_line(text) if "\n" in text else text) + "\n" for text in texts)
    if tokenization.normalize and tokenizer.drops_marks and any(character in lines for character, *_ in MARKS):
        lines = without_marks(lines)
    try:
        if tokenizer.by_character:
            return _number_characters(cut(lines, tokenization))
        if tokenizer.is_cheap and not (tokenization.normalize or tokenization.stem):
            if tokenizer.to_bytes:
                return number_words(tokenizer.to_bytes(lines, tokenization.lowercase))
            return number_words(cut(lines, tokenization).encode())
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
    if settings.lowercase and settings.normalize:
        text = unicodedata.normalize("NFC", text.casefold())
    elif settings.lowercase:
        text = text.lower()
    tokenizer = TOKENIZERS[settings.tokenizer]
    tokens = tokenizer.split(text)
    if settings.stem and not tokenizer.by_character:
        tokens = stem(tokens)
    return tokens


def number_words(lines: bytes) -> Numbered:
    """Cuts at spaces.

    >>> number_words(b"to be or not to be\\n").ids.tolist()
    [0, 1, 2, 3, 0, 1]
    """
    if len(lines) >= LONG_TEXT:
        return _number_many_words(lines)
    texts = [line.split() for line in lines.split(b"\n")[:-1]]
    distinct, ids = number(np.array([word for text in texts for word in text], object))
    starts = np.array([0, *accumulate(map(len, texts))], np.int64)
    return Numbered(ids.astype(np.int32), starts, lambda: b"\n".join([*distinct, b""]).decode())


def _number_many_words(lines: bytes) -> Numbered:
    from metrics_core.text import arrow

    pieces, first_pieces = arrow.cut_before_spaces(lines)
    distinct, numbers = number(pieces)
    del pieces  # Memory that can be used again is quicker to get than new.
    words = np.flatnonzero(numbers > 0)  # Number 0 is a space with no word after it.
    return Numbered(numbers.take(words) - 1, np.searchsorted(words, first_pieces), partial(arrow.spell, distinct))


def _number_word_by_word(lines: bytes, tokenization: Tokenization) -> Numbered:
    """Most words recur, so the tokenizer sees each distinct word once, and its tokens are put back in place."""
    from metrics_core.text import arrow

    words = _number_many_words(lines)
    tokens = _number_many_words(cut(words.spellings, tokenization).encode())
    ids, word_starts = arrow.take_runs(tokens.ids, tokens.starts, words.ids)
    return Numbered(ids, word_starts[words.starts], tokens.spell)


def _number_characters(lines: str) -> Numbered:
    """Unicode has numbered the characters already. It remains to close up the gaps that unused ones leave."""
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


@dataclass(frozen=True, eq=False)
class NgramCounts:
    """How often the candidates' n-grams of one order occur, line by line. One that cannot match may be left out."""

    in_candidate: Ints
    """A count for each n-gram."""
    in_references: Ints
    """A row of those for each reference."""
    starts: Ints
    """Where each line's n-grams start, and where the last line's end."""

    def sum_by_line(self, by_ngram: Ints) -> Ints:
        """Adds up the values of each line's n-grams."""
        running = np.zeros((*by_ngram.shape[:-1], by_ngram.shape[-1] + 1), np.int64)
        by_ngram.cumsum(axis=-1, out=running[..., 1:])
        at_starts = running.take(self.starts, axis=-1)
        return at_starts[..., 1:] - at_starts[..., :-1]


def count_ngrams(words: Ints, lengths: Ints, max_order: int, after_gap: Flags | None = None) -> Iterator[NgramCounts]:
    """For each order in turn. `words` holds every line's candidate, then every line's first reference, and so on.

    `lengths` has a row for each of those sides, and a column for each line.

    >>> [unigrams] = count_ngrams(np.array([0, 0, 0, 0, 1]), np.array([[3], [2]]), 1)  # the the the; the cat
    >>> unigrams.in_candidate.tolist(), unigrams.in_references.tolist()
    ([3], [[1]])
    """
    sides, lines = lengths.shape
    size = int(words.max(initial=0)) // 2 * 2 + 3  # With an odd one, `number` is up to twice as fast.
    text_starts = np.concatenate(([0], lengths.cumsum()))
    joins_on = np.ones(len(words) + 1, np.bool_) if after_gap is None else np.concatenate((~after_gap, [False]))
    joins_on[text_starts] = False
    ends = np.arange(len(words))  # The place of each n-gram's last word.
    numbers = np.arange(sides * lines) % lines  # The line, so that two lines share nothing.
    numbers = numbers.repeat(lengths.ravel())
    for n in range(1, max_order + 1):
        distinct, numbers = number(numbers * size + words.take(ends))
        counts, is_shared = _count(numbers, len(distinct), ends.searchsorted(text_starts), lines)
        yield counts
        if n < max_order:  # A longer n-gram can match only where two of these match, one right after the other.
            matches = is_shared.take(numbers)
            [longer] = (matches[:-1] & matches[1:] & joins_on[1:].take(ends[:-1])).nonzero()
            numbers, ends = numbers.take(longer), ends.take(longer) + 1


def _count(numbers: Ints, distinct: int, starts: Ints, lines: int) -> tuple[NgramCounts, Flags]:
    """Text t has numbers[starts[t]:starts[t + 1]]. Also says of each number whether both sides have it."""
    candidates, *references = [numbers[start:end] for start, end in pairwise(starts[::lines].tolist())]
    count = np.bincount(candidates)  # They come first, so they have the lowest numbers, a line after a line.
    first = np.concatenate((candidates, [len(count)])).take(starts[: lines + 1])
    in_any = np.bincount(numbers[len(candidates) :], minlength=distinct)[: len(count)]
    is_shared = np.zeros(distinct, np.bool_)
    is_shared[: len(count)] = in_any > 0
    if len(references) == 1:
        return NgramCounts(count, in_any[None], first), is_shared
    [kept] = is_shared.nonzero()  # Or the table would grow very large.
    table = np.array([np.bincount(reference, minlength=len(count))[kept] for reference in references])
    return NgramCounts(count[kept], table, kept.searchsorted(first)), is_shared
