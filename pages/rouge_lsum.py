import streamlit as st

import metrics_core as mc
from metrics_ui import formulas
from metrics_ui.i18n import t
from metrics_ui.scenes.rouge_lsum import rouge_lsum_scene
from metrics_ui.scenes.rouge_measures import rouge_answer
from metrics_ui.web.charts import score_charts
from metrics_ui.web.widgets import fields, inputs, settings, show

pair = inputs.pair()
with inputs.examples_and_settings():
    joined = fields.flag("one_reference", t("rouge-lsum.one_reference"), pair.is_sentence_a_line)
    chosen = settings.convention("rougeLsum", ["sentence_split", *settings.ROUGE])

references = ["\n".join(pair.references)] if joined else pair.references
result = mc.sentence_rouge(pair.candidate, references, "rougeLsum", **chosen.arguments)
reference = inputs.reference_on_show(len(result.comparisons), result.best_reference)
show.walkthrough(result.tokens, lambda: rouge_lsum_scene(result, reference), rouge_answer(result, reference))
if joined and len(pair.references) > 1:
    st.caption(t("rouge-lsum.joined"))
show.notices(result.notices)
show.formula(
    *formulas.rouge(result, r"\textstyle\sum_i \mathrm{LCS}_\cup(r_i, C)", "m", "n", reference),
    title=score_charts.against(t("site.formula"), result, reference),
)
score_charts.beside_variants(result, ["rouge1", "rougeLsum", "rougeL"], chosen.arguments, reference)
show.rouge_python(result, chosen.arguments)
