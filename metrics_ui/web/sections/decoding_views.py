"""The three searches side by side, and sampling's reshaping."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import streamlit as st

from metrics_core.language_models import sampling
from metrics_core.language_models.decoding import (
    LENGTH_PENALTIES,
    Search,
    beam_search,
    exhaustive_search,
    greedy_search,
)
from metrics_core.language_models.next_token import Distribution, LanguageModel, likeliest_first
from metrics_core.language_models.table import TableModel
from metrics_core.scoring.bleu import sentence_bleu
from metrics_core.support.messages import InputError
from metrics_core.support.rules import Between, Whole
from metrics_ui.formats import number
from metrics_ui.i18n import t, worded
from metrics_ui.scenes.sampling import sampling_scene
from metrics_ui.web.models import corpus_choice, model_choice
from metrics_ui.web.shell import navigation, versions, view
from metrics_ui.web.widgets import examples, fields, panels, settings, show

MAX_WIDTH, MAX_LENGTH = 10, 40


@dataclass(frozen=True)
class Searches:
    model: LanguageModel
    greedy: Search
    beam: Search
    exhaustive: Search | InputError
    first: Distribution


def model_fields(source: str) -> model_choice.Choice | None:
    """A reference belongs to what is being decoded, so an example's goes when that is edited."""
    drop_reference = examples.dropping("reference")
    if source == "trigram":
        st.caption(t("decoding.trigram_note"))
    if source != "table":
        return model_choice.chosen(source, "The last ferry", also=drop_reference)
    table = fields.text("table", t("decoding.table"), examples.default("table"), area=True, also=drop_reference)
    fields.refuse_long(table)
    lines = fields.lines_of(table)
    code = f"{corpus_choice.list_code('rows', lines)}\nmodel = mc.TableModel.parse(rows)"
    return model_choice.Choice(lambda: TableModel.parse(lines), table, code)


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
        exhaustive = exhaustive_search(model, **_without_a_beam(options))
    except InputError as refusal:
        exhaustive = refusal.with_traceback(None)
    greedy, beam = greedy_search(model, options["max_length"]), beam_search(model, width, **options)
    return Searches(model, greedy, beam, exhaustive, model.next_tokens([()])[0])


def code(choice: model_choice.Choice, found: Searches, width: int, options: dict[str, Any]) -> str:
    model = show.Name("model")
    calls = [
        show.call("greedy_search", model, max_length=options["max_length"]),
        show.call("beam_search", model, width=width, **options),
    ]
    if isinstance(found.exhaustive, Search):
        calls.append(show.call("exhaustive_search", model, **_without_a_beam(options)))
    printed = "print(model.text(search.best.tokens), search.best.probability)"
    return "\n".join([choice.code, *(f"search = {call}\n{printed}" for call in calls)])


def _without_a_beam(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if name != "shrink"}


def bleu_link(output: str, reference: str, convention: settings.Convention) -> None:
    score = sentence_bleu(output, [reference], **convention.arguments).score
    values = {"candidate": output, "references": reference, **convention_in_link()}
    navigation.link_to("bleu", t("translation.open_bleu", score=score), values, icon=":material/arrow_forward:")


def convention_in_link() -> dict[str, str]:
    """A link that left the learner's convention out would reset it."""
    return {key: value for key, value in view.current().shown.items() if key in ("preset", *settings.TEXT)}


def side_by_side(found: Searches, convention: settings.Convention) -> None:
    st.markdown(f"**{t('decoding.side_by_side')}**")
    named = {"greedy": found.greedy, "beam": found.beam, "exhaustive": found.exhaustive}
    usual = examples.default("reference") if view.current().shown.get("table") == examples.default("table") else ""
    reference = fields.text("reference", t("decoding.reference"), usual).strip()
    fields.refuse_long(reference, limit=model_choice.MAX_CHARACTERS)
    for name, search in named.items():
        with st.container(border=True, gap="xsmall"):
            st.markdown(f"**{t(f'decoding.{name}')}**")
            if isinstance(search, InputError):
                st.caption(worded(search, markdown=True))
                continue
            panels.text(" ".join(map(found.model.shown, search.best.tokens)))
            st.markdown(t("decoding.figures", p=number(search.best.probability), examined=search.examined))
            if reference:
                bleu_link(found.model.text(search.best.tokens), reference, convention)


def reshaping(found: Searches) -> str:
    """Returns the Python that gives its result."""
    st.header(t("decoding.reshaping"), anchor=False)
    with st.container(horizontal=True):
        temperature = fields.real("temperature", t("sampling.temperature"), 0.5, Between(0.01, 100), 0.1, width=170)
        k = fields.whole("top_k", "Top-k", 2, sampling.TOP_K, width=170)
        p = fields.real("top_p", "Top-p", 0.9, sampling.TOP_P, 0.05, width=170)
    result = sampling.sampling_distribution(sampling.logits_of(found.first.probabilities), temperature, k, p)
    cut = ""
    if np.count_nonzero(result.after_top_k) > k and versions.is_v1("table", "model"):
        result, cut = _with_exactly_k(result), str(k)
    show.player(sampling_scene(result, lambda at: found.model.shown(found.first.tokens[at]), False), "reshaping")
    navigation.link_to("sampling", t("decoding.to_sampling"), icon=":material/arrow_forward:")
    return (
        f"logits = [math.log(p) for _, p in model.next_tokens([()])[0].top({cut})]\n"
        f"print(mc.sampling_distribution(logits, {temperature=}, top_k={k}, top_p={p}).probabilities.max())"
    )


def _with_exactly_k(result: sampling.Sampling) -> sampling.Sampling:
    """In a link of version 1, a tie for the k-th place goes to the token that is listed first."""
    kept = sampling.keeping(result.after_temperature, likeliest_first(result.after_temperature)[: result.top_k])
    return replace(result, after_top_k=kept, probabilities=sampling.top_p(kept, result.top_p or 1))
