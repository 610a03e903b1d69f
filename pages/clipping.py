from collections.abc import Mapping

import metrics_core as mc
from metrics_core.scoring.settings import MAX_ORDER
from metrics_core.support.rules import Whole
from metrics_ui.formats import ratio, subscript
from metrics_ui.i18n import t
from metrics_ui.scenes.clipping import clipping_scene
from metrics_ui.web.charts import score_charts
from metrics_ui.web.widgets import fields, inputs, settings, show, study


def judge(attempt: str, givens: Mapping[str, str]) -> tuple[bool, str]:
    result = mc.sentence_bleu(attempt, givens["reference"], max_order=2)
    (p1, p2), words = result.precisions, result.candidate_length
    return words >= 5 and float(p1) == 1 and float(p2) == 0, t("clipping.attempt", words=words, p1=p1, p2=p2)


study.challenge(judge)
pair = inputs.pair(rival=True)
with inputs.examples_and_settings():
    highest = fields.whole("n", t("settings.max_order"), 2, Whole(1, MAX_ORDER))
    chosen = settings.convention("bleu")

arguments = {**chosen.arguments, "max_order": highest}
results = [mc.sentence_bleu(candidate, pair.references, **arguments) for candidate in pair.candidates]
first = results[0]
answer = [(subscript("p", order.n), ratio(order.counted)) for order in first.orders]
show.walkthrough([*first.tokens, *(other.tokens[0] for other in results[1:])], lambda: clipping_scene(results), answer)
show.notices(*(result.counting_notices for result in results))
precisions = {
    t("clipping.plain"): [float(first.table(order.n).plain_precision) for order in first.orders],
    t("clipping.modified"): [float(order.counted) for order in first.orders],
}
with study.explanation():
    score_charts.bars(t("clipping.chart"), [name for name, _ in answer], precisions, ("", t("rouge.precision")))
show.python(
    f"result = {show.call('sentence_bleu', pair.candidate, pair.references, **arguments)}\n"
    "for row in result.table(1).rows:\n"
    "    print(row.ngram, row.count, row.reference_counts, row.max_ref_count, row.count_clip)\n"
    "print(*result.precisions)",
    first.signature,
)
