"""How jiwer cuts text. Each takes and returns lines, as in `tokenizers`."""

import re

_MADE_VISIBLE = str.maketrans("\t\n\v\f\r", "␉␊␋␌␍")


def words(lines: str) -> str:
    """Only a space, or a run of blanks, parts two words. A lone tab or no-break space does not."""
    # No blank but the space is printable, so most lines can stay as they are.
    return "\n".join([line if line.isprintable() else words_on_one_line(line) for line in lines.split("\n")])


def words_on_one_line(text: str) -> str:
    return re.sub(r"\s\s+", " ", text).strip().translate(_MADE_VISIBLE)


def characters(lines: str) -> str:
    """The spaces inside a text are characters too, and are written ␣."""
    return "\n".join(map(str.strip, lines.split("\n"))).replace(" ", "␣")


def characters_on_one_line(text: str) -> str:
    return text.strip().replace("\n", "␊")
