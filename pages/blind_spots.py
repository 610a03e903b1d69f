from collections.abc import Mapping
from pprint import pformat

import metrics_core as mc
from metrics_core.scoring.catalogue import marked_title
from metrics_ui.formats import number
from metrics_ui.i18n import t
from metrics_ui.scenes.blind_spots import blind_spots_scene
from metrics_ui.web.widgets import examples, inputs, settings, show, study

METRICS = ("bleu", "rouge1", "rouge2", "rougeL", "rougeS", "chrf")
ERROR_RATES, MOST_EDITED_CHARACTERS = ("wer", "cer", "ter"), 300
"""Editing is slower than counting, so long texts go without."""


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

is_short = max(map(len, [*pair.candidates, *pair.references]), default=0) <= MOST_EDITED_CHARACTERS
metrics = METRICS + ERROR_RATES * is_short
bleu = [mc.sentence_bleu(text, pair.references, **chosen.arguments_for("bleu")) for text in pair.candidates]
scores = {
    marked_title(metric): [
        mc.sentence_score(metric, text, pair.references, **chosen.arguments_for(metric)) for text in pair.candidates
    ]
    for metric in metrics
}
typed = {"candidate": pair.candidate, "references": pair.written_references, "rival": pair.rival}
point = next((found.extras["point"] for found in examples.examples() if found.values == typed), "own")
answer = [(title, " / ".join(number(result.score, 3) for result in results)) for title, results in scores.items()]
show.walkthrough(
    [*bleu[0].tokens, bleu[-1].tokens[0]], lambda: blind_spots_scene(bleu, scores, t(f"blind-spots.{point}")), answer
)
show.notices(*(result.counting_notices for result in bleu))
arguments = {metric: chosen.arguments_for(metric) for metric in metrics}
show.python(
    f"candidates = {pair.candidates!r}\nreferences = {pair.references!r}\n"
    f"settings = {pformat(arguments, sort_dicts=False)}\n"
    "for metric, chosen in settings.items():\n"
    "    print(metric, [mc.sentence_score(metric, text, references, **chosen).score for text in candidates])",
    "\n".join(results[0].signature for results in scores.values()),
)
