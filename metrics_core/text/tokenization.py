"""The settings that turn text into tokens."""

from dataclasses import dataclass
from typing import Annotated

from metrics_core.support.rules import Flag, OneOf
from metrics_core.text.tokenizers import TOKENIZERS

TokenizerName = Annotated[str, OneOf(tuple(TOKENIZERS), other_names=(("none", "whitespace"),))]


@dataclass(frozen=True, kw_only=True)
class Tokenization:
    tokenizer: TokenizerName = "words"
    lowercase: Annotated[bool, Flag()] = True
    normalize: Annotated[bool, Flag()] = True
    """Follow Unicode: NFC, no invisible characters, and full case folding in place of `str.lower`.
    The default tokenizers then leave out a model's own marks too, such as <pad>."""
    stem: Annotated[bool, Flag()] = False
