import metrics_core as mc
from metrics_ui import formulas
from metrics_ui.i18n import t
from metrics_ui.scenes.rouge_measures import rouge_answer
from metrics_ui.scenes.rouge_w import rouge_w_scene
from metrics_ui.web.charts import score_charts
from metrics_ui.web.widgets import inputs, settings, show

pair = inputs.pair()
with inputs.examples_and_settings():
    chosen = settings.convention("rougeW", ["weight", *settings.ROUGE])

result = mc.sentence_rouge(pair.candidate, pair.references, "rougeW", **chosen.arguments)
reference = inputs.reference_on_show(len(result.comparisons), result.best_reference)
show.walkthrough(result.tokens, lambda: rouge_w_scene(result, reference), rouge_answer(result, reference))
show.notices(result.notices)
show.formula(
    *formulas.rouge(result, r"\mathrm{WLCS}", "f(m)", "f(n)", reference),
    title=score_charts.against(t("site.formula"), result, reference),
)
score_charts.beside_variants(result, ["rougeL", "rougeW"], chosen.arguments, reference)
show.rouge_python(result, chosen.arguments)
