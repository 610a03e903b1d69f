"""What any recipe for an exercise offers."""

import random
from typing import Protocol

from metrics_core.tools.homework.questions import Record
from metrics_core.tools.homework.recipes.phrasebook import Phrasebook


class Recipe(Protocol):
    @property
    def mistakes(self) -> tuple[str, ...]:
        """The codes of those that must change the answer, each in its own way."""

    def draft(self, draw: random.Random, book: Phrasebook, preset: str) -> Record: ...
