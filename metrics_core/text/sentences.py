"""Cutting summaries into sentences."""

import re
from collections.abc import Sequence
from itertools import pairwise, repeat

import numpy as np

from metrics_core.support.arrays import Ints, starts_of

_TITLES = ("Mr", "Mrs", "Ms", "Dr", "Prof", "St", "Jr", "vs")
_NOT_AFTER_ABBREVIATION = "".join(rf"(?<!\b{title}\.)" for title in _TITLES) + r"(?<!\b[A-Z]\.)(?<!\.[a-z]\.)"
# A pattern for each mark, since one that opens with a fixed character is found many times faster.
_ENDS = {mark: rf"""\{mark}["'”’)]*(?=[^\S\n]){_NOT_AFTER_ABBREVIATION}""" for mark in ".!?…।؟"}
_ENDS |= {mark: rf"""{mark}(?:["'”’)]*(?=\s)|[。！？」』”]*)""" for mark in "。！？"}
_ENDS["<"] = "<(?:q|n|/t)>"  # As summarizers end a sentence, to keep a summary on one line.


def all_sentences(texts: Sequence[str], rule: str) -> tuple[list[str], Ints]:
    """The sentences of all the texts, and the one at which each text starts. Some may be blank."""
    joined = "\n".join([*texts, ""])
    patterns = [pattern for mark, pattern in _ENDS.items() if rule == "punctuation" and mark in joined]
    cuts = sorted({end.end() for pattern in patterns for end in re.finditer(pattern, joined)})
    sizes, breaks = np.array([list(map(len, texts)), list(map(str.count, texts, repeat("\n")))]) + 1
    lines = "\n".join(joined[start:end] for start, end in pairwise([0, *cuts, len(joined)]))
    return lines.split("\n")[:-1], starts_of(breaks) + np.searchsorted(cuts, starts_of(sizes))


def split_sentences(text: str, rule: str = "punctuation") -> list[str]:
    """At line breaks and, unless the rule is `newline`, after sentence punctuation or a mark such as <q>.

    >>> split_sentences("Dr. Kim left at 3.5 pm. Owls hoot!")
    ['Dr. Kim left at 3.5 pm.', ' Owls hoot!']
    """
    return all_sentences([text], rule)[0]
