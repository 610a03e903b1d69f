"""The word vectors that a page can work on: trained here, uploaded, or pretrained."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import streamlit as st

from metrics_core.embeddings.vectors import WordVectors
from metrics_core.embeddings.word2vec_settings import Settings
from metrics_core.embeddings.word2vec_training import train_word2vec
from metrics_core.tools.files.vectors import read_vectors
from metrics_core.tools.pretrained import word_tables
from metrics_ui import links, shipped
from metrics_ui.i18n import t, t_markdown
from metrics_ui.web.models import pretrained, word2vec_choice
from metrics_ui.web.shell import jobs, versions, view
from metrics_ui.web.widgets import fields, uploads

PRETRAINED = {"english": word_tables.ENGLISH, "multilingual": word_tables.MULTILINGUAL}


@dataclass(frozen=True)
class ChosenVectors:
    table: WordVectors
    code: str
    """Python that gives `vectors` the same table."""
    note: str = ""
    """Where they came from, in Markdown."""


def vectors_field(options: Sequence[str]) -> str:
    return fields.choice("vectors", t("settings.vectors"), options, "built-in", fields.option_names("vectors"))


def chosen(option: str, corpus: str, lang: str) -> ChosenVectors:
    """Falls back on vectors trained on the built-in corpus, and says so."""
    if option == "trained" and (trained := _trained()):
        return ChosenVectors(trained.vectors, trained.code)
    if option == "upload" and (upload := uploads.files("vectors", t("analogies.upload"))):
        return _uploaded(upload)
    if option in PRETRAINED and (found := _pretrained(PRETRAINED[option])):
        return found
    if option != "built-in":
        st.caption(t("analogies.fallback"))
    name = versions.corpus_meant(corpus, lang, "start", "training")
    table = shipped.word2vec(name, lang, Settings()) if name == corpus else _trained_on(name, lang)
    code = f"from metrics_ui import shipped\n\nvectors = mc.train_word2vec(shipped.lines({name!r}, {lang!r}))"
    return ChosenVectors(table, code, t(f"analogies.{corpus}_note"))


@cache
def _trained_on(corpus: str, lang: str) -> WordVectors:
    """For a small corpus that only links of version 1 use."""
    return train_word2vec(shipped.lines(corpus, lang))


def _trained() -> word2vec_choice.Trained | None:
    """As the link says or, if it does not, as the word2vec lesson last had them."""
    current, latest = view.current(), word2vec_choice.LATEST.get()
    if latest and "source" not in links.from_query(st.query_params.to_dict()):
        current.enter(**dict.fromkeys(word2vec_choice.LINK_KEYS) | latest.link)
    if not (source := current.peek("source")):
        return None
    # No link holds a file. It is the word2vec lesson's or, after a reload, is asked for again.
    text = latest.training.text if latest and source == "upload" == latest.training.text.source else None
    with st.expander(t("analogies.how_trained"), expanded=source == "upload" and not text):
        if text:
            current.get("source")
            st.text(text.file_name)
        text = text or word2vec_choice.text_field()
        with st.container(horizontal=True, vertical_alignment="bottom"):
            settings = word2vec_choice.settings_fields(text, word2vec_choice.window_field())
        return word2vec_choice.table_field(word2vec_choice.Training(text, settings))


def _uploaded(upload: uploads.Uploads) -> ChosenVectors:
    table = jobs.remembered(
        "vectors", upload.identity, t("corpus.reading"), lambda _: read_vectors(upload.read()[0]), upload.cost
    )
    return ChosenVectors(
        table,
        "from metrics_core.tools.files.text import File\n"
        "from metrics_core.tools.files.vectors import read_vectors\n\n"
        f"vectors = read_vectors(File.at({upload.files[0].name!r}))",
    )


def _pretrained(name: str) -> ChosenVectors | None:
    if not (folder := pretrained.on_disk(name, word_tables.FILES)):
        return None
    with st.spinner(t("models.loading")):
        return ChosenVectors(
            word_tables.word_table(folder),
            "from metrics_core.downloads import hub\nfrom metrics_core.tools.pretrained import word_tables\n\n"
            f"vectors = word_tables.word_table(hub.fetch({name!r}, word_tables.FILES))",
            t_markdown("analogies.pretrained_note", name=name),
        )


def language_of(text: str) -> str:
    """Which built-in corpus can know these words."""
    return "ko" if re.search("[가-힣ᄀ-ᇿ]", text) else "en"
