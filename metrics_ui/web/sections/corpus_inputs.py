"""Where the corpus page gets its texts: the example, pasted lines or uploaded files."""

from collections.abc import Hashable

import streamlit as st

from metrics_core.support.messages import excerpt
from metrics_core.tools.files.aligned import Aligned, Picks, align, from_table, open_table, read_aligned, usual_columns
from metrics_core.tools.files.text import File, split_lines
from metrics_ui.i18n import language, t
from metrics_ui.paths import asset
from metrics_ui.web.shell import jobs
from metrics_ui.web.widgets import fields, uploads

MAX_LINES = 250_000
MAX_PASTED_CHARACTERS = 5_000_000
LIGHT_BYTES = 1_000_000
"""Less than this is read and scored at once, without queueing."""


def source_field() -> str:
    options, names = ["example", "paste", "upload"], fields.option_names("texts")
    return fields.choice(
        "source", t("settings.texts"), options, "example", names, buttons=True, label_visibility="collapsed"
    )


def corpus_texts(source: str) -> tuple[Aligned, Hashable] | None:
    """The texts and something that identifies them, or None while there are none yet."""
    return {"example": _example, "paste": _pasted, "upload": _uploaded}[source]()


def _example() -> tuple[Aligned, Hashable]:
    written_in = fields.pinned_language("example")
    st.caption(t("corpus.example_note"))
    file = File("example.tsv", asset(f"corpora/systems.{written_in}.tsv").encode())
    return read_aligned([file], [], Picks()), written_in


def _pasted() -> tuple[Aligned, Hashable] | None:
    labels = {key: t(f"corpus.{key}") for key in ("system_a", "system_b", "reference_1", "reference_2")}
    texts = {}
    for box, (key, label) in zip([*st.columns(2), *st.columns(2)], labels.items(), strict=True):
        with box:
            optional = key in ("system_b", "reference_2")
            texts[key] = fields.text(
                key, label, "", area=True, placeholder=t("corpus.optional" if optional else "corpus.one_per_line")
            )
    fields.refuse_long(*texts.values(), limit=MAX_PASTED_CHARACTERS)
    systems, references = (
        {labels[key]: split_lines(text) for key, text in texts.items() if key.startswith(side) and text.strip()}
        for side in ("system", "reference")
    )
    if not systems or not references:
        st.info(t("corpus.paste_both"))
        return None
    return align(systems, references, limit=MAX_LINES), (language.get(), *texts.values())


def _uploaded() -> tuple[Aligned, Hashable] | None:
    left, right = st.columns(2)
    with left:
        systems = uploads.files("systems", t("corpus.upload_systems"), several=True)
    with right:
        references = uploads.files("references", t("corpus.upload_references"), several=True)
    if not systems:
        st.info(t("corpus.upload_help", lines=MAX_LINES))
        return None
    identity, label = (systems.identity, references.identity), t("corpus.reading")
    heavy = systems.size + references.size > LIGHT_BYTES
    if references or len(systems.files) > 1:
        return jobs.remembered(
            "files",
            identity,
            label,
            lambda _: read_aligned(systems.read(), references.read(), Picks(), MAX_LINES),
            heavy,
        ), identity

    has_header = st.toggle(t("corpus.has_header"), True, key=f"corpus/header/{identity}")
    table = uploads.with_sheet(
        systems,
        lambda sheet: jobs.remembered(
            "files",
            (identity, sheet, has_header),
            label,
            lambda _: open_table(systems.read()[0], Picks(sheet=sheet, has_header=has_header)),
            heavy,
        ),
    )
    names = [f"{number}. {excerpt(name, 30)}" for number, name in enumerate(table.header, 1)]
    picked = []
    for box, role in zip(st.columns(2), ("candidate", "reference"), strict=True):
        usual = [names[index] for index in usual_columns(table, role)]
        chosen = box.multiselect(t(f"corpus.{role}_columns"), names, usual, key=f"corpus/{role}/{identity}/{names}")
        picked.append(tuple(names.index(name) for name in chosen))
    if not all(picked):
        st.info(t("corpus.pick_columns"))
        return None
    picks = Picks(picked[0], picked[1])
    key = (identity, table.sheet, has_header, *picked)
    return jobs.remembered("columns", key, label, lambda _: from_table(table, picks, MAX_LINES), heavy=False), key
