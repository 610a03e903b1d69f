from collections.abc import Mapping

import metrics_core as mc
from metrics_ui.i18n import t
from metrics_ui.scenes.chrf import chrf_answer, chrf_scene
from metrics_ui.web.charts import score_charts
from metrics_ui.web.widgets import inputs, settings, show, study


def judge(attempt: str, givens: Mapping[str, str]) -> tuple[bool, str]:
    score = mc.sentence_chrf(attempt, givens["reference"]).score
    words = int(mc.sentence_rouge(attempt, givens["reference"], "rouge1").final.overlap)
    return score >= 0.5 and not words, t("chrf.attempt", score=score, words=words)


study.challenge(judge)
pair = inputs.pair()
with inputs.examples_and_settings():
    chosen = settings.convention("chrf", ["char_order", "word_order", "beta", "averaging", "lowercase"])

result = mc.sentence_chrf(pair.candidate, pair.references, **chosen.arguments)
show.walkthrough(result.tokens, lambda: chrf_scene(result), chrf_answer(result))
show.notices(result.notices)
measures = {
    t("rouge.recall"): [float(order.recall) for order in result.orders],
    t("rouge.precision"): [float(order.precision) for order in result.orders],
}
with study.explanation():
    score_charts.bars(t("chrf.chart"), [t(f"chrf.{o.unit}", n=o.n) for o in result.orders], measures, ("", ""))
show.python(
    f"result = {show.call('sentence_chrf', pair.candidate, pair.references, **chosen.arguments)}\n"
    "print(result.score, result.precision, result.recall)",
    result.signature,
)
