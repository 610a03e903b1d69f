from collections.abc import Mapping

import metrics_core as mc
from metrics_ui.i18n import t
from metrics_ui.scenes.rouge_measures import rouge_answer
from metrics_ui.scenes.rouge_s import rouge_s_scene
from metrics_ui.web.charts import score_charts
from metrics_ui.web.widgets import fields, inputs, scoring, settings, show, study


def judge(attempt: str, givens: Mapping[str, str]) -> tuple[bool, str]:
    skipping, adjacent = (mc.sentence_rouge(attempt, givens["reference"], variant) for variant in ("rougeS", "rouge2"))
    is_met = skipping.recall == 1 and adjacent.recall == 0
    return is_met, t("rouge-s.attempt", skipping=skipping.recall, adjacent=adjacent.recall)


study.challenge(judge)
pair = inputs.pair()
with inputs.examples_and_settings():
    variant = "rougeSU" if fields.flag("unigrams", t("rouge-s.with_unigrams"), False) else "rougeS"
    chosen = settings.convention(variant, ["max_skip", *settings.ROUGE])

result = scoring.score(variant, pair.candidate, pair.references, **chosen.arguments)
show.walkthrough(result.tokens, lambda: rouge_s_scene(result), rouge_answer(result))
show.notices(result.notices)
with study.explanation():
    score_charts.beside_variants(result, ["rouge1", "rougeSU", "rougeS", "rouge2"], chosen.arguments)
show.rouge_python(result, chosen.arguments)
