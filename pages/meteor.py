from collections.abc import Mapping

import streamlit as st

import metrics_core as mc
from metrics_ui.i18n import t
from metrics_ui.scenes.meteor import meteor_answer, meteor_scene
from metrics_ui.web.widgets import examples, inputs, scoring, settings, show, study


def judge(attempt: str, givens: Mapping[str, str]) -> tuple[bool, str]:
    result = mc.sentence_meteor(attempt, givens["reference"])
    verdict = t("meteor.attempt", f=result.f_mean, count=len(result.chunks), score=result.score)
    return result.precision == result.recall == 1 and len(result.chunks) == result.matches, verdict


study.challenge(judge)
texts, beside = st.columns([7, 3])
with texts:
    pair = inputs.pair()
with beside:
    synonyms = inputs.synonyms(examples.default("synonyms"))
with inputs.examples_and_settings():
    names = ["alignment", "match_stems", "wordnet", "alpha", "beta", "gamma", *settings.TEXT]
    arguments = settings.convention("meteor", names).arguments | synonyms

result = scoring.score("meteor", pair.candidate, pair.references, **arguments)
show.walkthrough(result.tokens, lambda: meteor_scene(result), meteor_answer(result))
show.notices(result.notices)
show.python(
    f"result = {show.call('sentence_meteor', pair.candidate, pair.references, **arguments)}\n"
    "print(result.matches, len(result.chunks), result.f_mean, result.score)",
    result.signature,
)
