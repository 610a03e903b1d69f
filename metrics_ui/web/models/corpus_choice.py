"""The corpus that a model is trained on: typed, built in or uploaded."""

from collections.abc import Hashable
from dataclasses import dataclass

import streamlit as st

from metrics_core.support.messages import InputError
from metrics_core.tools.files.text import split_lines
from metrics_ui import shipped
from metrics_ui.i18n import t
from metrics_ui.web.shell import jobs, versions
from metrics_ui.web.widgets import examples, fields, uploads

MAX_CHARACTERS = 20_000_000
MAX_MEGABYTES = 60
"""As many characters, in Korean."""
MOST_IN_CODE = 100_000


@dataclass(frozen=True)
class ChosenCorpus:
    source: str
    sentences: list[str]
    identity: Hashable
    language: str
    """Of the built-in texts that go with it."""
    file_name: str = ""

    @property
    def is_built_in(self) -> bool:
        return self.source == "built-in"

    @property
    def characters(self) -> int:
        return sum(map(len, self.sentences))

    def refuse_missing_file(self) -> None:
        """Call it after the page's fields, so that they are all drawn first."""
        if self.source == "upload" and not self.file_name:
            raise InputError("no_corpus_file")

    @property
    def code(self) -> str:
        """Python that gives `sentences` the whole corpus."""
        if not self.file_name and self.characters <= MOST_IN_CODE:
            return list_code("sentences", self.sentences)
        name = self.file_name or "corpus.txt"
        return (
            "from metrics_core.tools.files.text import File\n\n"
            f"sentences = File.at({name!r}).lines  # {t('models.corpus_file')}"
        )


def list_code(name: str, texts: list[str]) -> str:
    return f"{name} = [\n" + "".join(f"    {text!r},\n" for text in texts) + "]"


def corpus_field(built_in: str, note: str) -> ChosenCorpus:
    label, lang = t("chain-rule.corpus"), fields.pinned_language("corpus_language")
    options, names = ["typed", "built-in", "upload"], fields.option_names("corpus")
    source = fields.choice("source", label, options, "typed", names, buttons=True, label_visibility="collapsed")
    if source == "built-in":
        st.caption(t(note))
        name = versions.corpus_meant(built_in, lang, "corpus_language")
        return ChosenCorpus(source, shipped.lines(name, lang), (source, name, lang), lang)
    if source == "upload":
        return _uploaded(lang)
    usual = examples.default("corpus")
    text = fields.text("corpus", label, usual, area=True, label_visibility="collapsed")
    fields.refuse_long(text, limit=MAX_CHARACTERS)
    return ChosenCorpus(source, fields.lines_of(text), text, lang)


def _uploaded(lang: str) -> ChosenCorpus:
    upload = uploads.files("corpus", t("chain-rule.corpus"), MAX_MEGABYTES)
    if not upload:
        return ChosenCorpus("upload", [], (), lang)

    def read(_: object) -> list[str]:
        fields.refuse_long(text := upload.read()[0].text, limit=MAX_CHARACTERS)
        return [line for line in split_lines(text) if line.strip()]

    lines = jobs.remembered("lines", upload.identity, t("corpus.reading"), read, upload.cost)
    return ChosenCorpus("upload", lines, upload.identity, lang, upload.files[0].name)
