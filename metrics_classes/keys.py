"""Keys and other random names, and what each key opens."""

import re
import secrets

from sqlalchemy import ColumnElement, exists, false, or_

from metrics_classes import tables
from metrics_core.support.messages import InputError

READABLE = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
"""No two of these look alike."""


class Refused(InputError):
    """The key does not open this. Whether there is such a thing is not told."""

    def __init__(self) -> None:
        super().__init__("key_refused")


def new_key() -> str:
    return secrets.token_hex(16)


def new_id() -> str:
    """It may stand in an address, and opens nothing."""
    return secrets.token_hex(6)


def new_code() -> str:
    """To be read out or typed: a join code or a receipt."""
    return "-".join("".join(secrets.choice(READABLE) for _ in range(4)) for _ in range(2))


def matches(column: ColumnElement[str], given: str) -> ColumnElement[bool]:
    """A key or an ID comes from a browser, so it may be anything."""
    return column == given if re.fullmatch("[0-9a-f]{12,32}", given) else false()


def is_the_teachers(key: str) -> ColumnElement[bool]:
    return exists(tables.school.c.id).where(matches(tables.school.c.key, key))


def teaches_the_class(key: str) -> ColumnElement[bool]:
    return or_(matches(tables.classes.c.key, key), is_the_teachers(key))
