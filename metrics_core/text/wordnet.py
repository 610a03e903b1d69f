"""WordNet's senses, from the files that NLTK downloads.

NLTK's own reader builds each sense with its gloss and all its relations, which takes longer than the rest of METEOR.
"""

import re
from contextlib import suppress
from functools import cache
from typing import Any

PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}

_PLACING = re.compile(r"\(\w+\)")
"""After an adjective, where it may stand."""

Sense = str
"""A code, then the single words that can have this meaning: "#n02958343 car auto"."""


class _PartOfSpeech:
    def __init__(self, letter: str) -> None:
        from nltk.corpus.reader.wordnet import WordNetCorpusReader

        name = PARTS_OF_SPEECH[letter]
        self.rules: list[tuple[str, str]] = WordNetCorpusReader.MORPHOLOGICAL_SUBSTITUTIONS[letter]
        self.endings = tuple(ending for ending, _ in self.rules)
        self.irregular = {form: bases for form, *bases in map(str.split, _text_of(f"{name}.exc").splitlines())}
        self.senses: dict[str, tuple[Sense, ...]] = {}
        for line in _PLACING.sub("", _text_of(f"data.{name}")).splitlines():
            if line.startswith(" "):  # The licence.
                continue
            # "00014358 00 s 02 abounding 0 galore(ip) 0 001 …" has two words, each with a number after it.
            offset, _, _, count, rest = line.split(" ", 4)
            fields = 2 * int(count, 16)
            words = rest.split(" ", fields)[:fields:2]
            sense = f"#{letter}{offset} " + " ".join([word for word in words if "_" not in word])
            for word in map(str.lower, words):
                self.senses[word] = (*self.senses.get(word, ()), sense)

    def bases_of(self, word: str) -> list[str]:
        """What the dictionary might list it under, besides itself."""
        if word in self.irregular:
            return self.irregular[word]
        return [word.removesuffix(ending) + base for ending, base in self.rules if word.endswith(ending)]


def _text_of(file: str) -> str:
    with _folder().join(file).open() as opened:
        return str(opened.read(), "utf-8")


def _folder() -> Any:
    import nltk.data

    for place in ("corpora/wordnet", "corpora/wordnet.zip/wordnet/"):
        with suppress(LookupError):
            return nltk.data.find(place)
    return None


@cache
def _dictionary() -> list[_PartOfSpeech]:
    return [_PartOfSpeech(letter) for letter in PARTS_OF_SPEECH]


def has_wordnet() -> bool:
    return bool(_dictionary.cache_info().currsize) or _folder() is not None


def senses_of(word: str) -> list[Sense]:
    """Those of its dictionary form too."""
    word = word.lower()
    found: list[Sense] = []
    for part in _dictionary():
        found += part.senses.get(word, ())
        if word.endswith(part.endings) or word in part.irregular:
            for base in part.bases_of(word):
                found += part.senses.get(base, ())
    return found


def words_of(senses: list[Sense]) -> list[str]:
    return [word for sense in senses for word in sense.split()[1:]]
