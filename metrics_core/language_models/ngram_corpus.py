"""From sentences to what an n-gram model counts: numbered words, with start and end symbols around each sentence."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from metrics_core.language_models.counts import END_ID, FIRST_WORD_ID, START_ID, UNKNOWN_ID
from metrics_core.support.arrays import Ints, starts_of
from metrics_core.text.numbering import Numbered, number_tokens
from metrics_core.text.sentences import split_sentences
from metrics_core.text.tokenization import Tokenization

_STAND_IN = "0unk0"
"""Carries a typed <unk> through a tokenizer that would strip its brackets."""


def one_each(lines: Sequence[str]) -> list[str]:
    """A typed start or end symbol divides sentences, even in the middle of a line."""
    return [sentence for line in lines for sentence in (re.split("</?s>", line) if "<" in line else [line])]


def run_on(lines: Sequence[str]) -> str | None:
    """Of the first lines, one whose punctuation says that it holds several sentences."""
    for line in one_each([line[:2_000] for line in lines[:20]]):
        if sum(any(map(str.isalnum, piece)) for piece in split_sentences(line)) > 1:
            return line
    return None


def numbered(sentences: Sequence[str], tokenization: Tokenization) -> Numbered:
    """Boundary symbols that were typed, as textbooks print them, are padding and not words."""
    shielded = tokenization.tokenizer in ("words", "words+punctuation")
    plain = [
        re.sub("</?s>", " ", text.replace("<unk>", _STAND_IN) if shielded else text) if "<" in text else text
        for text in sentences
    ]
    texts = number_tokens(plain, tokenization)
    return replace(texts, spell=lambda: texts.spellings.replace(_STAND_IN, "<unk>"))


def vocabulary_of(texts: Numbered, symbols: list[str], min_count: int) -> tuple[list[str], Ints]:
    """The symbols and then the words that are common enough; and each distinct token's place in that list."""
    tokens = np.array(texts.vocabulary, object)
    is_word = np.bincount(texts.ids, minlength=len(tokens)) >= min_count
    places = np.full(len(tokens), UNKNOWN_ID)
    for place, symbol in enumerate(symbols):
        typed = tokens == symbol
        places[typed], is_word[typed] = place, False
    places[is_word] = FIRST_WORD_ID + np.arange(is_word.sum())
    return symbols + tokens[is_word].tolist(), places


def padded(words: Ints, lengths: Ints, starts: int, ends: int) -> tuple[Ints, Ints]:
    """The sentences that have words, with their symbols, end to end; and each position's offset in its sentence."""
    lengths = lengths[lengths > 0]
    sizes = starts + lengths + ends
    offsets = np.arange(sizes.sum()) - np.repeat(starts_of(sizes)[:-1], sizes)
    tokens = np.where(offsets < starts, START_ID, END_ID)
    tokens[(offsets >= starts) & (offsets < np.repeat(starts + lengths, sizes))] = words
    return tokens, offsets
