"""The first tables."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def _needed(kind: Any, *names: str, **options: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False, **options) for name in names]


def _owner(name: str, table: str, **options: Any) -> sa.Column[str]:
    return sa.Column(
        name, sa.Text, sa.ForeignKey(f"{table}.id", ondelete="CASCADE"), nullable=False, index=True, **options
    )


def _of_a_student(name: str, *columns: sa.Column[Any]) -> None:
    homework = _owner("homework_id", "homework", primary_key=True)
    op.create_table(name, homework, _owner("student_id", "students", primary_key=True), *columns)


def _box() -> list[sa.Column[Any]]:
    return _needed(sa.Integer, "question", "attempt", primary_key=True) + _needed(sa.Text, "step", primary_key=True)


def upgrade() -> None:
    op.create_table("school", *_needed(sa.Integer, "id", primary_key=True), *_needed(sa.Text, "key"))
    op.create_table(
        "classes",
        *_needed(sa.Text, "id", primary_key=True),
        *_needed(sa.Text, "name"),
        *_needed(sa.Text, "key", unique=True),
        sa.Column("join_code", sa.Text, unique=True),
        sa.Column("join_until", sa.DateTime),
        *_needed(sa.DateTime, "made_at"),
    )
    op.create_table(
        "students",
        *_needed(sa.Text, "id", primary_key=True),
        _owner("class_id", "classes"),
        *_needed(sa.Text, "number", "name"),
        *_needed(sa.Integer, "place"),
        *_needed(sa.Text, "key", unique=True),
        sa.Column("claimed_at", sa.DateTime),
        sa.UniqueConstraint("class_id", "number"),
    )
    op.create_table(
        "homework",
        *_needed(sa.Text, "id", primary_key=True),
        _owner("class_id", "classes"),
        *_needed(sa.Text, "title", "language", "questions", "mode", "zone"),
        *_needed(sa.Integer, "edition"),
        *_needed(sa.DateTime, "made_at"),
        *(sa.Column(name, sa.DateTime) for name in ("due", "opened_at", "released_at")),
    )
    _of_a_student("extensions", *_needed(sa.DateTime, "due"))
    _of_a_student("drafts", *_box(), *_needed(sa.Text, "text"))
    _of_a_student(
        "hand_ins",
        *_needed(sa.Integer, "part", "attempt", primary_key=True),
        *_needed(sa.DateTime, "at"),
        sa.Column("receipt", sa.Text),
        *_needed(sa.JSON, "work"),
    )
    _of_a_student("decisions", *_box(), *_needed(sa.Text, "written", "comment"), sa.Column("share", sa.Double))
