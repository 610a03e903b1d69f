"""Natural sentences that say one thing in several ways."""

import random
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

Meaning = dict[str, list[str]]
"""For each part of a sentence, the ways to word it."""


@dataclass(frozen=True)
class Phrasebook:
    orders: Sequence[Sequence[str]]
    """The orders in which the parts of a sentence may stand."""
    parts: Mapping[str, Sequence[str]]
    """Each entry is one meaning, with its wordings separated by |."""
    optional: Sequence[str]
    echoes: Sequence[Mapping[str, str]]
    """Entries for two parts whose first wordings share words: "in the garden in the morning"."""
    families: Sequence[str]
    """Words that share pieces, with spaces between them."""
    spellings: Sequence[str]
    """Words that are a few edits apart, with spaces between them."""
    choices: Sequence[str]
    """Words of which any could fill the same place in a sentence."""

    def meaning(self, draw: random.Random) -> Meaning:
        return {part: draw.choice(entries).split("|") for part, entries in self.parts.items()}

    def echo(self, draw: random.Random) -> Meaning:
        return {part: entry.split("|") for part, entry in draw.choice(self.echoes).items()}

    def sentence(self, draw: random.Random, meaning: Meaning, fullness: float, needed: Collection[str] = ()) -> str:
        """`fullness` is the chance that it has each optional part, other than those needed."""
        order = draw.choice([order for order in self.orders if all(part in order for part in needed)])
        kept = [part for part in order if part not in self.optional or part in needed or draw.random() < fullness]
        return " ".join(draw.choice(meaning[part]) for part in kept)
