from collections.abc import Mapping

import numpy as np
import streamlit as st

import metrics_core as mc
from metrics_core.recurrent.experiments import read_sentence
from metrics_core.recurrent.rnn import CELLS
from metrics_core.recurrent.typed_weights import MOST_UNITS, read_exercise
from metrics_core.support.numerals import split_numbers
from metrics_core.support.rules import Whole
from metrics_ui.formats import subscript
from metrics_ui.i18n import t
from metrics_ui.scenes.rnn import rnn_scene
from metrics_ui.scenes.rnn_cells import Notation
from metrics_ui.web.charts import score_charts
from metrics_ui.web.widgets import examples, fields, inputs, show, study

MAX_TOKENS, MAX_CHARACTERS = 40, 10_000


def judge(attempt: str, givens: Mapping[str, str]) -> tuple[bool, str]:
    if len(weights := split_numbers(attempt)) != 2:
        return False, t("rnn.attempt_two")
    h = read_exercise("x = 1{} Wx = {} Wh = {}".format("; 0" * 9, *weights))["rnn"].states[-1].h.item()
    return h > 0.9, t("rnn.attempt", h=h)


study.challenge(judge)
left, right = st.columns([5, 2])
with right:
    options = ["random", "rows", "columns"]
    source = fields.choice("weights", t("rnn.weights"), options, "random", lambda option: t(f"rnn.weights_{option}"))
with left:
    if source == "random":
        typed = inputs.sentence()
    else:
        usual = next(found.values["exercise"] for found in examples.examples() if "exercise" in found.values)
        typed = fields.text("exercise", t("rnn.exercise"), usual, area=True, help=t("rnn.exercise_help"))
with inputs.examples_and_settings():
    unit = fields.whole("unit", t("rnn.followed"), 1, Whole(1, MOST_UNITS))
    if source == "random":
        size = fields.whole("size", t("rnn.size"), 3, Whole(1, 6))
        seed = fields.whole("seed", t("settings.seed"), 1, Whole(0, 999_999))

if source == "random":
    fields.refuse_long(typed)
    if not (tokens := mc.tokenize(typed)):
        raise mc.InputError("no_words")
    if len(tokens) > MAX_TOKENS:
        raise mc.InputError("too_many_tokens", count=len(tokens), limit=MAX_TOKENS)
    readings = {kind: read_sentence(kind, tokens, size, seed) for kind in CELLS}
    code = f"""from metrics_core.recurrent.experiments import read_sentence

tokens = mc.tokenize({typed!r})
for kind in {tuple(CELLS)}:
    reading = read_sentence(kind, tokens, size={size}, seed={seed})"""
else:
    fields.refuse_long(typed, limit=MAX_CHARACTERS)
    readings = read_exercise(typed, columns=source == "columns")
    tokens = tuple(subscript("x", at + 1) for at in range(len(next(iter(readings.values())).xs)))
    code = f"""from metrics_core.recurrent.typed_weights import read_exercise

exercise = {typed!r}
for kind, reading in read_exercise(exercise, columns={source == "columns"}).items():"""

followed = min(unit, *(reading.layer.size for reading in readings.values())) - 1
show.player(rnn_scene(tokens, readings, Notation(followed, 3 if source == "random" else 4, source == "columns")))
with study.explanation():
    if "lstm" in readings:
        by_unit = np.transpose([state.c[0] for state in readings["lstm"].states[1:]]).tolist()
        score_charts.lines(t("rnn.cell_chart"), {f"c[{at}]": own for at, own in enumerate(by_unit, 1)}, ("t", "c"))
show.python(f"{code}\n    print(kind, reading.states[-1].h[0].tolist())")
