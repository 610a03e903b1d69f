"""A model's own marks: padding, sentence breaks, and the seams between the pieces of a word. They are not text."""

import re

SENTENCE_BREAK = "<(?:q|n|/t)>"
"""As summarizers write it, to keep a summary on one line."""

# Each with a character that it needs, since looking for that is far quicker than the pattern.
_MARKS = (
    ("<", re.compile(r"<(?:/?[st]|[qn]|pad|PAD|[bes]os|[BES]OS|extra_id_\d+|\|\w+\|)>"), " "),
    ("[", re.compile(r"\[(?:PAD|CLS|SEP)\]"), " "),
    ("@", re.compile(r"@@(?<=[^\s@]@@)(?: |$)", re.MULTILINE), ""),  # BPE: air@@ port
    ("#", re.compile(r" ##(?=\w)"), ""),  # WordPiece: air ##port
    # SentencePiece, where only ▁ is a space: ▁air port
    ("▁", re.compile(r"^ *▁(?![▁-█]).*", re.MULTILINE), lambda line: line[0].replace(" ", "").replace("▁", " ")),
)


def without_marks(lines: str) -> str:
    """
    >>> without_marks("<s> the air@@ port clo ##sed</s><pad>").split()
    ['the', 'airport', 'closed']
    """
    for character, pattern, replacement in _MARKS:
        if character in lines:
            lines = pattern.sub(replacement, lines)
    return lines


def first_mark(lines: str) -> str | None:
    found = (pattern.search(lines) for character, pattern, _ in _MARKS if character in lines)
    return next((mark[0].split()[0] for mark in found if mark), None)
