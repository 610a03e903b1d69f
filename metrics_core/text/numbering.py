"""Many texts as one array of token numbers.

Tokenizing is most of the work of scoring, and most words recur. So the texts are first cut at spaces and
their words numbered; the tokenizer sees each distinct word once; and its tokens are put back in place.
"""

from collections.abc import Sequence

import numpy as np

from metrics_core.support.arrays import Ints
from metrics_core.support.kernels import INDEX, Kernel
from metrics_core.support.messages import InputError
from metrics_core.text.interning import NEWLINE, Numbered, Tokens, number_characters, number_words
from metrics_core.text.tokenization import Tokenization
from metrics_core.text.tokenizers import TOKENIZERS

__all__ = ["Numbered", "Tokens", "encoded", "number_lines", "number_tokens", "tokenize_all"]


def number_tokens(texts: Sequence[str], tokenization: Tokenization) -> Numbered:
    one_line = TOKENIZERS[tokenization.tokenizer].one_line
    lines = _as_lines(texts)
    if np.count_nonzero(np.frombuffer(lines, np.uint8) == NEWLINE) > len(texts):
        lines = _as_lines([one_line(text) if "\n" in text else text for text in texts])
    return number_lines(lines, tokenization)


def tokenize_all(texts: Sequence[str], tokenization: Tokenization) -> list[Tokens]:
    numbered = number_tokens(texts, tokenization)
    return [numbered.tokens(text) for text in range(len(texts))]


def _as_lines(texts: Sequence[str]) -> bytes:
    return encoded("\n".join(texts)) + b"\n" * bool(texts)


def encoded(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError as error:
        raise InputError("broken_text", character=ascii(error.object[error.start])) from None


def number_lines(lines: bytes, tokenization: Tokenization) -> Numbered:
    """Each line is a text, and ends with a line break."""
    tokenizer = TOKENIZERS[tokenization.tokenizer]
    if tokenizer.by_character:
        return number_characters(tokenization.apply(lines.decode()))
    if not tokenizer.by_word:
        stripped = "\n".join(map(str.rstrip, lines.decode().split("\n")))
        return number_words(tokenization.apply(stripped).encode())

    words = number_words(lines)
    pieces = number_words(tokenization.apply(words.spellings).encode())
    ids, starts = np.empty(pieces.lengths.take(words.ids).sum() + 2, np.uint32), np.zeros_like(words.starts)
    tokens, first = np.append(pieces.ids, np.zeros(2, np.uint32)), pieces.starts.astype(np.uint32)
    _replace_words(2 * len(ids), words.ids, words.starts, tokens, first, ids, starts)
    return Numbered(ids[:-2], starts, pieces.spell)


@Kernel
def _replace_words(words: Ints, word_starts: Ints, tokens: Ints, first: Ints, ids: Ints, starts: Ints) -> None:
    """Word w becomes tokens[first[w]:first[w + 1]]."""
    filled = 0
    for text in range(len(starts) - 1):
        for word in words[word_starts[text] : word_starts[text + 1]]:
            count = (first[word + 1] - first[word]) & INDEX
            # Nearly every word is at most two tokens, so copying two saves starting a loop.
            ids[filled], ids[filled + 1] = tokens[first[word]], tokens[first[word] + 1]
            piece = 2
            while piece < count:
                ids[filled + piece] = tokens[first[word] + piece]
                piece += 1
            filled = (filled + count) & INDEX
        starts[text + 1] = filled
