from collections.abc import Mapping

import streamlit as st

import metrics_core as mc
from metrics_core.text.tool_tokenizers import has_morphemes
from metrics_ui.i18n import t, worded
from metrics_ui.scenes.tokenizers import Scores, tokenizers_answer, tokenizers_scene
from metrics_ui.web.widgets import fields, inputs, settings, show, study

TOKENIZERS = ("13a", "ko-mecab", "char", "whitespace", "words", "words+punctuation", "intl", "zh")
MAX_CHARACTERS = 5_000


def judge(attempt: str, givens: Mapping[str, str]) -> tuple[bool, str]:
    words, characters = (
        mc.sentence_bleu(attempt, givens["reference"], tokenizer=name).precisions[0] for name in ("words", "char")
    )
    is_met = not words.numerator and characters.numerator == characters.denominator >= 5
    return is_met, t("tokenizers.attempt", words=words, characters=characters)


study.challenge(judge)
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
