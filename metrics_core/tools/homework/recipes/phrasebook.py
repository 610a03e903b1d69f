"""Natural sentences that say one thing in several ways."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Phrasebook:
    orders: Sequence[Sequence[str]]
    """The orders in which the parts of a sentence may stand."""
    parts: Mapping[str, Sequence[str]]
    """Each entry is one meaning, with its wordings separated by |."""
    optional: Sequence[str]

    def meaning(self, draw: random.Random) -> dict[str, list[str]]:
        return {part: draw.choice(entries).split("|") for part, entries in self.parts.items()}

    def wording(self, draw: random.Random, meaning: Mapping[str, Sequence[str]], fullness: float) -> list[str]:
        """The phrases of one sentence. `fullness` is the chance that it has each optional part."""
        kept = [part for part in draw.choice(self.orders) if part not in self.optional or draw.random() < fullness]
        return [draw.choice(meaning[part]) for part in kept]


def stuttered(draw: random.Random, phrases: Sequence[str], words: int, times: int) -> str:
    """The sentence with a few words said again, as a neural system may say them."""
    tokens = " ".join(phrases).split()
    start = draw.randrange(max(len(tokens) - words, 0) + 1)
    return " ".join(tokens[:start] + tokens[start : start + words] * times + tokens[start:])
