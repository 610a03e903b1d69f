from collections.abc import Mapping

import metrics_core as mc
from metrics_ui.formats import number
from metrics_ui.i18n import t
from metrics_ui.scenes.brevity_penalty import brevity_scene
from metrics_ui.web.widgets import inputs, settings, show, study


def judge(attempt: str, givens: Mapping[str, str]) -> tuple[bool, str]:
    result = mc.sentence_bleu(attempt, [givens["short"], givens["long"]])
    c, r, bp = result.candidate_length, result.reference_length, result.brevity_penalty
    is_longer = c > min(result.reference_lengths)
    return is_longer and bp < 1, t("brevity-penalty.attempt", c=c, r=r, bp=bp)


study.challenge(judge)
pair = inputs.pair()
with inputs.examples_and_settings():
    chosen = settings.convention("bleu", ["reference_length", "brevity_penalty", *settings.TEXT])

result = mc.sentence_bleu(pair.candidate, pair.references, **chosen.arguments)
show.walkthrough(result.tokens, lambda: brevity_scene(result), [("BP", number(result.brevity_penalty))])
show.notices(result.counting_notices)
show.python(
    f"result = {show.call('sentence_bleu', pair.candidate, pair.references, **chosen.arguments)}\n"
    "print(result.candidate_length, result.reference_length, result.brevity_penalty)",
    result.signature,
)
