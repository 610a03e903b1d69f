from collections.abc import Mapping

import metrics_core as mc
from metrics_core.scoring.settings import MAX_ORDER
from metrics_core.scoring.tokens import tokenization_for
from metrics_core.support.rules import Whole
from metrics_ui.i18n import t
from metrics_ui.scenes.ngrams import ngrams_scene
from metrics_ui.web.charts import score_charts
from metrics_ui.web.widgets import fields, inputs, settings, show, study


def judge(attempt: str, givens: Mapping[str, str]) -> tuple[bool, str]:
    bigrams = mc.ngrams(mc.tokenize(attempt), 2)
    count, distinct = len(bigrams), len(set(bigrams))
    return (count, distinct) == (5, 3), t("ngrams.attempt", count=count, distinct=distinct)


study.challenge(judge)
text = inputs.sentence()
with inputs.examples_and_settings():
    highest = fields.whole("n", t("settings.max_order"), 4, Whole(1, MAX_ORDER))
    chosen = settings.convention(None)

fields.refuse_long(text)
tokens = mc.tokenize(text, **chosen.arguments)
if not tokens:
    raise mc.InputError("no_words")
lists = {f"{n}-gram": mc.ngrams(tokens, n) for n in range(1, highest + 1)}
show.walkthrough(
    [tokens, text.split()],
    lambda: ngrams_scene(text, tokenization_for(chosen.preset, **chosen.changes), highest),
    [(name, str(len(grams))) for name, grams in lists.items()],
)
counts = {
    t("ngrams.all"): [len(grams) for grams in lists.values()],
    t("ngrams.distinct"): [len(set(grams)) for grams in lists.values()],
}
with study.explanation():
    score_charts.bars(t("ngrams.chart"), list(lists), counts, ("", t("language-model.count")), shares=False)
show.python(f"tokens = {show.call('tokenize', text, **chosen.arguments)}\nprint(mc.ngrams(tokens, {highest}))")
