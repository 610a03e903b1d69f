"""Systems' outputs and their references, lined up from text files or from the columns of tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress, count, zip_longest
from pathlib import Path
from typing import Any

from metrics_core.support.messages import InputError, Notice, excerpt
from metrics_core.support.rules import OneOf, listed
from metrics_core.tools.files.columns import MAX_SYSTEMS, is_id, texts_of, unused, usual_columns
from metrics_core.tools.files.joining import Part, joined
from metrics_core.tools.files.sources import Picks, Source, open_source
from metrics_core.tools.files.tables import Table
from metrics_core.tools.files.text import MAX_LINES, File

Named = str | Path | tuple[str | Path, Mapping[str, Any]]
"""A file, or a file with choices of its own, as in ("runs.xlsx", {"sheet": "test"})."""


@dataclass(frozen=True)
class Aligned:
    systems: dict[str, list[str]]
    references: dict[str, list[str]]
    line_numbers: Sequence[int]
    """Where each line stands in its file."""
    notices: Sequence[Notice] = ()
    """About how the files were read."""

    @property
    def references_by_line(self) -> Sequence[str | tuple[str, ...]]:
        columns = list(self.references.values())
        return columns[0] if len(columns) == 1 else list(zip(*columns, strict=True))

    def pair(self, system: str, index: int) -> tuple[str, list[str]]:
        return self.systems[system][index], [column[index] for column in self.references.values()]


def align(
    systems: Mapping[str, list[str]], references: Mapping[str, list[str]], first_line: int = 1, limit: int = MAX_LINES
) -> Aligned:
    """Refuses unequal lengths. Only a line that is blank in every file is passed over."""
    if len(systems) > MAX_SYSTEMS or len(references) > MAX_SYSTEMS:
        raise InputError("too_many_systems", limit=MAX_SYSTEMS)
    columns = [*systems.items(), *references.items()]
    shortest_name, shortest = min(columns, key=lambda column: len(column[1]))
    for name, lines in columns:
        if any(line.strip() for line in lines[len(shortest) :]):
            raise InputError(
                "unequal_files", name=name, lines=len(lines), other=shortest_name, other_lines=len(shortest)
            )
    filled = zip(*(map(bool, map(str.strip, lines)) for _, lines in columns), strict=False)
    kept = list(compress(count(), map(any, filled)))
    if not kept:
        raise InputError("empty_file", name=shortest_name)
    if len(kept) > limit:
        raise InputError("too_many_lines", name=shortest_name, lines=len(kept), limit=limit)

    def only_kept(side: Mapping[str, list[str]]) -> dict[str, list[str]]:
        return {name: [lines[at] for at in kept] for name, lines in side.items()}

    return Aligned(only_kept(systems), only_kept(references), [first_line + at for at in kept])


def from_sources(systems: Sequence[Source], references: Sequence[Source], limit: int = MAX_LINES) -> Aligned:
    """With no reference files, the references are in the systems' own tables."""
    notices = [found for source in (*systems, *references) for found in source.notices]
    if len(systems) == 1 and not references and isinstance(table := systems[0].content, Table):
        return replace(_from_table(table, systems[0].picks, limit), notices=notices)
    holders = references or list(filter(_holds_references, systems))
    if not holders:
        raise InputError("add_references", name=", ".join(source.name for source in systems))
    _require_equal_cues([*systems, *references])
    outputs, wanted, about_ids = joined(
        [_part(source, "candidate", one_sided=bool(references)) for source in systems],
        [_part(source, "reference", one_sided=bool(references)) for source in holders],
    )
    texts = align(_by_name(outputs), _by_name(wanted if references else wanted[:1]), limit=limit)
    for other in [] if references else wanted[1:]:
        _require_the_same(wanted[0], other)
    return replace(texts, notices=notices + about_ids)


