from collections.abc import Mapping

import streamlit as st

import metrics_core as mc
from metrics_core.support.matrices import read_matrix
from metrics_ui.formats import number
from metrics_ui.i18n import t
from metrics_ui.scenes.attention_parts import vector
from metrics_ui.web.sections import attention_views
from metrics_ui.web.widgets import fields, study

CHALLENGE_KEYS = [[1, 0], [2, 1], [0, 1]]


def judge(attempt: str, givens: Mapping[str, str]) -> tuple[bool, str]:
    _, query = read_matrix("q", attempt, 1, 2)
    result = mc.attention(query, CHALLENGE_KEYS, CHALLENGE_KEYS, score="dot")
    weight = result.weights[0, 0]
    return bool(weight >= 0.9), t("attention.attempt", scores=vector(result.scores[0]), weight=number(weight, 3))


study.challenge(judge)
left, right = st.columns([2, 11])
with left:
    subject = fields.choice(
        "subject", t("attention.subject"), ["numbers", "translator"], "numbers", lambda name: t(f"attention.on_{name}")
    )
if subject == "numbers":
    attention_views.on_numbers(right)
else:
    attention_views.in_the_translator(right)
