from collections.abc import Mapping

import metrics_core as mc
from metrics_core.scoring.settings import MAX_ORDER
from metrics_core.support.rules import Whole
from metrics_ui.i18n import t
from metrics_ui.scenes.rouge_measures import rouge_answer
from metrics_ui.scenes.rouge_n import rouge_n_scene
from metrics_ui.web.charts import score_charts
from metrics_ui.web.widgets import fields, inputs, settings, show, study


def judge(attempt: str, givens: Mapping[str, str]) -> tuple[bool, str]:
    words, pairs = (mc.sentence_rouge(attempt, givens["reference"], variant) for variant in ("rouge1", "rouge2"))
    return words.recall == 1 and pairs.recall == 0, t("rouge-n.attempt", words=words.recall, pairs=pairs.recall)


study.challenge(judge)
pair = inputs.pair()
with inputs.examples_and_settings():
    n = fields.whole("n", t("settings.n"), 1, Whole(1, MAX_ORDER))
    chosen = settings.convention("rouge1", settings.ROUGE)

result = mc.sentence_rouge(pair.candidate, pair.references, f"rouge{n}", **chosen.arguments)
show.walkthrough(result.tokens, lambda: rouge_n_scene(result), rouge_answer(result))
show.notices(result.notices)
with study.explanation():
    score_charts.beside_variants(result, [f"rouge{order}" for order in range(1, max(n, 4) + 1)], chosen.arguments)
show.rouge_python(result, chosen.arguments)
