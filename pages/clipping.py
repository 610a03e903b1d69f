import metrics_core as mc
from metrics_core.scoring.settings import MAX_ORDER
from metrics_core.support.rules import Whole
from metrics_ui import formulas
from metrics_ui.formats import ratio, subscript
from metrics_ui.i18n import t
from metrics_ui.scenes.clipping import clipping_scene
from metrics_ui.web.charts import score_charts
from metrics_ui.web.widgets import fields, inputs, settings, show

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
show.formula(*formulas.modified_precision(first))
precisions = {
    t("clipping.plain"): [float(first.table(order.n).plain_precision) for order in first.orders],
    t("clipping.modified"): [float(order.counted) for order in first.orders],
}
score_charts.bars(t("clipping.chart"), [name for name, _ in answer], precisions, ("", t("rouge.precision")))
show.python(
    f"result = {show.call('sentence_bleu', pair.candidate, pair.references, **arguments)}\n"
    "for row in result.table(1).rows:\n"
    "    print(row.ngram, row.count, row.reference_counts, row.max_ref_count, row.count_clip)\n"
    "print(*result.precisions)",
    first.signature,
)
