from collections.abc import Mapping
from typing import Any

import streamlit as st

import metrics_core as mc
from metrics_core.scoring.catalogue import RULES
from metrics_core.scoring.meaning_settings import LAYERS, TOY
from metrics_ui.i18n import t
from metrics_ui.scenes.bertscore import bertscore_answer, bertscore_scene
from metrics_ui.web.models import encoders
from metrics_ui.web.widgets import inputs, scoring, settings, show, study


def judge(attempt: str, givens: Mapping[str, str]) -> tuple[bool, str]:
    score = mc.sentence_bertscore(attempt, givens["reference"], encoder=TOY).score
    words = int(mc.sentence_rouge(attempt, givens["reference"], "rouge1").final.overlap)
    return score >= 0.9 and not words, t("bertscore.attempt", score=score, words=words)


study.challenge(judge)
texts, beside = st.columns([7, 3])
with texts:
    pair = inputs.pair()
with beside:
    wanted = encoders.encoder_field()
with inputs.examples_and_settings():
    usual: dict[str, Any] = {"rescale": 0.0, "idf": False} | ({} if wanted == TOY else {"layer": LAYERS[wanted]})
    chosen = {name: settings.setting_field(name, value, RULES[name]) for name, value in usual.items()}

encoder, references = encoders.or_toy(wanted), pair.references
arguments = {"encoder": encoder} | {name: value for name, value in chosen.items() if value != usual[name]}
result = scoring.score("bertscore", pair.candidate, references, **arguments)
show.walkthrough(result.tokens, lambda: bertscore_scene(result), bertscore_answer(result))
show.notices(result.notices)
show.python(
    f"result = {show.call('sentence_bertscore', pair.candidate, references, **arguments)}\n"
    "print(result.precision, result.recall, result.score)",
    result.signature,
)
