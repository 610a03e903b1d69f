"""The three searches side by side, and sampling's reshaping."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

from metrics_core.language_models import sampling
from metrics_core.language_models.decoding import (
    LENGTH_PENALTIES,
    Search,
    beam_search,
    exhaustive_search,
    greedy_search,
)
from metrics_core.language_models.next_token import Distribution, LanguageModel
from metrics_core.support.messages import InputError
from metrics_core.support.rules import Between, Whole
from metrics_ui.formats import number
from metrics_ui.i18n import t, worded
from metrics_ui.scenes.decoding import reshaping_scene
from metrics_ui.web.shell import navigation, view
from metrics_ui.web.widgets import fields, show

MAX_WIDTH, MAX_LENGTH = 10, 40


@dataclass(frozen=True)
class Searches:
    model: LanguageModel
    greedy: Search
    beam: Search
    exhaustive: Search | InputError
    first: Distribution


def width_field() -> int:
    return fields.whole("width", t("decoding.width"), 2, Whole(1, MAX_WIDTH))


def search_settings() -> dict[str, Any]:
    options: dict[str, Any] = {
        "max_length": fields.whole("max_length", t("decoding.max_length"), 14, Whole(1, MAX_LENGTH))
    }
    names = fields.option_names("normalization")
    if (
        rule := fields.choice("normalization", t("settings.normalization"), list(LENGTH_PENALTIES), "none", names)
    ) != "none":
        options |= {"normalization": rule, "alpha": fields.real("alpha", "α", 1, Between(0, 10), 0.1)}
    return options | {"shrink": fields.flag("shrink", t("decoding.shrink"), True)}


def searches(model: LanguageModel, width: int, options: dict[str, Any]) -> Searches:
    exhaustive: Search | InputError
    try:
        exhaustive = exhaustive_search(model, **{name: value for name, value in options.items() if name != "shrink"})
    except InputError as refusal:
        exhaustive = refusal.with_traceback(None)
    greedy, beam = greedy_search(model, options["max_length"]), beam_search(model, width, **options)
    return Searches(model, greedy, beam, exhaustive, model.next_tokens([()])[0])


def side_by_side(found: Searches) -> None:
    st.header(t("decoding.side_by_side"), anchor=False)
    named = {"greedy": found.greedy, "beam": found.beam, "exhaustive": found.exhaustive}
    best = found.exhaustive if isinstance(found.exhaustive, Search) else found.beam
    references = view.current().peek("references") or found.model.text(best.best.tokens)
    for box, (name, search) in zip(st.columns(3, border=True), named.items(), strict=True):
        with box:
            st.markdown(f"**{t(f'decoding.{name}')}**")
            if isinstance(search, InputError):
                st.caption(worded(search, markdown=True))
                continue
            st.code(" ".join(map(found.model.shown, search.best.tokens)), language=None, wrap_lines=True)
            st.markdown(t("decoding.figures", p=number(search.best.probability), examined=search.examined))
            values = {"candidate": found.model.text(search.best.tokens), "references": references}
            navigation.link_to("bleu", t("decoding.to_bleu"), values, icon=":material/arrow_forward:")


def reshaping(found: Searches) -> None:
    st.header(t("decoding.reshaping"), anchor=False)
    with st.container(horizontal=True):
        temperature = fields.real("temperature", t("decoding.temperature"), 0.5, sampling.TEMPERATURE, 0.1, width=170)
        k = fields.whole("top_k", "Top-k", 2, sampling.TOP_K, width=170)
        p = fields.real("top_p", "Top-p", 0.9, sampling.TOP_P, 0.05, width=170)
    stages = {"own": found.first, "temperature": sampling.with_temperature(found.first, temperature)}
    stages["top_k"] = sampling.top_k(stages["temperature"], k)
    stages["top_p"] = sampling.top_p(stages["top_k"], p)
    show.player(
        reshaping_scene(found.model, stages, {"temperature": temperature, "top_k": k, "top_p": p}),
        "reshaping",
        start="4",
    )
