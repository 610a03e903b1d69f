"""An assignment, and the small JSON file that stores it. The file holds every question in full, and no answers."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import BaseModel, Field, NonNegativeInt, ValidationError

from metrics_core.support.messages import InputError, excerpt
from metrics_core.support.progress import Progress
from metrics_core.tools.files.text import File
from metrics_core.tools.homework.kinds.comparison import ComparisonQuestion
from metrics_core.tools.homework.kinds.written import WRITTEN, WrittenQuestion
from metrics_core.tools.homework.questions import MAX_CHARACTERS, Question, Record
from metrics_core.tools.homework.topics import read_question

FORMAT, VERSION = "metrics-lab-assignment", 2
MAX_QUESTIONS, MAX_VARIANTS, MAX_STUDENTS = 50, 30, 5_000
MAX_POINTS = 1_000
SET_BY_HAND: dict[str, type[Question]] = {"comparison": ComparisonQuestion, WRITTEN: WrittenQuestion}
"""The kinds that only an assignment asks."""


@dataclass(frozen=True)
class Item:
    """One numbered question, in one variant or several."""

    variants: tuple[Question, ...]
    points: float = 1
    wording: str = ""
    """The teacher's own, which stands before the task."""
    source: str = ""
    """The sentence that was translated or summarised."""

    @property
    def steps(self) -> list[str]:
        return list(dict.fromkeys(step for variant in self.variants for step in variant.main_steps))


@dataclass(frozen=True)
class Assignment:
    title: str
    language: str
    items: tuple[Item, ...]
    students: tuple[str, ...] = ()
    names: Mapping[str, str] = field(default_factory=dict)
    """By student ID, for those whose name is known."""
    places: tuple[int, ...] = ()
    """Each student's place in the deal, where it is not their place in the list, as in a class that some have left."""

    def __post_init__(self) -> None:
        refuse_size([len(item.variants) for item in self.items], len(self.students))
        if len(set(self.students)) < len(self.students):
            raise InputError("repeated_student", student=next(s for s in self.students if self.students.count(s) > 1))
        if self.has_variants and not self.students:
            raise InputError("variants_need_students")

    @property
    def has_variants(self) -> bool:
        return any(len(item.variants) > 1 for item in self.items)

    @property
    def code(self) -> str:
        """Changes with the questions and with who gets which. The blank answer sheet carries it."""
        questions = [list(map(question_record, item.variants)) for item in self.items]
        record = json.dumps([questions, self.students if self.has_variants and not self.places else []], sort_keys=True)
        return hashlib.sha256(record.encode()).hexdigest()[:6].upper()

    def questions_for(self, at: int) -> list[Question]:
        """For the student who stands there in the list."""
        place = self.places[at] if self.places else at
        return [item.variants[dealt(place, number, len(item.variants))] for number, item in enumerate(self.items)]

    def to_json(self) -> str:
        """As version 1 where that can hold it, so that an earlier release reads it too."""
        is_plain = not self.places and not any(
            item.wording or item.source or variant.topic in SET_BY_HAND
            for item in self.items
            for variant in item.variants
        )
        record = {"format": FORMAT, "version": 1 if is_plain else VERSION, "title": self.title}
        record |= {"language": self.language, "students": self.students}
        record |= {name: value for name, value in [("names", dict(self.names)), ("places", self.places)] if value}
        return json.dumps(record | {"questions": item_records(self.items)}, ensure_ascii=False, indent=1) + "\n"


def dealt(place: int, number: int, variants: int) -> int:
    """Which variant of a question goes to a place. Past the last variant, they are dealt in new combinations."""
    return (place + number * (place // variants)) % variants


def refuse_size(variants: Sequence[int], students: int = 0) -> None:
    """With the number of variants of each question, so that it can be asked before any is worked."""
    fits = 0 < len(variants) <= MAX_QUESTIONS and all(0 < count <= MAX_VARIANTS for count in variants)
    if not fits or students > MAX_STUDENTS:
        raise InputError("assignment_size", questions=MAX_QUESTIONS, variants=MAX_VARIANTS, students=MAX_STUDENTS)


def question_record(question: Question) -> dict[str, Any]:
    return question.record.model_dump(exclude=None if question.record.settings else {"settings"})


def item_records(items: Sequence[Item]) -> list[dict[str, Any]]:
    return [
        {"points": item.points}
        | {name: text for name, text in [("wording", item.wording), ("source", item.source)] if text}
        | {"variants": list(map(question_record, item.variants))}
        for item in items
    ]


def read_variant(record: Record) -> Question:
    return SET_BY_HAND[record.topic].read(record) if record.topic in SET_BY_HAND else read_question(record)


class Stored(BaseModel):
    model_config = Record.model_config


class StoredItem(Stored):
    points: float = Field(default=1, ge=0, le=MAX_POINTS, strict=True)
    wording: str = Field(default="", max_length=MAX_CHARACTERS)
    source: str = Field(default="", max_length=MAX_CHARACTERS)
    variants: list[Record]


def read_items(stored: Sequence[StoredItem], progress: Progress | None = None) -> tuple[Item, ...]:
    refuse_size([len(item.variants) for item in stored])
    items = []
    for item in stored:
        items.append(Item(tuple(map(read_variant, item.variants)), item.points, item.wording, item.source))
        if progress:
            progress(len(items) / len(stored))
    return tuple(items)


def first_fault(error: ValidationError) -> str:
    """Where a stored file first departs from its format, and how."""
    first = error.errors()[0]
    return excerpt(": ".join(filter(None, [".".join(map(str, first["loc"])), first["msg"]])), 120)


class _Heading(Stored):
    """Read first, because a later version may have changed everything else."""

    format: Literal["metrics-lab-assignment"]
    version: int


class _StoredAssignment(Stored):
    title: str
    language: Literal["en", "ko"] = "en"
    students: tuple[str, ...] = ()
    names: dict[str, str] = {}
    places: tuple[NonNegativeInt, ...] = ()
    questions: list[StoredItem]


def read_assignment(file: File, progress: Progress | None = None) -> Assignment:
    try:
        if not 1 <= (version := _Heading.model_validate_json(file.text).version) <= VERSION:
            raise InputError("newer_assignment", name=file.name, version=excerpt(version), known=VERSION)
        stored = _StoredAssignment.model_validate_json(file.text)
    except ValidationError as error:
        raise InputError("bad_assignment", name=file.name, detail=first_fault(error)) from None
    if len(stored.places) not in (0, len(stored.students)):
        raise InputError("bad_assignment", name=file.name, detail="places")
    refuse_size([len(item.variants) for item in stored.questions], len(stored.students))
    items = read_items(stored.questions, progress)
    return Assignment(stored.title, stored.language, items, stored.students, stored.names, stored.places)
