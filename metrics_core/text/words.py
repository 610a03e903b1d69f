"""Words in Unicode's sense, in any script: the default tokenizer."""

import numpy as np

from metrics_core.support.arrays import Ints
from metrics_core.support.kernels import Kernel, inlined
from metrics_core.text.characters import BLANKS, Kinds, code_points, text_of
from metrics_core.text.interning import SPACE

_IDEOGRAPHS = r"[\p{Han}\p{Hiragana}\p{Katakana}ー]"
_kinds = Kinds()
ALPHANUMERIC = _kinds.add(r"[\p{L}\p{N}]")
IDEOGRAPH = _kinds.add(_IDEOGRAPHS)
SPELLS_WORDS = _kinds.add(rf"[[\p{{L}}\p{{N}}]--{_IDEOGRAPHS}]")
LATIN = _kinds.add(r"\p{Latin}")
DIGIT = _kinds.add(r"\d")
COMBINING = _kinds.add(r"\p{M}")
JOINS_WORDS = _kinds.add(r"['’_\-‐‑]")
JOINS_DIGITS = _kinds.add(r"[.,:]")
FULL_STOP = _kinds.add(r"\.")
LINE_END = _kinds.add(r"\n")
BLANK = _kinds.add(BLANKS)

MARGIN = "\n\n"
"""The rules look two characters to either side."""


def words(batch: str, keep_punctuation: bool = False) -> str:
    """
    >>> words("It's 3.5°C in the U.S.A., well-lit 東京!").split()
    ["It's", '3.5', 'C', 'in', 'the', 'U.S.A', 'well-lit', '東', '京']
    """
    codes = code_points(MARGIN + batch + MARGIN)
    spaced = np.empty(2 * len(codes), np.uint32)
    written = _space_out(3 * len(codes), codes, _kinds.of(codes), keep_punctuation, spaced)
    return text_of(spaced[:written])


@inlined
def _is_inside_a_word(kinds: Ints, at: int, base: int) -> bool:
    """`base` is the kind of the character before, passing over its accents."""
    before, this, after = kinds[at - 1], kinds[at], kinds[at + 1]
    if this & JOINS_WORDS:  # it's, well-lit
        return base & after & SPELLS_WORDS != 0
    if this & JOINS_DIGITS and before & after & DIGIT:  # 3.5, 1,200, 10:30
        return True
    if this & FULL_STOP and before & after & LATIN:  # U.S.A
        return (kinds[at - 2] | kinds[at + 2]) & (LATIN | DIGIT | COMBINING) == 0
    return False


@Kernel
def _space_out(codes: Ints, kinds: Ints, keep_punctuation: bool, spaced: Ints) -> int:
    """An ideograph stands alone, as does punctuation if it is kept. An accent goes with what it follows."""
    written = base = 0
    stands_alone = False
    for at in range(2, len(codes) - 2):
        this, kept = kinds[at], True
        takes_accents = base & ALPHANUMERIC != 0 or (keep_punctuation and stands_alone and not base & BLANK)
        if not (this & COMBINING and takes_accents):
            in_word = this & (ALPHANUMERIC | LINE_END) != 0 or _is_inside_a_word(kinds, at, base)
            kept = in_word or (keep_punctuation and not this & BLANK)
            follows_a_gap, stands_alone, base = stands_alone, not in_word or this & IDEOGRAPH != 0, this
            spaced[written] = SPACE
            written += kept and (follows_a_gap or stands_alone) and not this & LINE_END
        spaced[written] = codes[at]
        written += kept
    return written
