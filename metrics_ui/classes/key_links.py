"""Links that carry a key. It stands after the #, which a browser sends to no server, and so to no log."""

from typing import Literal

Role = Literal["teacher", "student", "join"]


def link_for(site: str, role: Role, key: str) -> str:
    """assets/site/keys.js reads it."""
    return f"{site.rstrip('/')}/{'classes' if role == 'teacher' else 'homework'}#{role}={key}"
