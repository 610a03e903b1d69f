"""What is stored. A change here needs a revision in migrations/versions, and a test fails without one."""

from datetime import UTC, datetime

from sqlalchemy import (
    JSON,
    Column,
    DateTime,
    Dialect,
    Double,
    ForeignKey,
    Integer,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    UniqueConstraint,
)


class Instant(TypeDecorator[datetime]):
    """Stored in UTC with no zone, which is all that SQLite can do."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def _part_of(name: str, table: str, primary_key: bool = False) -> Column[str]:
    """Goes when its owner is deleted."""
    owner = ForeignKey(f"{table}.id", ondelete="CASCADE")
    return Column(name, Text, owner, nullable=False, primary_key=primary_key, index=True)


metadata = MetaData()

school = Table("school", metadata, Column("id", Integer, primary_key=True), Column("key", Text, nullable=False))
"""One row, with the teacher's key."""

classes = Table(
    "classes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("key", Text, nullable=False, unique=True),  # A colleague's.
    Column("join_code", Text, unique=True),
    Column("join_until", Instant),
    Column("made_at", Instant, nullable=False),
)

students = Table(
    "students",
    metadata,
    Column("id", Text, primary_key=True),
    _part_of("class_id", "classes"),
    Column("number", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("place", Integer, nullable=False),
    Column("key", Text, nullable=False, unique=True),
    Column("claimed_at", Instant),
    UniqueConstraint("class_id", "number"),
)

homework = Table(
    "homework",
    metadata,
    Column("id", Text, primary_key=True),
    _part_of("class_id", "classes"),
    Column("title", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("questions", Text, nullable=False),  # As in an assignment file.
    Column("edition", Integer, nullable=False),  # Goes up when what is asked changes.
    Column("mode", Text, nullable=False),
    Column("due", Instant),
    Column("zone", Text, nullable=False),
    Column("made_at", Instant, nullable=False),
    Column("opened_at", Instant),
    Column("released_at", Instant),
)


def _of_a_student(name: str, *columns: Column[str] | Column[int] | Column[float] | Column[datetime]) -> Table:
    whose = _part_of("homework_id", "homework", True), _part_of("student_id", "students", True)
    return Table(name, metadata, *whose, *columns)


def _box() -> tuple[Column[int], Column[int], Column[str]]:
    question, attempt = (Column(name, Integer, primary_key=True) for name in ("question", "attempt"))
    return question, attempt, Column("step", Text, primary_key=True)


extensions = _of_a_student("extensions", Column("due", Instant, nullable=False))

drafts = _of_a_student("drafts", *_box(), Column("text", Text, nullable=False))
"""A row for each box, so that two devices do not undo each other."""

hand_ins = _of_a_student(
    "hand_ins",
    Column("part", Integer, primary_key=True),  # A question, WHOLE, UPLOADED or DATED. The key makes a repeat harmless.
    Column("attempt", Integer, primary_key=True),
    Column("at", Instant, nullable=False),
    Column("receipt", Text),  # Work that the teacher uploaded has none.
    Column("work", JSON, nullable=False),
)

decisions = _of_a_student(
    "decisions",
    *_box(),
    Column("written", Text, nullable=False),
    Column("share", Double),
    Column("comment", Text, nullable=False),
)
