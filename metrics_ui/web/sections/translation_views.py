"""Beside the translator's stage: its vocabulary, and how it was trained."""

from itertools import groupby

import streamlit as st

from metrics_core.recurrent.translation import Seq2seq
from metrics_ui import shipped
from metrics_ui.i18n import language, t
from metrics_ui.web.charts import score_charts
from metrics_ui.web.models import toy_translator
from metrics_ui.web.shell import edits, view
from metrics_ui.web.widgets import fields


def vocabulary(source: str, also: fields.AlsoEnter, corpus: str, network: Seq2seq) -> None:
    """A tap adds a word to the sentence, so that no Korean keyboard is needed."""
    current, glosses = view.current(), shipped.glosses(corpus)

    def enter(sentence: str) -> None:
        current.enter(**also(sentence), korean=sentence)

    def add(key: str) -> None:
        word, st.session_state[key] = st.session_state[key], None
        edits.take()
        typed = current.peek("korean")
        enter(f"{source if typed is None else typed} {word or ''}".strip())

    disclosure = st.popover(t("translation.vocabulary"), key=f"{current.lesson}/vocabulary", on_change=view.explain)
    if not disclosure.open:
        return
    with disclosure:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button(t("translation.clear"), on_click=enter, args=("",))
            st.caption(t("translation.tap"))
        for role, words in groupby(glosses, lambda word: glosses[word][1]):
            key = f"{current.lesson}/words/{role}/{language.get()}"
            st.pills(
                t(f"{current.lesson}.{role}"),
                list(words),
                format_func=lambda word: f"{word} {glosses[word][0]}",
                key=key,
                on_change=add,
                args=(key,),
                wrap=True,
            )
        st.caption(t("translation.writes_only", words=", ".join(network.target_words[:-2])))


def training() -> toy_translator.Trained:
    """Returns the network that the page is to use."""
    st.header(t("translation.training"), anchor=False)
    st.caption(t("translation.toy"))
    trained, loss = toy_translator.chosen(), t("translation.loss")
    score_charts.lines(t("translation.loss_chart"), {loss: trained.network.losses}, (t("translation.epochs"), loss))
    if min(trained.bleu_by_width) == 1:
        st.caption(t("translation.all_perfect"))
        return trained
    widths = [str(at) for at in range(1, len(trained.bleu_by_width) + 1)]
    score_charts.bars(t("translation.by_width"), widths, {"BLEU": trained.bleu_by_width}, (t("decoding.width"), "BLEU"))
    st.caption(" · ".join(f"k = {k}: {score:.3f}" for k, score in zip(widths, trained.bleu_by_width, strict=True)))
    return trained
