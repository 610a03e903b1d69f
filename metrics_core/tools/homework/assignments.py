"""An assignment, and the small JSON file that stores it. The file holds every question in full, and no answers."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import BaseModel, Field, ValidationError

from metrics_core.support.messages import InputError, excerpt
from metrics_core.tools.files.text import File
from metrics_core.tools.homework.questions import Question, Record
from metrics_core.tools.homework.topics import read_question

FORMAT, VERSION = "metrics-lab-assignment", 1
MAX_QUESTIONS, MAX_VARIANTS, MAX_STUDENTS = 50, 30, 5_000


@dataclass(frozen=True)
class Item:
    """One numbered question, in one variant or several."""

    variants: tuple[Question, ...]
    points: float = 1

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

    def __post_init__(self) -> None:
        too_many = len(self.students) > MAX_STUDENTS or any(
            not 0 < len(item.variants) <= MAX_VARIANTS for item in self.items
        )
        if not 0 < len(self.items) <= MAX_QUESTIONS or too_many:
            raise InputError("assignment_size", questions=MAX_QUESTIONS, variants=MAX_VARIANTS, students=MAX_STUDENTS)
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
        record = json.dumps([questions, self.students if self.has_variants else []], sort_keys=True)
        return hashlib.sha256(record.encode()).hexdigest()[:6].upper()

    def questions_for(self, place: int) -> list[Question]:
        """For the student at this place in the list. Past the last variant, they are dealt in new combinations."""
        return [
            item.variants[(place + number * (place // len(item.variants))) % len(item.variants)]
            for number, item in enumerate(self.items)
        ]

    def to_json(self) -> str:
        items = [{"points": item.points, "variants": list(map(question_record, item.variants))} for item in self.items]
        record = {"format": FORMAT, "version": VERSION, "title": self.title, "language": self.language}
        people = {"students": self.students} | ({"names": dict(self.names)} if self.names else {})
        return json.dumps(record | people | {"questions": items}, ensure_ascii=False, indent=1) + "\n"


def question_record(question: Question) -> dict[str, Any]:
    return question.record.model_dump(exclude=None if question.record.settings else {"settings"})


class _Stored(BaseModel):
    model_config = Record.model_config


class _Heading(_Stored):
    """Read first, because a later version may have changed everything else."""

    format: Literal["metrics-lab-assignment"]
    version: int


class _StoredItem(_Stored):
    points: float = Field(1, ge=0, le=1000, strict=True)
    variants: list[Record]


class _StoredAssignment(_Stored):
    title: str
    language: Literal["en", "ko"] = "en"
    students: tuple[str, ...] = ()
    names: dict[str, str] = {}
    questions: list[_StoredItem]


def read_assignment(file: File) -> Assignment:
    try:
        if (version := _Heading.model_validate_json(file.text).version) != VERSION:
            raise InputError("newer_assignment", name=file.name, version=excerpt(version), known=VERSION)
        stored = _StoredAssignment.model_validate_json(file.text)
    except ValidationError as error:
        first = error.errors()[0]
        detail = ": ".join(filter(None, [".".join(map(str, first["loc"])), first["msg"]]))
        raise InputError("bad_assignment", name=file.name, detail=excerpt(detail, 120)) from None
    # One more than the limit is enough to be refused, without working all the rest.
    items = tuple(
        Item(tuple(map(read_question, item.variants[: MAX_VARIANTS + 1])), item.points)
        for item in stored.questions[: MAX_QUESTIONS + 1]
    )
    return Assignment(stored.title, stored.language, items, stored.students, stored.names)
