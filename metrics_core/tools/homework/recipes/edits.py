"""Drafts of exercises on edit distance, WER and TER."""

import random
from collections import Counter
from dataclasses import dataclass

from metrics_core.scoring.catalogue import presets_defining
from metrics_core.scoring.ter import sentence_ter
from metrics_core.tools.homework.questions import Record
from metrics_core.tools.homework.recipes.phrasebook import Phrasebook


@dataclass(frozen=True)
class SpellingRecipe:
    longest: int
    mistakes: tuple[str, ...] = ("compared_place_by_place",)
    substitution_cost: int = 1

    def draft(self, draw: random.Random, book: Phrasebook, preset: str) -> Record:
        families = ([word for word in family.split() if len(word) <= self.longest] for family in book.spellings)
        candidate, reference = draw.sample(draw.choice([words for words in families if len(words) > 1]), 2)
        settings = {"substitution_cost": self.substitution_cost}
        return Record(topic="edit-distance", candidate=candidate, references=(reference,), settings=settings)


@dataclass(frozen=True)
class RewordingRecipe:
    """One meaning, in which some parts are worded differently. For TER the parts also change their order."""

    topic: str
    mistakes: tuple[str, ...]
    reworded: int
    fullness: float = 0.5
    references: int = 1

    def draft(self, draw: random.Random, book: Phrasebook, preset: str) -> Record:
        preset = preset if preset in presets_defining(self.topic) else "textbook"
        while True:
            meaning, (order, other) = book.meaning(draw), draw.sample(list(book.orders), 2)
            said = {part: draw.choice(ways) for part, ways in meaning.items()}
            said = {
                part: text for part, text in said.items() if part not in book.optional or draw.random() < self.fullness
            }
            heard = said | {part: draw.choice(meaning[part]) for part in draw.sample(list(meaning), self.reworded)}
            candidate = " ".join(heard[part] for part in (other if self.topic == "ter" else order) if part in heard)
            references = [" ".join(said[part] for part in order if part in said)]
            references += [book.sentence(draw, meaning, 1) for _ in range(self.references - 1)]
            if self.topic != "ter" or _has_one_plain_shift(candidate, references):
                return Record(topic=self.topic, candidate=candidate, references=tuple(references), preset=preset)


def _has_one_plain_shift(candidate: str, references: list[str]) -> bool:
    """The greedy search must find the fewest edits there are, or a student could do better and be marked wrong."""
    result, words = sentence_ter(candidate, references), Counter(candidate.split())
    unshared = [max((words - own).total(), (own - words).total()) for own in (Counter(r.split()) for r in references)]
    if result.edits != unshared[0] + 1 or any(count <= result.edits for count in unshared[1:]):
        return False
    working = result.working()
    return len(working.shifts) == 1 and working.alignments[0].distance > result.edits
