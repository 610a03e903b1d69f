"""Words and how often each occurs: from a text, or from a list such as books print."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from metrics_core.support.messages import InputError, excerpt
from metrics_core.support.rules import Whole, listed
from metrics_core.text.tokenizers import normalize

COUNT = Whole(1, 10**12)
_NUMBER = re.compile(r"[-−]?[0-9][0-9.]{0,19}")
_END_MARKS = ("</w>", "_")
_DECORATION = re.compile(r"""[:=×*(){}\[\]"“”]|(?<!\w)'|'(?!\w)""")


def word_counts(source: Mapping[str, int] | str | Iterable[str]) -> Counter[str]:
    """In the order in which the words are first seen."""
    counts = Counter[str]()
    if isinstance(source, Mapping):
        for word, count in source.items():
            counts[_rejoined(_words(word), needs_mark=True) or one_word(word)] += COUNT.check(excerpt(word), count)
    else:
        for text in [source] if isinstance(source, str) else listed("text", source):
            counts.update(_words(text))
    if not counts:
        raise InputError("no_words")
    return counts


def one_word(text: str) -> str:
    if len(words := _words(text)) != 1:
        raise InputError("not_one_word", text=excerpt(text), count=len(words))
    return words[0]


def _words(text: str) -> list[str]:
    if not isinstance(text, str):
        raise InputError("not_text", name="text", type=type(text).__name__)
    return normalize(text).split()


def _rejoined(symbols: list[str], needs_mark: bool = False) -> str:
    """The word that Sennrich et al. spell out as "l o w </w>". Empty if the symbols are not its letters."""
    has_mark = len(symbols) > 1 and symbols[-1] in _END_MARKS
    letters = symbols[:-1] if has_mark else symbols
    return "".join(letters) if all(len(letter) == 1 for letter in letters) and (has_mark or not needs_mark) else ""


def read_word_counts(typed: str) -> Counter[str]:
    """Words that each have a count, after or before them. Anything else is running text.

    >>> [dict(read_word_counts(text)) for text in ("low 2, new 1", "2 low 1 new", "low new low")]
    [{'low': 2, 'new': 1}, {'low': 2, 'new': 1}, {'low': 2, 'new': 1}]
    >>> dict(read_word_counts("l o w </w>: 2, n e w </w>: 1"))
    {'low': 2, 'new': 1}
    """
    unnamed = re.sub(r"^\s*\w+\s*=\s*(?=\{)", "", normalize(typed))  # As in vocab = {…}.
    bare = _DECORATION.sub(" ", re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", unnamed))
    entries = [entry.split() for entry in re.split("[,;\n]", bare) if entry.strip()]
    pieces = [piece for entry in entries for piece in entry]
    readings = [
        ([_rejoined(entry[:-1]) for entry in entries], [entry[-1] for entry in entries]),
        ([_rejoined(entry[1:]) for entry in entries], [entry[0] for entry in entries]),
    ]
    for words, numbers in ((pieces[::2], pieces[1::2]), (pieces[1::2], pieces[::2]), *readings):
        if words and all(words) and len(words) == len(numbers) and all(map(_NUMBER.fullmatch, numbers)):
            counts = Counter[str]()
            for word, number in zip(words, numbers, strict=True):
                counts[word] += COUNT.check(excerpt(word), int(number) if number.isdecimal() else number)
            return counts
    # A list with a slip in it must not pass for a text in which "5," is a word.
    counted = [entry for entry in entries if _NUMBER.fullmatch(entry[0]) or _NUMBER.fullmatch(entry[-1])]
    if len(entries) > 1 and 2 * len(counted) >= len(entries):
        odd = next((entry for entry in entries if len(entry) != 2 or entry not in counted), entries[-1])
        raise InputError("word_without_count", text=excerpt(" ".join(odd)))
    return word_counts(typed)
