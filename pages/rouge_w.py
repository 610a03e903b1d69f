from collections.abc import Mapping

import metrics_core as mc
from metrics_ui.i18n import t
from metrics_ui.scenes.rouge_measures import rouge_answer
from metrics_ui.scenes.rouge_w import rouge_w_scene
from metrics_ui.web.charts import score_charts
from metrics_ui.web.widgets import inputs, scoring, settings, show, study


def judge(attempt: str, givens: Mapping[str, str]) -> tuple[bool, str]:
    plain = mc.sentence_rouge(attempt, givens["reference"], "rougeL")
    weighted = mc.sentence_rouge(attempt, givens["reference"], "rougeW", weight=2)
    is_met = plain.recall == 1 and weighted.recall <= 0.5
    return is_met, t("rouge-w.attempt", plain=plain.recall, weighted=weighted.recall)


study.challenge(judge)
pair = inputs.pair()
with inputs.examples_and_settings():
    chosen = settings.convention("rougeW", ["weight", *settings.ROUGE])

result = scoring.score("rougeW", pair.candidate, pair.references, **chosen.arguments)
reference = inputs.reference_on_show(len(result.comparisons), result.best_reference)
show.walkthrough(result.tokens, lambda: rouge_w_scene(result, reference), rouge_answer(result, reference))
show.notices(result.notices)
with study.explanation():
    score_charts.beside_variants(result, ["rougeL", "rougeW"], chosen.arguments, reference)
show.rouge_python(result, chosen.arguments)
