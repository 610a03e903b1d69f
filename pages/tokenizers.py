import streamlit as st

import metrics_core as mc
from metrics_core.text.tool_tokenizers import has_morphemes
from metrics_ui.i18n import t, worded
from metrics_ui.scenes.tokenizers import Scores, tokenizers_answer, tokenizers_scene
from metrics_ui.web.charts import score_charts
from metrics_ui.web.widgets import fields, inputs, settings, show

TOKENIZERS = ("13a", "ko-mecab", "char", "whitespace", "words", "words+punctuation", "intl", "zh")
MAX_CHARACTERS = 5_000

pair = inputs.pair()
with inputs.examples_and_settings():
    chosen = settings.convention("bleu", ["lowercase"])

candidate, references = pair.candidate, pair.references
fields.refuse_long(candidate, pair.written_references, limit=MAX_CHARACTERS)
names = [name for name in TOKENIZERS if name != "ko-mecab" or has_morphemes()]
scores = {
    name: Scores(
        mc.sentence_bleu(candidate, references, "sacrebleu", tokenizer=name, **chosen.changes),
        mc.sentence_bleu(candidate, references, tokenizer=name, **chosen.arguments),
        mc.sentence_rouge(candidate, references, tokenizer=name, **chosen.changes),
    )
    for name in names
}
show.walkthrough(scores["char"].bleu.tokens, lambda: tokenizers_scene(scores), tokenizers_answer(scores))
if not has_morphemes():
    st.info(worded(mc.InputError("needs_korean_extra")))
series = {
    "sacreBLEU / 100": [found.sacrebleu.score for found in scores.values()],
    "ROUGE-L F": [found.rouge.score for found in scores.values()],
}
score_charts.bars(t("tokenizers.chart"), names, series, ("", ""))
changes, arguments = (
    "".join(f", {name}={value!r}" for name, value in given.items()) for given in (chosen.changes, chosen.arguments)
)
show.python(
    f"candidate = {candidate!r}\nreferences = {references!r}\n"
    f"for name in {names}:\n"
    f"    sacrebleu = mc.sentence_bleu(candidate, references, 'sacrebleu', tokenizer=name{changes})\n"
    f"    bleu = mc.sentence_bleu(candidate, references, tokenizer=name{arguments})\n"
    f"    rouge = mc.sentence_rouge(candidate, references, tokenizer=name{changes})\n"
    "    print(name, bleu.tokens[0], 100 * sacrebleu.score, bleu.score, rouge.score)",
    scores["13a"].sacrebleu.signature,
)
