"""Groups of words that mean the same, as someone types them."""

import re
from typing import Any

from metrics_core.support.messages import InputError, excerpt
from metrics_core.support.rules import Rule, listed

MAX_CHARACTERS = 100_000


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
