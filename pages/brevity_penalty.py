import metrics_core as mc
from metrics_ui import formulas
from metrics_ui.formats import number
from metrics_ui.scenes.brevity_penalty import brevity_scene
from metrics_ui.web.charts import score_charts
from metrics_ui.web.widgets import inputs, settings, show

pair = inputs.pair()
with inputs.examples_and_settings():
    chosen = settings.convention("bleu", ["reference_length", "brevity_penalty", *settings.TEXT])

result = mc.sentence_bleu(pair.candidate, pair.references, **chosen.arguments)
show.walkthrough(result.tokens, lambda: brevity_scene(result), [("BP", number(result.brevity_penalty))])
show.notices(result.counting_notices)
show.formula(formulas.brevity_penalty(result))
score_charts.penalty_curve(result)
show.python(
    f"result = {show.call('sentence_bleu', pair.candidate, pair.references, **chosen.arguments)}\n"
    "print(result.candidate_length, result.reference_length, result.brevity_penalty)",
    result.signature,
)
