"""The tokens that a convention finds in one text."""

from dataclasses import fields
from typing import Any

from metrics_core.scoring.presets import PRESETS
from metrics_core.support.messages import InputError
from metrics_core.support.rules import OneOf, changed
from metrics_core.text.numbering import Tokens, tokenize_all
from metrics_core.text.tokenization import Tokenization


def tokenization_for(preset: str, **settings: Any) -> Tokenization:
    """How the preset cuts text for its word-level metric."""
    chosen = PRESETS[OneOf(PRESETS).check("preset", preset)]
    source = chosen.bleu or chosen.rouge or chosen.wer
    return changed(Tokenization(**{f.name: getattr(source, f.name) for f in fields(Tokenization)}), settings)


def tokenize(text: str, preset: str = "textbook", **settings: Any) -> Tokens:
    """
    >>> tokenize("It’s a well-lit room, 3.5 m wide!")
    ("it's", 'a', 'well-lit', 'room', '3.5', 'm', 'wide')
    """
    if not isinstance(text, str):
        raise InputError("not_text", name="text", type=type(text).__name__)
    return tokenize_all([text], tokenization_for(preset, **settings))[0]
