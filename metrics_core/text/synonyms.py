"""Which words mean the same: groups that someone types, or WordNet's."""

import re
import threading
from functools import lru_cache
from typing import Any

from metrics_core.support.messages import InputError, excerpt
from metrics_core.support.rules import Rule, listed

MAX_CHARACTERS = 100_000
_reading = threading.Lock()  # NLTK's reader moves about in files that it keeps open.


class Synonyms(Rule):
    """Groups of single words, as a list of lists or as one text.

    >>> Synonyms().check("synonyms", "film = movie; big large huge")
    'film, movie; big, large, huge'
    """

    def check(self, name: str, value: Any) -> str:
        if not isinstance(value, str):
            value = ";".join(", ".join(map(str, listed(name, group))) for group in listed(name, value))
        if len(value) > MAX_CHARACTERS:
            raise InputError("text_too_long", length=len(value), limit=MAX_CHARACTERS)
        return "; ".join(", ".join(_words_of(group)) for group in re.split("[;\n]", value) if group.strip())


def _words_of(group: str) -> list[str]:
    items = [item.split() for item in re.split("[,=/]", group) if item.strip()]
    words = [word for item in items for word in item]
    if len(words) < 2 or 1 < len(items) < len(words):
        raise InputError("unusable_synonyms", group=excerpt(group.strip()))
    return words


def has_wordnet() -> bool:
    from nltk.corpus import wordnet

    try:
        with _reading:
            wordnet.ensure_loaded()
    except LookupError:
        return False
    return True


@lru_cache(maxsize=65_536)
def wordnet_senses(word: str) -> frozenset[Any]:
    """Those of its dictionary form too."""
    from nltk.corpus import wordnet

    with _reading:
        return frozenset(wordnet.synsets(word))


@lru_cache(maxsize=65_536)
def wordnet_synonyms(word: str) -> frozenset[str]:
    """The words that share any of its senses."""
    return frozenset(name for sense in wordnet_senses(word) for name in sense.lemma_names() if "_" not in name)
