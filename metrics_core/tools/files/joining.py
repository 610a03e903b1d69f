"""Rows that have IDs belong together by ID, wherever they stand."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace

from metrics_core.support.messages import InputError, Notice, excerpt, notice
from metrics_core.tools.files.columns import MAX_SYSTEMS

Key = tuple[str, ...]


@dataclass(frozen=True)
class Part:
    """What one file gives to one side."""

    name: str
    columns: dict[str, list[str]]
    ids: dict[str, list[str]]

    def keys(self, names: Sequence[str]) -> dict[int, Key]:
        """By row, but for rows that are wholly empty."""
        keys = zip(*(self.ids[name] for name in names), strict=True)
        rows = enumerate(zip(keys, zip(*self.columns.values(), strict=True), strict=True))
        return {row: key for row, (key, texts) in rows if any(key) or any(map(str.strip, texts))}


def joined(systems: list[Part], references: list[Part]) -> tuple[list[Part], list[Part], list[Notice]]:
    """Every file in the order of the first system. Several references may have one ID."""
    parts = _under_one_name([*systems, *references])
    names = _key_columns([part for part in parts if part.ids])
    keys = [part.keys(names) for part in parts if part.ids] if names else []
    if all(found == keys[0] for found in keys):
        return systems, references, []
    column = ", ".join(names)
    if without := [part.name for part in parts if not part.ids]:
        raise InputError("no_ids", name=without[0], column=column)

    order, first = list(keys[0].values()), systems[0].name
    ordered, notices = [], [notice("joined_by_id", column=column)]
    for at, (part, own) in enumerate(zip(parts, keys, strict=True)):
        rows: dict[Key, list[int]] = {}
        for row, key in own.items():
            rows.setdefault(key, []).append(row)
        is_system, commonest = at < len(systems), max(rows, key=lambda key: len(rows[key]), default=())
        if len(rows.get(commonest, ())) > (1 if is_system else MAX_SYSTEMS):
            code = "repeated_id" if is_system else "too_many_with_id"
            raise InputError(code, name=part.name, column=column, id=_shown(commonest), limit=MAX_SYSTEMS)
        _require(order, rows, first, part.name, column)
        if is_system:
            _require(list(rows), set(order), part.name, first, column)
        elif len(rows) > len(order):
            notices.append(notice("ids_without_output", name=part.name, count=len(rows) - len(order), total=len(rows)))
        ordered.append(_taken(part, [rows[key] for key in order]))
    return ordered[: len(systems)], ordered[len(systems) :], notices


def _under_one_name(parts: list[Part]) -> list[Part]:
    """One file's `id` is another's `image_id`, if neither has more such columns and they hold the same values."""
    if any(len(part.ids) != 1 for part in parts):
        return parts
    [(name, wanted)] = parts[0].ids.items()
    columns = [column for part in parts for column in part.ids.values()]
    if not all(set(wanted) <= {"", *column} for column in columns):
        return parts
    return [replace(part, ids={name: column}) for part, column in zip(parts, columns, strict=True)]


def _key_columns(parts: Sequence[Part]) -> list[str]:
    """Those that all have. A bare `id` often just counts the rows, so it is used only where the others fall short."""
    shared = [name for part in parts[:1] for name in part.ids if all(name in other.ids for other in parts)]
    specific = [name for name in shared if name != "id"]
    keys = list(parts[0].keys(specific).values()) if specific else []
    return specific if keys and len(set(keys)) == len(keys) else shared


def _require(keys: Sequence[Key], among: Container[Key], name: str, other: str, column: str) -> None:
    if missing := [key for key in keys if key not in among]:
        raise InputError(
            "missing_ids", name=name, other=other, column=column, count=len(missing), id=_shown(missing[0])
        )


def _taken(part: Part, groups: list[list[int]]) -> Part:
    """A column for the first row of each group, one for the second, and so on."""
    columns = {
        f"{name} {at + 1}" if at else name: [texts[rows[at]] if at < len(rows) else "" for rows in groups]
        for name, texts in part.columns.items()
        for at in range(max(map(len, groups), default=1))
    }
    return Part(part.name, columns, {})


def _shown(key: Key) -> str:
    return excerpt(", ".join(key))
