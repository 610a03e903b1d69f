from collections.abc import Mapping

import streamlit as st

import metrics_core as mc
from metrics_ui.i18n import t
from metrics_ui.scenes.edit_distance import edit_distance_answer, edit_distance_scene
from metrics_ui.web.shell import page, view
from metrics_ui.web.widgets import fields, inputs, scoring, settings, show, study


def judge(attempt: str, givens: Mapping[str, str]) -> tuple[bool, str]:
    result = mc.sentence_wer(attempt, givens["reference"])
    kept = result.alignment().count("keep")
    is_met = kept == result.reference_length and result.score > 1
    return is_met, t("edit-distance.attempt", score=result.score, kept=kept, N=result.reference_length)


study.challenge(judge)
pair = inputs.pair()
units = {unit: t(f"edit-distance.by_{unit}") for unit in ("word", "char")}
by_character = view.current().peek("unit") == "char"
metric = "cer" if by_character else "wer"
with inputs.examples_and_settings():
    names = ["substitution_cost", *(["lowercase"] if by_character else settings.TEXT)]
    chosen = settings.convention(metric, names)
with page.current().controls or st.container():
    label = t("edit-distance.unit")
    fields.choice("unit", label, list(units), "word", units.__getitem__, buttons=True, label_visibility="collapsed")

result = scoring.score(metric, pair.candidate, pair.references, **chosen.arguments)
show.walkthrough(result.tokens, lambda: edit_distance_scene(result), edit_distance_answer(result))
show.notices(result.notices)
show.python(
    f"result = {show.call(f'sentence_{metric}', pair.candidate, pair.references, **chosen.arguments)}\n"
    "print(result.score, result.edits)\nprint(result.alignment().matrix)",
    result.signature,
)