def _from_table(table: Table, picks: Picks, limit: int) -> Aligned:
    has_outputs = picks.candidates or usual_columns(table, "candidate")
    if not has_outputs and (only := usual_columns(table, "candidate", one_sided=True)):
        raise InputError("one_side_only", name=table.name, column=excerpt(table.header[only[0]]))
    sides = texts_of(table, "candidate", picks.candidates), texts_of(table, "reference", picks.references)
    if not any(cell.strip() for row in table.rows for cell in row):
        raise InputError("empty_file", name=table.name)
    return align(*sides, table.first_row, limit)


def _require_equal_cues(sources: Sequence[Source]) -> None:
    tables = [source.content for source in sources if isinstance(source.content, Table)]
    cues = {len(table.rows): table.name for table in tables if table.layout == "subtitles"}
    if len(cues) > 1:
        (cue_count, name), (other_count, other), *_ = cues.items()
        raise InputError("unequal_cues", name=name, count=cue_count, other=other, other_count=other_count)


def _holds_references(source: Source) -> bool:
    table = source.content
    return isinstance(table, Table) and bool(source.picks.references or usual_columns(table, "reference"))


def _part(source: Source, role: str, one_sided: bool) -> Part:
    table = source.content
    if not isinstance(table, Table):
        return Part(source.name, {source.name: table}, {})
    picked = source.picks.candidates if role == "candidate" else source.picks.references
    columns = {f"{source.name}: {name}": texts for name, texts in texts_of(table, role, picked, one_sided).items()}
    ids = {
        name.lower(): [cell.strip().removesuffix(".0") for cell in table.column(index)]  # pandas may write 7 as 7.0.
        for index, name in enumerate(table.header)
        # In a table of Indonesian, `id` holds sentences.
        if is_id(name) and table.column(index) not in columns.values()
    }
    return Part(source.name, columns, {name: cells for name, cells in ids.items() if any(cells)})


def _by_name(parts: Sequence[Part]) -> dict[str, list[str]]:
    columns: dict[str, list[str]] = {}
    for part in parts:
        for name, texts in part.columns.items():
            columns[unused(name, columns)] = texts
    return columns


def _require_the_same(first: Part, other: Part) -> None:
    rows = zip_longest(*(zip(*part.columns.values(), strict=True) for part in (first, other)), fillvalue=())
    for row, (ours, theirs) in enumerate(rows, 1):
        if {"", *map(str.strip, ours)} != {"", *map(str.strip, theirs)}:
            raise InputError("references_differ", name=first.name, other=other.name, row=row)


def read_aligned(systems: Sequence[File], references: Sequence[File], picks: Picks, limit: int = MAX_LINES) -> Aligned:
    return _read([(file, picks) for file in systems], [(file, picks) for file in references], limit)


def _read(systems: Sequence[tuple[File, Picks]], references: Sequence[tuple[File, Picks]], limit: int) -> Aligned:
    alone = len(systems) == 1 and not references
    outputs, wanted = ([open_source(file, picks, alone) for file, picks in side] for side in (systems, references))
    return from_sources(outputs, wanted, limit)


def read_test_set(
    systems: Sequence[Named],
    references: Sequence[Named] = (),
    *,
    candidate_columns: Sequence[str | int] = (),
    reference_columns: Sequence[str | int] = (),
    sheet: str | None = None,
    has_header: bool = True,
) -> Aligned:
    """Reads files as the page and the command do. A column is given by its name, or by its number from 1."""
    shared: dict[str, Any] = {"candidate_columns": candidate_columns, "reference_columns": reference_columns}
    shared |= {"sheet": sheet, "has_header": has_header}

    def with_picks(named: Named) -> tuple[File, Picks]:
        path, own = named if isinstance(named, tuple) else (named, {})
        chosen = shared | {OneOf(tuple(shared)).check("a file's choice", name): value for name, value in own.items()}
        outputs, wanted = (listed(name, chosen[name]) for name in ("candidate_columns", "reference_columns"))
        return File.at(path), Picks(outputs, wanted, chosen["sheet"], chosen["has_header"])

    outputs, wanted = listed("systems", systems), listed("references", references)
    if not outputs:
        raise InputError("no_candidates")
    return _read(list(map(with_picks, outputs)), list(map(with_picks, wanted)), MAX_LINES)
