"""Ways in which a tokenization quietly mistreats a text."""

import unicodedata
from collections.abc import Iterator, Sequence

import regex

from metrics_core.support.messages import Notice, excerpt, notice
from metrics_core.text.tokenization import Tokenization

_SPACE_BOUND = ("whitespace", "13a", "13a-unstripped", "intl")


def text_caveats(texts: Sequence[str], tokenization: Tokenization) -> Iterator[Notice]:
    def first(pattern: str) -> str | None:
        search = regex.compile(pattern, regex.VERSION1).search
        return next((found[0] for text in texts if not text.isascii() and (found := search(text))), None)

    if tokenization.tokenizer == "ascii" and (deleted := first(r"[\p{L}--\p{ASCII}]+")):
        yield notice("letters_deleted", example=excerpt(deleted))
    if tokenization.tokenizer in _SPACE_BOUND and (run := first(r"[\p{Han}\p{Hiragana}\p{Katakana}]{8,}")):
        yield notice("unspaced_script", example=excerpt(run))
    if not tokenization.normalize:
        if not all(unicodedata.is_normalized("NFC", text) for text in texts):
            yield notice("not_nfc")
        if hidden := first("[\u200b\u2060\ufeff\u00ad]"):
            yield notice("invisible_kept", character=f"U+{ord(hidden):04X}")
