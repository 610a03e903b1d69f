"""How long work says how far it has come."""

from collections.abc import Callable

Progress = Callable[[float], object]
"""Told the share of the work that is done, from 0 to 1."""


def part_of(progress: Progress | None, index: int, parts: int) -> Progress | None:
    """Reports on one of several equal parts of the work."""
    return progress and (lambda share: progress((index + share) / parts))
