from collections.abc import Mapping

import metrics_core as mc
from metrics_ui.i18n import t
from metrics_ui.scenes.ter import ter_answer, ter_scene
from metrics_ui.web.widgets import inputs, scoring, settings, show, study


def judge(attempt: str, givens: Mapping[str, str]) -> tuple[bool, str]:
    ter, wer = mc.sentence_ter(attempt, givens["reference"]), mc.sentence_wer(attempt, givens["reference"])
    return ter.edits == 1 and wer.edits >= 6, t("ter.attempt", ter=ter.edits, wer=wer.edits)


study.challenge(judge)
pair = inputs.pair()
with inputs.examples_and_settings():
    chosen = settings.convention("ter")

result = scoring.score("ter", pair.candidate, pair.references, **chosen.arguments)
show.walkthrough(result.tokens, lambda: ter_scene(result), ter_answer(result))
show.notices(result.notices)
show.python(
    f"result = {show.call('sentence_ter', pair.candidate, pair.references, **chosen.arguments)}\n"
    "print(result.score, result.edits, result.reference_length)",
    result.signature,
)
