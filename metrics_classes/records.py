"""What the teacher and the student both speak of: a member of a class, and a piece of homework."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, Literal, Self
from zoneinfo import ZoneInfo

from sqlalchemy import Row

from metrics_core.support.messages import InputError, excerpt
from metrics_core.tools.homework.assignments import Item, StoredItem, dealt, item_records, read_items

Mode = Literal["quiz", "mastery"]
MAX_NAME, MAX_ANSWER = 300, 5_000


def now() -> datetime:
    return datetime.now(UTC)


def storable(text: str, limit: int) -> str:
    """PostgreSQL takes no NUL, and neither database takes half of a surrogate pair."""
    if len(text) > limit:
        raise InputError("too_long_to_store", text=excerpt(text), limit=limit)
    return re.sub("[\0\ud800-\udfff]", "\ufffd", text)


def a_name(text: str) -> str:
    if not (name := storable(" ".join(text.split()), MAX_NAME)):
        raise InputError("no_name")
    return name


def zone_named(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise InputError("unknown_zone", zone=excerpt(name)) from None


def on_the_clock(time: datetime, zone: str) -> datetime:
    """The instant at which a clock in that zone shows this time; the later one, if it shows it twice."""
    instant = time.replace(tzinfo=zone_named(zone), fold=1).astimezone(UTC)
    if instant.astimezone(zone_named(zone)).replace(tzinfo=None) != time:
        raise InputError("skipped_time", time=f"{time:%Y-%m-%d %H:%M}", zone=zone)
    return instant


@dataclass(frozen=True)
class Member:
    id: str
    number: str
    """The ID by which the school knows them."""
    name: str
    place: int
    """Settles their variants, and stays when others join or leave."""
    is_claimed: bool
    """Their link has been opened, or given out for the join code."""

    @classmethod
    def of(cls, row: Row[Any]) -> Self:
        return cls(row.id, row.number, row.name, row.place, row.claimed_at is not None)


@dataclass(frozen=True)
class Plan:
    """What a teacher sets."""

    title: str
    language: str
    items: tuple[Item, ...]
    mode: Mode = "quiz"
    due: datetime | None = None
    zone: str = "UTC"

    @property
    def points(self) -> float:
        return sum(item.points for item in self.items)

    def variant(self, place: int, number: int, attempt: int = 0) -> int:
        """Each new attempt takes the next one whose answers the student has not been shown. The last of them stays."""
        variants = self.items[number].variants
        first = dealt(place, number, len(variants))
        if not attempt:  # A board asks this of every student, and need work no question.
            return first
        by_answers: dict[tuple[float | str, ...], int] = {}
        for at in (*range(first, len(variants)), *range(first)):
            by_answers.setdefault(tuple(map(variants[at].sheet.expected, variants[at].main_steps)), at)
            if len(by_answers) > attempt:
                break
        return list(by_answers.values())[-1]

    def local(self, instant: datetime) -> datetime:
        return instant.astimezone(zone_named(self.zone))


@dataclass(frozen=True, kw_only=True)
class Homework(Plan):
    id: str
    edition: int
    opened_at: datetime | None
    """Until then, no student sees it."""
    released_at: datetime | None

    @classmethod
    def of(cls, row: Row[Any]) -> Self:
        plan = row.title, row.language, _items_in(row.questions), row.mode, row.due, row.zone
        return cls(*plan, id=row.id, edition=row.edition, opened_at=row.opened_at, released_at=row.released_at)

    @property
    def gives_feedback(self) -> bool:
        return self.mode == "mastery" or self.released_at is not None


def items_json(items: Sequence[Item]) -> str:
    return json.dumps(item_records(items))


@lru_cache(maxsize=64)
def _items_in(questions: str) -> tuple[Item, ...]:
    """The whole class then shares each question, and the working that it keeps."""
    return read_items([StoredItem.model_validate(item) for item in json.loads(questions)])
