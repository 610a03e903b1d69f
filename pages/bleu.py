from collections.abc import Mapping

import streamlit as st

import metrics_core as mc
from metrics_ui.formats import number
from metrics_ui.i18n import t
from metrics_ui.scenes.bleu import bleu_scene
from metrics_ui.scenes.kit.parts import candidate_label
from metrics_ui.web.shell import view
from metrics_ui.web.widgets import inputs, settings, show, study

OWN = ("max_order", "weights", "smoothing", "smoothing_value", "reference_length", "brevity_penalty", "empty_order")


def judge(attempt: str, givens: Mapping[str, str]) -> tuple[bool, str]:
    result = mc.sentence_bleu(attempt, givens["reference"])
    said = t("bleu.attempt", precisions=", ".join(map(str, result.precisions)), score=result.score)
    return result.candidate_length == 7 and result.precisions[0].numerator == 6 and result.score == 0, said


study.challenge(judge)
pair = inputs.pair(rival=True)
with inputs.examples_and_settings():
    chosen = settings.convention("bleu", [*OWN, *settings.TEXT])

results = [mc.sentence_bleu(candidate, pair.references, **chosen.arguments) for candidate in pair.candidates]
first = results[0]
named = {candidate_label(index, len(results)): result for index, result in enumerate(results)}
answer = [(f"BLEU ({name})", number(result.score)) for name, result in named.items()]
show.walkthrough([*first.tokens, *(other.tokens[0] for other in results[1:])], lambda: bleu_scene(results), answer)
show.notices(*(result.notices for result in results))
if any(notice.code == "zero_precision" for result in results for notice in result.notices):
    with st.container(horizontal=True):
        for method in ("floor", "add-k", "exp"):
            st.button(t("bleu.try", method=method), on_click=view.current().enter, kwargs={"smoothing": method})

show.python(
    f"result = {show.call('sentence_bleu', pair.candidate, pair.references, **chosen.arguments)}\n"
    "print(result.score, result.brevity_penalty, *result.precisions)",
    first.signature,
)
