"""An assignment, and the small JSON file that stores it. The file holds every question in full, and no answers."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from metrics_core.support.messages import InputError, excerpt
from metrics_core.support.rules import Between, OneOf
from metrics_core.tools.files.text import File
from metrics_core.tools.homework.questions import Question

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
    record = {"topic": question.topic, "candidate": question.candidate, "references": question.references}
    return record | {"preset": question.preset} | ({"settings": dict(question.settings)} if question.settings else {})


def question_from(record: Any) -> Question:
    references = record.get("references", [])
    references = [references] if isinstance(references, str) else references
    texts = _strings([record["topic"], record["candidate"], record.get("preset", "textbook"), *references])
    question = Question(texts[0], texts[1], texts[3:], texts[2], dict(record.get("settings", {})))
    _ = question.result  # A question that cannot be worked is refused now, not in the middle of marking.
    return question


def _strings(values: Sequence[Any]) -> tuple[str, ...]:
    "".join(values).encode()  # Fails unless each is sound text.
    if not isinstance(values, list):
        raise TypeError("a list is needed")
    return tuple(values)


def read_assignment(file: File) -> Assignment:
    try:
        record = json.loads(file.text)
        if record["format"] != FORMAT:
            raise ValueError(f"format {record['format']}")
        if record["version"] != VERSION:
            raise InputError("newer_assignment", name=file.name, version=excerpt(record["version"]), known=VERSION)
        items = tuple(
            Item(
                tuple(map(question_from, item["variants"][: MAX_VARIANTS + 1])),
                Between(0, 1000).check("points", item.get("points", 1)),
            )
            for item in record["questions"][: MAX_QUESTIONS + 1]
        )
        language = OneOf(("en", "ko")).check("language", record.get("language", "en"))
        students, names = _strings(record.get("students", [])), record.get("names", {})
        _strings(list(names.values()))
        return Assignment(_strings([record["title"]])[0], language, items, students, names)
    except InputError:
        raise
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        detail = f"{error} is missing" if isinstance(error, KeyError) else str(error)
        raise InputError("bad_assignment", name=file.name, detail=excerpt(detail, 90)) from None
