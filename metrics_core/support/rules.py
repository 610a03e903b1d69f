"""What a setting may be. Each is declared once, on its field, and the pages build their widgets from that.

    order: Annotated[int, Whole(1, 9)] = 2

Pydantic checks a whole class against its declarations (`validated`); `rule.check` is for a lone argument.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Set
from dataclasses import dataclass, fields
from functools import cache
from numbers import Integral, Real
from typing import Any, TypeVar, cast, get_args, get_type_hints

import numpy as np

from metrics_core.support.messages import InputError, excerpt

T = TypeVar("T")


class Rule:
    def check(self, name: str, value: Any) -> Any:
        """The value as it is to be kept. Raises InputError if it will not do."""
        raise NotImplementedError

    def __get_pydantic_core_schema__(self, *_: object) -> Any:
        from pydantic_core.core_schema import with_info_plain_validator_function

        return with_info_plain_validator_function(lambda value, info: self.check(info.field_name or "value", value))


@dataclass(frozen=True)
class OneOf(Rule):
    options: Collection[str]
    other_names: tuple[tuple[str, str], ...] = ()
    """Pairs of a name that is also accepted and the option that it means."""

    def check(self, name: str, value: object) -> str:
        if isinstance(value, str):
            value = dict(self.other_names).get(value, value)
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
class Flag(Rule):
    def check(self, name: str, value: object) -> bool:
        if not isinstance(value, bool | np.bool_):
            raise InputError("not_a_flag", name=name, value=excerpt(repr(value)))
        return bool(value)


@dataclass(frozen=True)
class Whole(Rule):
    low: int
    high: int

    def check(self, name: str, value: object) -> int:
        if isinstance(value, bool) or not isinstance(value, Integral) or not self.low <= int(value) <= self.high:
            raise InputError("not_a_whole_number", name=name, value=excerpt(value), low=self.low, high=self.high)
        return int(value)


@dataclass(frozen=True)
class Between(Rule):
    low: float
    high: float

    def check(self, name: str, value: Any) -> float:
        if isinstance(value, bool) or not isinstance(value, Real) or not self.low <= value <= self.high:  # type: ignore[operator]
            raise InputError("not_in_range", name=name, value=excerpt(value), low=self.low, high=self.high)
        return float(value)


def validated(kind: type[T], values: object, malformed: Callable[[str], InputError] | None = None) -> T:
    """A dataclass, with any that it holds, made from a dict such as keyword arguments or a stored file's JSON.

    A rule's or `__post_init__`'s InputError comes out as it is. For any other fault (an unknown or missing name,
    a wrong type), `malformed` is given the place, such as "questions.2.topic", and words the error.
    """
    from pydantic import ValidationError  # Slow to import, and not needed until something is changed or read.

    try:
        return _adapter(cast(type, kind)).validate_python(values, extra="forbid")
    except ValidationError as error:
        # A misspelt name explains other faults, so it is reported first.
        fault = min(error.errors(), key=lambda fault: fault["type"] != "unexpected_keyword_argument")
    if isinstance(cause := fault.get("ctx", {}).get("error"), InputError):
        raise cause
    place = excerpt(".".join(map(str, fault["loc"])))
    if malformed:
        raise malformed(place)
    if fault["type"] == "unexpected_keyword_argument":
        options = ", ".join(field.name for field in fields(kind))  # type: ignore[arg-type]
        raise InputError("unknown_setting", name=place, options=options)
    raise InputError("unusable_value", name=place, value=excerpt(fault["input"]))


@cache
def _adapter(kind: type) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(kind)


def changed(settings: T, changes: Mapping[str, Any]) -> T:
    """The settings with the caller's changes, each of them checked."""
    if not changes:
        return settings
    defaults = {field.name: field.default for field in fields(settings)}  # type: ignore[arg-type]
    earlier = {name: value for name, default in defaults.items() if (value := getattr(settings, name)) != default}
    return validated(type(settings), earlier | dict(changes))


def rules_of(kind: type) -> dict[str, Rule]:
    """By field, the rule that is declared on it, whether or not the field may also be None."""
    return {
        name: rule
        for name, hint in get_type_hints(kind, include_extras=True).items()
        for part in (hint, *get_args(hint))
        for rule in getattr(part, "__metadata__", ())
        if isinstance(rule, Rule)
    }


def listed(name: str, value: object) -> list[Any]:
    """The items of any ordered iterable. A string is refused: it would be read letter by letter."""
    if isinstance(value, str | bytes):
        raise InputError("string_for_list", name=name)
    if isinstance(value, Mapping | Set) or not isinstance(value, Iterable):
        raise InputError("not_a_list", name=name, type=type(value).__name__)
    # Iterating over a DataFrame would give its column names.
    return list(value.to_numpy().tolist() if hasattr(value, "to_numpy") else value)
