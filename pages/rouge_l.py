import metrics_core as mc
from metrics_ui import formulas
from metrics_ui.i18n import t
from metrics_ui.scenes.rouge_l import rouge_l_scene
from metrics_ui.scenes.rouge_measures import rouge_answer
from metrics_ui.web.charts import score_charts
from metrics_ui.web.widgets import inputs, settings, show

pair = inputs.pair()
with inputs.examples_and_settings():
    chosen = settings.convention("rougeL", settings.ROUGE)

result = mc.sentence_rouge(pair.candidate, pair.references, "rougeL", **chosen.arguments)
reference = inputs.reference_on_show(len(result.comparisons), result.best_reference)
show.walkthrough(result.tokens, lambda: rouge_l_scene(result, reference), rouge_answer(result))
show.notices(result.notices)
show.formula(
    formulas.LCS_RULE,
    *formulas.rouge(result, r"\mathrm{LCS}", "m", "n", reference),
    title=score_charts.against(t("site.formula"), result, reference),
)
score_charts.beta_curve(result, reference)
show.rouge_python(result, chosen.arguments, f"lcs = result.lcs({reference})\nprint(lcs.matrix, lcs.subsequence)")
