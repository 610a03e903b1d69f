"""How jiwer cuts text. Each takes and returns lines, as in `tokenizers`."""

import re

from metrics_core.text.tool_tokenizers import OTHER_BLANKS

_MADE_VISIBLE = str.maketrans("\t\n\v\f\r", "␉␊␋␌␍")


def words(lines: str) -> str:
    """Only a space, or a run of blanks, parts two words. A lone tab or no-break space does not."""
    for blank in OTHER_BLANKS:
        if blank in lines:
            lines = "\n".join([words_on_one_line(line) if blank in line else line for line in lines.split("\n")])
    return lines


def words_on_one_line(text: str) -> str:
    return re.sub(r"\s\s+", " ", text).strip().translate(_MADE_VISIBLE)


def characters(lines: str) -> str:
    """The spaces inside a text are characters too, and are written ␣."""
    return "\n".join(map(str.strip, lines.split("\n"))).replace(" ", "␣")


def characters_on_one_line(text: str) -> str:
    return text.strip().replace("\n", "␊")
