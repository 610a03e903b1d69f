"""What a setting may be. The core checks values with these, and the pages build their widgets from them."""

from collections.abc import Collection, Iterable, Mapping, Set
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np

from metrics_core.support.messages import InputError, excerpt


@dataclass(frozen=True)
class OneOf:
    options: Collection[str]

    def check(self, name: str, value: object) -> str:
        if not (isinstance(value, str) and value in self.options):
            raise InputError("not_an_option", name=name, value=excerpt(value), options=", ".join(self.options))
        return value

    def spelled(self, name: str, value: object) -> str:
        """The option, whatever its letter case, hyphens and underscores: ROUGE-L is rougeL."""
        wanted = _bare(str(value))
        return self.check(name, next((option for option in self.options if _bare(option) == wanted), value))


def _bare(name: str) -> str:
    return name.strip().lower().replace("-", "").replace("_", "")


@dataclass(frozen=True)
class Flag:
    def check(self, name: str, value: object) -> bool:
        if not isinstance(value, bool | np.bool_):
            raise InputError("not_a_flag", name=name, value=excerpt(repr(value)))
        return bool(value)


@dataclass(frozen=True)
class Whole:
    low: int
    high: int

    def check(self, name: str, value: object) -> int:
        if isinstance(value, bool) or not isinstance(value, Integral) or not self.low <= int(value) <= self.high:
            raise InputError("not_a_whole_number", name=name, value=excerpt(value), low=self.low, high=self.high)
        return int(value)


@dataclass(frozen=True)
class Between:
    low: float
    high: float

    def check(self, name: str, value: Any) -> float:
        if isinstance(value, bool) or not isinstance(value, Real) or not self.low <= value <= self.high:  # type: ignore[operator]
            raise InputError("not_in_range", name=name, value=excerpt(value), low=self.low, high=self.high)
        return float(value)


Rule = OneOf | Flag | Whole | Between


def listed(name: str, value: object) -> list[Any]:
    """The items of any ordered iterable. A string is refused: it would be read letter by letter."""
    if isinstance(value, str | bytes):
        raise InputError("string_for_list", name=name)
    if isinstance(value, Mapping | Set) or not isinstance(value, Iterable):
        raise InputError("not_a_list", name=name, type=type(value).__name__)
    # Iterating over a DataFrame would give its column names.
    return list(value.to_numpy().tolist() if hasattr(value, "to_numpy") else value)
