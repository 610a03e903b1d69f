"""The ways to cut text into tokens.

A tokenizer takes some texts, one to a line, and returns those lines with spaces between the tokens.
"""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

import regex

from metrics_core.text import jiwer_tokenizers as jiwer
from metrics_core.text import tool_tokenizers as tools

UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Line_Break=Complex_Context}]"  # The last is Thai and its like.
LETTER = rf"[[\p{{L}}\p{{N}}]--{UNSPACED}]"  # Or digit, in any script that puts spaces between its words.
ACCENT = r"\p{M}"
LETTERS = rf"{LETTER} [{LETTER}{ACCENT}]*+"
INITIAL = r"(?<![\p{Latin}\d\p{M}]) \p{Latin} (?![\p{Latin}\d\p{M}])"
JOINER = rf"""
      ['’_\-‐‑]                          # it's, well-lit
    | (?<=\d) [.,:] (?=\d)               # 3.5, 1,200, 10:30
    | (?<={INITIAL}) \. (?={INITIAL})    # U.S.A
"""
WORD = rf"{LETTERS} (?: (?:{JOINER}) {LETTERS} )* | [{UNSPACED}&&[\p{{L}}\p{{N}}]] {ACCENT}*"
PLAIN_WORDS = r"[a-z0-9가-힣\x20\n]* [\x20\n]"  # They have nothing to cut. Line breaks are kept.

SYMBOL = r"</? [A-Za-z][A-Za-z0-9_]* >"  # <unk>, </s>
PUNCTUATION = rf"[^\s\x1c-\x1f] {ACCENT}*"
INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\x00-\x08\x0e-\x1b\x7f]")
PLAIN_ASCII = bytes(range(32, 127)) + b"\n"

# A model's own marks, which are not text: a character that each needs (quick to look for), and what it becomes.
MARKS = (
    ("<", re.compile(r"<(?:/?[st]|[qn]|pad|PAD|[bes]os|[BES]OS|extra_id_\d+|\w+_of_turn|[|｜][\w▁]+[|｜])>"), " "),
    ("[", re.compile(r"\[(?:PAD|CLS|SEP)\]"), " "),
    ("\x1b", re.compile(r"\x1b\[[\d;]*m"), ""),  # A terminal's colours.
    ("@", re.compile(r"@@(?<=[^\s@]@@)(?: |$)", re.MULTILINE), ""),  # BPE: air@@ port
    # SentencePiece, where only ▁ is a space: ▁air port
    ("▁", re.compile(r"^ *▁(?![▁-█]).*", re.MULTILINE), lambda line: line[0].replace(" ", "").replace("▁", " ")),
)

_compiled = cache(partial(regex.compile, flags=regex.VERBOSE | regex.VERSION1))  # Its own cache is slow to look in.


def words(lines: str, token: str = WORD) -> str:
    """Words in Unicode's sense, in any script: the default tokenizer.

    >>> words("It's 3.5°C in the U.S.A., well-lit 東京!").split()
    ["It's", '3.5', 'C', 'in', 'the', 'U.S.A', 'well-lit', '東', '京']
    """
    return " ".join(_compiled(rf"{PLAIN_WORDS} | {token}").findall(lines))


def normalize(lines: str) -> str:
    """Makes text that looks the same be the same: no invisible characters, one apostrophe, NFC."""
    unusual = lines.encode().translate(None, PLAIN_ASCII).decode()
    for character in set(INVISIBLE.findall(unusual)):
        lines = lines.replace(character, "")
    for variant, usual in ("’'", "‘'", "ʼ'", "‐-", "‑-"):
        lines = lines.replace(variant, usual)
    return unicodedata.normalize("NFC", lines)


def without_marks(lines: str) -> str:
    """
    >>> without_marks("<s> the air@@ port closed</s><pad>").split()
    ['the', 'airport', 'closed']
    """
    for character, pattern, replacement in MARKS:
        if character in lines:
            lines = pattern.sub(replacement, lines)
    return lines


@dataclass(frozen=True)
class Tokenizer:
    split: Callable[[str], str]
    by_word: bool = True
    """No rule looks across a space, so each distinct word needs tokenizing only once."""
    by_character: bool = False
    """Every character but a space is a token."""
    is_cheap: bool = False
    """It costs less than finding the distinct words would."""
    drops_marks: bool = False
    """Along with `normalize`. The defaults do; the others keep what their books and tools keep."""
    to_bytes: Callable[[str, bool], bytes] | None = None
    """A quicker way to `split(lines).encode()`, which is told whether to put them in lower case first."""
    one_line: Callable[[str], str] = tools.join_lines
    """What becomes of the line breaks inside one text."""


def _of_bytes(to_bytes: Callable[[str, bool], bytes], one_line: Callable[[str], str] = tools.join_lines) -> Tokenizer:
    """For rules that are all about ASCII, since bytes are searched faster."""
    return Tokenizer(lambda lines: to_bytes(lines, False).decode(), is_cheap=True, to_bytes=to_bytes, one_line=one_line)


TOKENIZERS = {
    "words": Tokenizer(words, drops_marks=True),
    "words+punctuation": Tokenizer(partial(words, token=f"{SYMBOL} | {WORD} | {PUNCTUATION}")),
    "whitespace": Tokenizer(tools.whitespace, is_cheap=True),
    "char": Tokenizer(tools.whitespace, by_character=True, drops_marks=True),
    "13a": _of_bytes(tools.mteval_13a, one_line=lambda text: tools.join_hyphenated_lines(text.rstrip())),
    "intl": Tokenizer(partial(tools.sacrebleu, "intl", "TokenizerV14International"), by_word=False),
    "zh": Tokenizer(partial(tools.sacrebleu, "zh", "TokenizerZh"), by_word=False),
    "ko-mecab": Tokenizer(tools.morphemes, by_word=False),
    "ascii": _of_bytes(tools.ascii_words),
    # Hugging Face does not strip the text first, so a hyphen before a last line break is lost.
    "13a-unstripped": _of_bytes(tools.mteval_13a, one_line=tools.join_hyphenated_lines),
    "jiwer": Tokenizer(jiwer.words, by_word=False, is_cheap=True, one_line=jiwer.words_on_one_line),
    "char+space": Tokenizer(
        jiwer.characters, by_character=True, drops_marks=True, one_line=jiwer.characters_on_one_line
    ),
    "chrf++": Tokenizer(tools.chrf_words),
}
