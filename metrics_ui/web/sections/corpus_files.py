"""The corpus page's uploaded files, each with the controls that say how to read it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import streamlit as st

from metrics_core.tools.files.columns import usual_columns
from metrics_core.tools.files.sources import Picks, Source, kind_of, open_source
from metrics_core.tools.files.tables import Table
from metrics_core.tools.files.workbooks import unpacked
from metrics_ui.i18n import t, t_markdown
from metrics_ui.web.shell import jobs
from metrics_ui.web.widgets import uploads

T = TypeVar("T")
BOTH_SIDES = ("candidate", "reference")


@dataclass
class Reader:
    """Reads one set of uploads, and keeps what it has read while the visitor picks."""

    alone: bool
    done: dict[Hashable, Any] = field(default_factory=dict)

    def source(self, upload: uploads.Uploads, roles: tuple[str, ...]) -> Source | None:
        """None until its columns are picked."""
        file = upload.identity
        kind = self._once(upload, file, lambda: kind_of(unpacked(upload.read()[0]), self.alone))
        is_settled = kind in ("lines", "subtitles") and not self.alone
        with st.container(border=not (is_settled or self.alone)):
            title = st.empty()
            title.caption(t_markdown("corpus.file_name", name=upload.names[0]))
            header = kind != "grid" or uploads.picked(st.toggle, f"header/{file}", True, t("corpus.has_header"))

            def opened(sheet: str | None) -> Source:
                picks = Picks(sheet=sheet, has_header=header)
                return self._once(
                    upload, (file, sheet, header), lambda: open_source(upload.read()[0], picks, self.alone)
                )

            source = uploads.with_sheet(upload, opened)
            if source.encoding:
                title.caption(t_markdown("corpus.file_encoding", name=source.name, encoding=source.encoding))
            if not isinstance(table := source.content, Table) or is_settled:
                return source
            picked = _column_fields(table, roles, (file, table.sheet, header))
        candidates, references = (picked.get(role, []) for role in BOTH_SIDES)
        if set(candidates) & set(references):
            st.info(t("corpus.column_on_both_sides"))
        elif not picked[roles[0]] or (self.alone and not references):
            st.info(t("corpus.pick_columns" if roles == BOTH_SIDES else f"corpus.pick_{roles[0]}_columns"))
        else:
            return replace(source, picks=replace(source.picks, candidates=candidates, references=references))
        return None

    def _once(self, upload: uploads.Uploads, key: Hashable, read: Callable[[], T]) -> T:
        if key not in self.done:
            self.done[key] = jobs.run(t("corpus.reading"), lambda _: read(), upload.cost())
        found: T = self.done[key]
        return found


def _column_fields(table: Table, roles: tuple[str, ...], key: Hashable) -> dict[str, list[int]]:
    """By role, the columns' numbers from 1."""
    names, picked = uploads.column_names(table), {}
    for box, role in zip(st.columns(len(roles)), roles, strict=True):
        usual = [names[index] for index in usual_columns(table, role, one_sided=len(roles) == 1)]
        label, prompt = t(f"corpus.{role}_columns"), t("corpus.choose_columns")
        chosen = uploads.picked(box.multiselect, f"{role}/{key}", usual, label, names, placeholder=prompt)
        picked[role] = [names.index(name) + 1 for name in chosen]
    return picked


def choices_of(picks: Picks) -> dict[str, Any]:
    """As `read_test_set` takes them."""
    named = {"candidate_columns": picks.candidates, "reference_columns": picks.references, "sheet": picks.sheet}
    return {name: value for name, value in named.items() if value} | ({} if picks.has_header else {"has_header": False})
