from collections.abc import Mapping

import metrics_core as mc
from metrics_ui.i18n import t
from metrics_ui.scenes.rouge_lsum import rouge_lsum_scene
from metrics_ui.scenes.rouge_measures import rouge_answer
from metrics_ui.web.charts import score_charts
from metrics_ui.web.widgets import inputs, scoring, settings, show, study, summaries


def judge(attempt: str, givens: Mapping[str, str]) -> tuple[bool, str]:
    by_sentence, whole = (
        mc.sentence_rouge(attempt, givens["reference"], name).score for name in ("rougeLsum", "rougeL")
    )
    return by_sentence == 1 and whole <= 0.5, t("rouge-lsum.attempt", by_sentence=by_sentence, whole=whole)


study.challenge(judge)
pair = inputs.pair()
with inputs.examples_and_settings():
    chosen = settings.convention("rougeLsum", ["sentence_split", *settings.ROUGE])
references = summaries.references_meant(pair)

result = scoring.score("rougeLsum", pair.candidate, references, **chosen.arguments)
reference = inputs.reference_on_show(len(result.comparisons), result.best_reference)
show.walkthrough(result.tokens, lambda: rouge_lsum_scene(result, reference), rouge_answer(result, reference))
show.notices(result.notices)
with study.explanation():
    score_charts.beside_variants(result, ["rouge1", "rougeLsum", "rougeL"], chosen.arguments, reference)
show.rouge_python(result, chosen.arguments)
