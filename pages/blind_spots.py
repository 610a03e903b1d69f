from collections.abc import Mapping
from pprint import pformat

import streamlit as st

import metrics_core as mc
from metrics_core.scoring.catalogue import title_of
from metrics_ui.formats import number
from metrics_ui.i18n import language, t
from metrics_ui.scenes.blind_spots import blind_spots_scene
from metrics_ui.web.models import encoders
from metrics_ui.web.shell import navigation, page
from metrics_ui.web.widgets import examples, fields, inputs, scoring, settings, show, study

METRICS = ("bleu", "rouge1", "rouge2", "rougeL", "rougeS", "chrf")
ERROR_RATES, MOST_EDITED_CHARACTERS = ("wer", "cer", "ter"), 300
"""Editing is slower than counting, so long texts go without."""
REMEDIES = ("bleu", "meteor", "bertscore")


def judge(attempt: str, givens: Mapping[str, str]) -> tuple[bool, str]:
    """No program here can read, so a word of denial stands for the change of meaning."""
    result = mc.sentence_bleu(attempt, givens["reference"])
    if set(givens["denials"].split(", ")).isdisjoint(result.tokens[0]):
        return False, t("blind-spots.attempt_undenied", words=givens["denials"])
    return result.score > 0.8, t("blind-spots.attempt", score=result.score)


study.challenge(judge)
pair = inputs.pair(rival=True)
with inputs.examples_and_settings():
    chosen = settings.convention(None)
typed = {"candidate": pair.candidate, "references": pair.written_references, "rival": pair.rival}
extras = next((found.extras for found in examples.examples() if found.values == typed), {})
with page.current().controls or st.container():
    has_remedy = fields.flag("remedy", t("blind-spots.remedy"), False)

is_short = max(map(len, [*pair.candidates, *pair.references]), default=0) <= MOST_EDITED_CHARACTERS
metrics = REMEDIES if has_remedy else METRICS + ERROR_RATES * is_short
arguments = {metric: chosen.arguments_for(metric) for metric in metrics}
if has_remedy:
    left, right = st.columns([7, 3])
    with left:
        arguments["meteor"] |= inputs.synonyms(extras.get(f"synonyms_{language.get()}", ""))
    with right:
        encoder = encoders.encoder_field()
    arguments["bertscore"]["encoder"] = encoders.or_toy(encoder)
bleu = [mc.sentence_bleu(text, pair.references, **chosen.arguments_for("bleu")) for text in pair.candidates]
scores, left_out = scoring.all_that_fit(arguments, pair.candidates, pair.references)
arguments = {metric: own for metric, own in arguments.items() if metric not in left_out}
point = extras.get("point", "own")
answer = [(title, " / ".join(number(result.score, 3) for result in results)) for title, results in scores.items()]
texts = [*bleu[0].tokens, *(rival.tokens[0] for rival in bleu[1:])]
show.walkthrough(texts, lambda: blind_spots_scene(bleu, scores, point), answer)
if left_out:
    st.info(t("blind-spots.left_out", metrics=", ".join(map(title_of, left_out))))
show.notices(*(result.counting_notices for result in bleu))
if has_remedy:
    show.notices(*(result.own_notices() for results in list(scores.values())[1:] for result in results))
with st.container(horizontal=True, vertical_alignment="center"):
    st.caption(t("blind-spots.remedy_lessons"), width="content")
    for lesson in REMEDIES[1:]:
        navigation.link_to(lesson)
show.python(
    f"candidates = {pair.candidates!r}\nreferences = {pair.references!r}\n"
    f"settings = {pformat(arguments, sort_dicts=False)}\n"
    "for metric, chosen in settings.items():\n"
    "    print(metric, [mc.sentence_score(metric, text, references, **chosen).score for text in candidates])",
    "\n".join(results[0].signature for results in scores.values()),
)
