"""Porter's stems, from NLTK. Its stemmer is slow, so it is asked only when the answer can matter."""

from functools import cache, lru_cache
from typing import Any

_ENDINGS = ("s", "ed", "ing", "y", "e", "i", "ll", "al", "er", "ator", "ic", "ful", "ant", "ent", "ion", "ou", "ism")
"""Each of Porter's rules is for a suffix that ends in one of these, so any other word is its own stem."""
_AFTER_ONE_LETTER = frozenset(("es", "ed", "eds", "ing", "ings", "ying"))
"""The only suffixes whose rules reach a word's second letter, as in “dying”."""


@cache
def _porter() -> Any:
    from nltk.stem.porter import PorterStemmer

    return PorterStemmer()


@lru_cache(maxsize=65_536)
def stem_of(word: str) -> str:
    return str(_porter().stem(word, to_lowercase=False)) if word.endswith(_ENDINGS) else word


@lru_cache(maxsize=65_536)
def start_of_stem(word: str) -> str:
    """Its first two letters, which are enough to tell most stems apart.

    >>> start_of_stem("walking"), start_of_stem("dying")
    ('wa', 'di')
    """
    return (stem_of(word) if word[1:] in _AFTER_ONE_LETTER else word)[:2]
