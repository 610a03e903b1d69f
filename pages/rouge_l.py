from collections.abc import Mapping

import metrics_core as mc
from metrics_ui.i18n import t, t_markdown
from metrics_ui.scenes.rouge_l import rouge_l_scene
from metrics_ui.scenes.rouge_measures import rouge_answer
from metrics_ui.web.charts import score_charts
from metrics_ui.web.widgets import inputs, scoring, settings, show, study


def judge(attempt: str, givens: Mapping[str, str]) -> tuple[bool, str]:
    result = mc.sentence_rouge(attempt, givens["reference"], "rougeL")
    if sorted(result.tokens[0]) != sorted(result.tokens[1]):
        return False, t("rouge-l.attempt_other_words")
    lcs = result.lcs()
    return lcs.length <= 2, t_markdown("rouge-l.attempt", words=" ".join(lcs.subsequence), length=lcs.length)


study.challenge(judge)
pair = inputs.pair()
with inputs.examples_and_settings():
    chosen = settings.convention("rougeL", settings.ROUGE)

result = scoring.score("rougeL", pair.candidate, pair.references, **chosen.arguments)
reference = inputs.reference_on_show(len(result.comparisons), result.best_reference)
show.walkthrough(result.tokens, lambda: rouge_l_scene(result, reference), rouge_answer(result, reference, "LCS"))
show.notices(result.notices)
with study.explanation():
    score_charts.beta_curve(result, reference)
show.rouge_python(result, chosen.arguments, f"lcs = result.lcs({reference})\nprint(lcs.matrix, lcs.subsequence)")
