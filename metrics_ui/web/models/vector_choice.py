"""The word vectors that a page can work on: trained here, uploaded, or pretrained."""

import re
from collections.abc import Sequence
from functools import cache

import streamlit as st

from metrics_core.embeddings.vectors import WordVectors
from metrics_core.embeddings.word2vec_training import train_word2vec
from metrics_core.tools.files.vectors import read_vectors
from metrics_core.tools.pretrained import word_tables
from metrics_ui.i18n import t, t_markdown
from metrics_ui.web.models import model_choice, pretrained
from metrics_ui.web.shell import jobs
from metrics_ui.web.widgets import fields, uploads

PRETRAINED = {"english": word_tables.ENGLISH, "multilingual": word_tables.MULTILINGUAL}


@cache
def built_in(corpus: str, lang: str) -> WordVectors:
    return train_word2vec(model_choice.built_in_lines(corpus, lang))


def vectors_field(options: Sequence[str]) -> str:
    return fields.choice("vectors", t("settings.vectors"), options, "built-in", fields.option_names("vectors"))


def chosen(option: str, corpus: str, lang: str) -> WordVectors:
    """Falls back on vectors trained on the built-in corpus, and says so."""
    if option == "trained" and "trained vectors" in st.session_state:
        trained: WordVectors = st.session_state["trained vectors"]
        return trained
    if option == "upload" and (upload := uploads.files("vectors", t("analogies.upload"))):
        return jobs.remembered(
            "vectors", upload.identity, t("corpus.reading"), lambda _: read_vectors(upload.read()[0])
        )
    if option in PRETRAINED and (folder := pretrained.on_disk(PRETRAINED[option], word_tables.FILES)):
        st.caption(t_markdown("analogies.pretrained_note", name=PRETRAINED[option]))
        with st.spinner(t("models.loading")):
            return word_tables.word_table(folder)
    st.caption(t(f"analogies.{corpus}_note") if option == "built-in" else t("analogies.fallback"))
    return built_in(corpus, lang)


def language_of(text: str) -> str:
    """Which built-in corpus can know these words."""
    return "ko" if re.search("[가-힣ᄀ-ᇿ]", text) else "en"
