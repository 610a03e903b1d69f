from pprint import pformat

import metrics_core as mc
from metrics_core.scoring.catalogue import title_of
from metrics_ui.formats import number
from metrics_ui.i18n import t
from metrics_ui.scenes.blind_spots import blind_spots_scene
from metrics_ui.web.widgets import examples, inputs, settings, show

METRICS = ("bleu", "rouge1", "rouge2", "rougeL", "rougeS", "chrf")

pair = inputs.pair(rival=True)
with inputs.examples_and_settings():
    chosen = settings.convention(None)

bleu = [mc.sentence_bleu(text, pair.references, **chosen.arguments_for("bleu")) for text in pair.candidates]
scores = {
    title_of(metric): [
        mc.sentence_score(metric, text, pair.references, **chosen.arguments_for(metric)) for text in pair.candidates
    ]
    for metric in METRICS
}
typed = {"candidate": pair.candidate, "references": pair.written_references, "rival": pair.rival}
point = next((found.extras["point"] for found in examples.examples() if found.values == typed), "own")
answer = [(title, " / ".join(number(result.score, 3) for result in results)) for title, results in scores.items()]
show.walkthrough(
    [*bleu[0].tokens, bleu[-1].tokens[0]], lambda: blind_spots_scene(bleu, scores, t(f"blind-spots.{point}")), answer
)
show.notices(*(result.counting_notices for result in bleu))
arguments = {metric: chosen.arguments_for(metric) for metric in METRICS}
show.python(
    f"candidates = {pair.candidates!r}\nreferences = {pair.references!r}\n"
    f"settings = {pformat(arguments, sort_dicts=False)}\n"
    "for metric, chosen in settings.items():\n"
    "    print(metric, [mc.sentence_score(metric, text, references, **chosen).score for text in candidates])",
    "\n".join(results[0].signature for results in scores.values()),
)
