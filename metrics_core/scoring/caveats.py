"""Ways in which a tokenization quietly mistreats a text."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise

import regex

from metrics_core.support.messages import Notice, excerpt, notice
from metrics_core.text.tokenization import Tokenization
from metrics_core.text.tokenizers import MARKS, TOKENIZERS, without_marks

_SPACE_BOUND = ("whitespace", "13a", "13a-unstripped", "intl")
_UNSPACED_RUN = r"[\p{Han}\p{Hiragana}\p{Katakana}]{8,}|\p{Line_Break=Complex_Context}{16,}"
_MARKUP = re.compile(r"</[A-Za-z]\w*>|--> \d\d:\d\d[\d:,.]*")
_SAMPLED_TEXTS = 2_000
"""Marks and markup run through a whole file, so its start is enough to find them."""


def text_caveats(texts: Sequence[str], tokenization: Tokenization) -> Iterator[Notice]:
    def first(pattern: str) -> str | None:
        search = regex.compile(pattern, regex.VERSION1).search
        return next((found[0] for text in texts if not text.isascii() and (found := search(text))), None)

    if tokenization.tokenizer == "ascii" and (deleted := first(r"[\p{L}--\p{ASCII}]+")):
        yield notice("letters_deleted", example=excerpt(deleted))
    if tokenization.tokenizer in _SPACE_BOUND and (run := first(_UNSPACED_RUN)):
        yield notice("unspaced_script", example=excerpt(run))
    start = "\n".join(texts[:_SAMPLED_TEXTS])
    keeps_marks = not (tokenization.normalize and TOKENIZERS[tokenization.tokenizer].drops_marks)
    if keeps_marks and (mark := _first_mark(start)):
        yield notice("marks_scored", example=excerpt(mark))
    if ">" in start and (tag := _MARKUP.search(without_marks(start))):
        yield notice("markup_scored", example=excerpt(tag[0]))
    # These are never joined, since some corpora hide their digits in the same way: the ##th century.
    if piece := re.search(r" (##[^\W\d]{3,})", start):
        yield notice("word_pieces", example=excerpt(piece[1]))
    # A candidate is followed by its references, so of two neighbours at least one is a reference.
    if "<unk>" in start and any("<unk>" in one and "<unk>" in other for one, other in pairwise(texts[:_SAMPLED_TEXTS])):
        yield notice("unknown_matches", example="<unk>")
    if not tokenization.normalize:
        if not all(unicodedata.is_normalized("NFC", text) for text in texts):
            yield notice("not_nfc")
        if hidden := first("[\u200b\u2060\ufeff\u00ad]"):
            yield notice("invisible_kept", character=f"U+{ord(hidden):04X}")


def _first_mark(lines: str) -> str | None:
    found = (pattern.search(lines) for character, pattern, _ in MARKS if character in lines)
    return next((mark[0].split()[0].replace("\x1b", "␛") for mark in found if mark), None)
