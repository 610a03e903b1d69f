from collections.abc import Mapping

import streamlit as st

import metrics_core as mc
from metrics_ui.i18n import t
from metrics_ui.scenes.rouge_lsum import rouge_lsum_scene
from metrics_ui.scenes.rouge_measures import rouge_answer
from metrics_ui.web.charts import score_charts
from metrics_ui.web.widgets import fields, inputs, settings, show, study


def judge(attempt: str, givens: Mapping[str, str]) -> tuple[bool, str]:
    by_sentence, whole = (
        mc.sentence_rouge(attempt, givens["reference"], name).score for name in ("rougeLsum", "rougeL")
    )
    return by_sentence == 1 and whole <= 0.5, t("rouge-lsum.attempt", by_sentence=by_sentence, whole=whole)


def references_meant(pair: inputs.Pair) -> list[str]:
    """Several lines may be one summary or several. The choice stands above the stage, since it changes the score."""
    lines = pair.references
    if len(lines) < 2:
        return lines
    with st.container(horizontal=True, vertical_alignment="center"):
        joined = fields.flag("one_reference", t("rouge-lsum.one_reference"), pair.is_sentence_a_line)
        reading = t("rouge-lsum.read_as_one" if joined else "rouge-lsum.read_as_several", count=len(lines))
        st.badge(reading, color="blue" if joined else "orange")
    return ["\n".join(lines)] if joined else lines


study.challenge(judge)
pair = inputs.pair()
with inputs.examples_and_settings():
    chosen = settings.convention("rougeLsum", ["sentence_split", *settings.ROUGE])
with st.container():  # There even when empty, so that a new line does not move the stage's place on the page.
    references = references_meant(pair)

result = mc.sentence_rouge(pair.candidate, references, "rougeLsum", **chosen.arguments)
reference = inputs.reference_on_show(len(result.comparisons), result.best_reference)
show.walkthrough(result.tokens, lambda: rouge_lsum_scene(result, reference), rouge_answer(result, reference))
show.notices(result.notices)
with study.explanation():
    score_charts.beside_variants(result, ["rouge1", "rougeLsum", "rougeL"], chosen.arguments, reference)
show.rouge_python(result, chosen.arguments)
