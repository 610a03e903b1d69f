"""Where the corpus page gets its texts: the example, pasted lines or uploaded files."""

from collections.abc import Hashable
from dataclasses import dataclass
from pprint import pformat
from typing import Any

import streamlit as st

from metrics_core.support.messages import InputError
from metrics_core.tools.files.aligned import Aligned, align, from_sources, read_aligned
from metrics_core.tools.files.sources import Picks, Source
from metrics_core.tools.files.text import File, split_lines
from metrics_ui import costs
from metrics_ui.i18n import language, t, worded
from metrics_ui.paths import asset
from metrics_ui.web.sections.corpus_files import BOTH_SIDES, Reader, choices_of
from metrics_ui.web.shell import jobs
from metrics_ui.web.widgets import fields, show, uploads

MAX_LINES = 250_000
MAX_PASTED_CHARACTERS = 5_000_000
MOST_IN_CODE = 20_000
"""Characters. Python reads longer texts from files."""


@dataclass(frozen=True)
class Given:
    texts: Aligned
    identity: Hashable
    code: str
    """Python that sets `systems` and `references` to the same texts."""


def source_field() -> str:
    options, names = ["example", "paste", "upload"], fields.option_names("texts")
    return fields.choice(
        "source", t("settings.texts"), options, "example", names, buttons=True, label_visibility="collapsed"
    )


def corpus_texts(source: str) -> Given | None:
    """None while there are no texts yet."""
    return {"example": _example, "paste": _pasted, "upload": _uploaded}[source]()


def _example() -> Given:
    written_in = fields.pinned_language("example")
    st.caption(t("corpus.example_note"))
    file = File("example.tsv", asset(f"corpora/systems.{written_in}.tsv").encode())
    texts = read_aligned([file], [], Picks())
    return Given(texts, written_in, _written_out(texts))


def _written_out(texts: Aligned) -> str:
    systems, references = (
        pformat(side, width=1_000, sort_dicts=False) for side in (texts.systems, texts.references_by_line)
    )
    return f"systems = {systems}\nreferences = {references}"


def _read_from(*files: list[Any], systems: str = "texts.systems", **picks: Any) -> str:
    call = show.call("read_test_set", *files, **picks)
    return f"texts = {call}\nsystems, references = {systems}, texts.references_by_line"


def _pasted() -> Given | None:
    labels = {key: t(f"corpus.{key}") for key in ("system_a", "system_b", "reference_1", "reference_2")}
    texts = {}
    for box, (key, label) in zip([*st.columns(2), *st.columns(2)], labels.items(), strict=True):
        with box:
            optional = key in ("system_b", "reference_2")
            texts[key] = fields.text(
                key,
                label,
                "",
                area=True,
                live=False,
                placeholder=t("corpus.optional" if optional else "corpus.one_per_line"),
            )
    fields.refuse_long(*texts.values(), limit=MAX_PASTED_CHARACTERS)
    systems, references = (
        {labels[key]: split_lines(text) for key, text in texts.items() if key.startswith(side) and text.strip()}
        for side in ("system", "reference")
    )
    if not systems or not references:
        st.info(t("corpus.paste_both"))
        return None
    aligned = align(systems, references, limit=MAX_LINES)
    if sum(map(len, texts.values())) <= MOST_IN_CODE:
        code = _written_out(aligned)
    else:
        files = ([f"{label}.txt" for label in side] for side in (systems, references))
        named = f"dict(zip({list(systems)}, texts.systems.values()))"
        code = f"# {t('corpus.save_the_boxes')}\n{_read_from(*files, systems=named)}"
    return Given(aligned, (language.get(), *texts.values()), code)


def _uploaded() -> Given | None:
    left, right = st.columns(2)
    with left:
        systems = uploads.files("systems", t("corpus.upload_systems"), several=True)
    with right:
        references = uploads.files("references", t("corpus.upload_references"), several=True)
    if not systems:
        st.info(t("corpus.upload_help", lines=MAX_LINES))
        return None
    identity, label = (systems.identity, references.identity), t("corpus.reading")
    alone = len(systems.files) == 1 and not references
    reader = jobs.remembered(
        "files", identity, label, lambda _: Reader(alone), lambda: (systems.cost() + references.cost()).times(0)
    )

    def sources(side: uploads.Uploads, *roles: str) -> list[Source]:
        """Those that are ready."""
        return list(filter(None, [reader.source(uploads.Uploads([file]), roles) for file in side.files]))

    try:
        with left if references else st.container():
            outputs = sources(systems, "candidate") if references else sources(systems, *BOTH_SIDES)
        with right:
            wanted = sources(references, "reference")
        if len(outputs + wanted) < len(systems.files) + len(references.files):
            return None
        chosen = (identity, str([source.picks for source in outputs + wanted]))
        texts = jobs.remembered(
            "columns",
            chosen,
            label,
            lambda _: from_sources(outputs, wanted, MAX_LINES),
            costs.of_aligning(systems.size + references.size),
        )
    except InputError as error:
        if error.code != "add_references":
            raise
        st.info(worded(error, markdown=True))  # The next step, not a fault.
        return None
    if alone:
        return Given(texts, chosen, _read_from(systems.names, **choices_of(outputs[0].picks)))
    return Given(texts, chosen, _read_from(_named(systems, outputs), _named(references, wanted)))


def _named(side: uploads.Uploads, sources: list[Source]) -> list[Any]:
    choices = (choices_of(source.picks) for source in sources)
    return [(name, own) if own else name for name, own in zip(side.names, choices, strict=True)]
