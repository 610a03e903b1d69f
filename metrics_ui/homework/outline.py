"""An assignment's questions while they are being set. Each is held in full, so a link reopens the very same ones."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import count

from pydantic import Field, TypeAdapter, ValidationError

from metrics_core.support.messages import InputError
from metrics_core.tools.homework.assignments import (
    MAX_VARIANTS,
    Item,
    Stored,
    StoredItem,
    item_records,
    read_items,
    refuse_size,
)
from metrics_core.tools.homework.exercises import exercise
from metrics_core.tools.homework.questions import Question, Record
from metrics_core.tools.homework.topics import read_question
from metrics_ui.homework import generator_v1
from metrics_ui.homework.wording import phrasebook
from metrics_ui.i18n import LANGUAGES


class Recipe(Stored):
    """How a question was generated, and so how its other variants are."""

    topic: str
    difficulty: str
    preset: str
    language: str = Field(pattern=f"^({'|'.join(LANGUAGES)})$")
    seed: int
    draw: int = 0
    """Tells apart the questions on one topic."""
    is_v1: bool = False
    """From a link of version 1, whose seed means what it meant then."""

    def variant(self, number: int) -> Question:
        seed = (self.seed, self.draw, number)
        if self.is_v1:
            return read_question(generator_v1.exercise(self.topic, self.difficulty, seed, self.language, self.preset))
        return exercise(self.topic, self.difficulty, seed, phrasebook(self.language), self.preset)


class Entry(StoredItem):
    recipe: Recipe | None = None
    """With one, `variants` holds only the first."""

    def changed(self, **values: object) -> "Entry":
        return self.model_copy(update=values)

    def remade(self, recipe: Recipe) -> "Entry":
        return self.changed(recipe=recipe, variants=[recipe.variant(0).record])

    def rewritten(self, record: Record) -> "Entry":
        return self.changed(recipe=None, variants=[record])


_OUTLINE = TypeAdapter(list[Entry])


def to_json(entries: Sequence[Entry]) -> str:
    return _OUTLINE.dump_json(list(entries), exclude_defaults=True).decode()


def from_json(written: str) -> list[Entry]:
    try:
        entries = _OUTLINE.validate_json(written)
    except ValidationError:
        raise InputError("damaged_link") from None
    if entries:
        refuse_size([len(entry.variants) for entry in entries])
    for entry in entries:
        first_of(entry)
    return entries


def of_items(items: Sequence[Item]) -> list[Entry]:
    return _OUTLINE.validate_python(item_records(items))


def first_of(entry: Entry) -> Item:
    """With its first variant alone."""
    return _read(entry.changed(variants=entry.variants[:1]).model_dump_json())


@lru_cache(maxsize=200)
def _read(entry: str) -> Item:
    return read_items([Entry.model_validate_json(entry)])[0]


def unused(recipe: Recipe, entries: Iterable[Entry]) -> Recipe:
    """The first draw, from the recipe's own on, that none of the entries has."""
    taken = {entry.recipe for entry in entries}
    draws = (recipe.model_copy(update={"draw": draw}) for draw in count(recipe.draw))
    return next(found for found in draws if found not in taken)


def with_generated(entries: Sequence[Entry], recipes: Sequence[Recipe]) -> list[Entry]:
    longer = list(entries)
    for recipe in recipes:
        longer.append(Entry(variants=[]).remade(unused(recipe, longer)))
    return longer


@lru_cache(maxsize=100)
def _variants(recipe: Recipe, wanted: int) -> tuple[Question, ...]:
    return tuple(map(recipe.variant, range(min(wanted, MAX_VARIANTS))))


def item_of(entry: Entry, variants: int) -> Item:
    """A generated question gets that many variants. Any other has what it has, up to that many."""
    if not entry.recipe or variants == 1:
        return read_items([entry.changed(variants=entry.variants[:variants])])[0]
    generated = _variants(entry.recipe, variants)
    if generated[0].record != entry.variants[0]:
        raise InputError("generator_changed")
    return Item(generated, entry.points, entry.wording, entry.source)
