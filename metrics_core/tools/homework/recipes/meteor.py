"""Drafts of exercises on METEOR."""

import random
from dataclasses import dataclass

from metrics_core.scoring.meteor import STAGES, sentence_meteor
from metrics_core.tools.homework.questions import Record
from metrics_core.tools.homework.recipes.phrasebook import Phrasebook


@dataclass(frozen=True)
class ParaphraseRecipe:
    """One meaning in two wordings. Where a part ends in another word, the two words are given as synonyms."""

    mistakes: tuple[str, ...]
    synonyms: int
    fullness: float = 0.5

    def draft(self, draw: random.Random, book: Phrasebook, preset: str) -> Record:
        while True:
            meaning = book.meaning(draw)
            ours, theirs = ({part: [draw.choice(ways)] for part, ways in meaning.items()} for _ in range(2))
            candidate, reference = (book.sentence(draw, wording, self.fullness) for wording in (ours, theirs))
            wordings = ((ours[part][0].split(), theirs[part][0].split()) for part in meaning)
            groups = [f"{a[-1]}, {b[-1]}" for a, b in wordings if a[:-1] == b[:-1] and a != b]
            used = [group for group in groups if group.split(", ")[0] in candidate.split()][: self.synonyms]
            settings = {"synonyms": "; ".join(used)} if used else {}
            result = sentence_meteor(candidate, reference, synonyms="; ".join(used))
            stages = [STAGES[stage] for stage in result.pairs.values()]
            # Nobody can be asked to know Porter's rules, so no pair may rest on them.
            is_plain = "stem" not in stages and stages.count("synonym") == len(used) == self.synonyms
            if is_plain and 1 < len(result.chunks) < result.matches and result.precision != result.recall:
                return Record(topic="meteor", candidate=candidate, references=(reference,), settings=settings)
