from collections.abc import Mapping

import streamlit as st

import metrics_core as mc
from metrics_core.support.messages import excerpt
from metrics_core.support.rules import Whole
from metrics_core.text.word_counts import read_word_counts
from metrics_ui.i18n import literal, t
from metrics_ui.scenes.bpe import bpe_answer, bpe_scene
from metrics_ui.web.widgets import examples, fields, inputs, show, study, token_fields

MAX_CHARACTERS, MAX_LETTERS, MERGES = 2_000, 40, Whole(0, 30)


def judge(attempt: str, givens: Mapping[str, str]) -> tuple[bool, str]:
    counts = read_word_counts(attempt)
    tokens = mc.train_bpe(counts, int(givens["merges"]), None).encode(givens["word"])
    said = t("bpe.attempt", tokens=literal(" ".join(tokens)))
    if any(givens["word"] in word for word in counts):
        return False, f"{said} {t('bpe.attempt_has_word')}"
    return " ".join(tokens) == givens["tokens"], said


study.challenge(judge)
left, middle, right = st.columns([6, 2, 2])
with left:
    typed = fields.text("words", t("bpe.words"), examples.default("words"), area=True)
with middle:
    merges = fields.whole("merges", t("bpe.merges"), int(examples.default("merges")), MERGES)
with right:
    word = fields.text("word", t("bpe.word"), examples.default("word"))
with inputs.examples_and_settings():
    mark = token_fields.end_mark()

fields.refuse_long(typed, word, limit=MAX_CHARACTERS)
counts = dict(read_word_counts(typed))
if len(longest := max([*counts, *word.split()], key=len)) > MAX_LETTERS:
    raise mc.InputError("word_too_long", word=excerpt(longest), length=len(longest), limit=MAX_LETTERS)
bpe = mc.train_bpe(counts, merges, mark)
show.walkthrough([], lambda: bpe_scene(bpe, word), bpe_answer(bpe, word))
show.notices(bpe.notices)
show.python(
    f"bpe = {show.call('train_bpe', counts, merges=merges, end_of_word=mark)}\n"
    "print(bpe.merges, bpe.counts, len(bpe.vocabulary))" + (f"\nprint(bpe.encode({word!r}))" if word.strip() else "")
)
