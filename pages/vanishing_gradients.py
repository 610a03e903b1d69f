import math

import streamlit as st

from metrics_core.recurrent import experiments
from metrics_core.support.progress import Progress, part_of
from metrics_core.support.rules import Between, Whole
from metrics_ui import formulas
from metrics_ui.i18n import t
from metrics_ui.scenes.recurrent import flow_scene
from metrics_ui.web.charts import score_charts
from metrics_ui.web.shell import jobs
from metrics_ui.web.widgets import fields, inputs, show

KINDS = {"RNN": "rnn", "LSTM": "lstm"}

with st.container(horizontal=True):
    length = fields.whole("length", t("rnn.length"), 50, experiments.LENGTH)
    scale = fields.real("scale", t("rnn.scale"), 0.7, experiments.SCALE, 0.1)
    bias = fields.real("forget_bias", t("rnn.forget_bias"), 1, experiments.FORGET_BIAS, 0.5)
    clip = fields.real("clip", t("rnn.clip"), 5, Between(0.1, 1000), 1)
with inputs.examples_and_settings():
    seed = fields.whole("seed", t("settings.seed"), 1, Whole(0, 999_999))

logs = {name: experiments.gradient_flow(kind, length, scale, bias, seed) for name, kind in KINDS.items()}
show.player(flow_scene(logs, clip))
show.formula(*formulas.GRADIENT_FLOW)
limit = math.log10(clip)
clipped = {
    t("rnn.clipped", name=name): [min(log, limit) for log in own] for name, own in logs.items() if max(own) > limit
}
score_charts.lines(t("rnn.flow_chart"), logs | clipped, (t("rnn.steps_back"), t("rnn.log_norm")))

st.header(t("rnn.memory"), anchor=False)
st.markdown(t("rnn.memory_task"))
with st.container(horizontal=True, vertical_alignment="bottom"):
    distance = fields.whole("distance", t("rnn.noise_tokens"), 100, experiments.DISTANCE, width=220)
    live = fields.flag("train", t("rnn.train"), False)


def train(progress: Progress) -> dict[str, list[float]]:
    return {
        name: experiments.remember_first(kind, distance, seed, part_of(progress, at, 2))
        for at, (name, kind) in enumerate(KINDS.items())
    }


if live:
    accuracy = jobs.remembered("memory", (distance, seed), t("language-model.training"), train)
    show.figures([(name, f"{own[-1]:.0%}") for name, own in accuracy.items()])
    axes = (t("rnn.training_steps"), t("transfer-learning.accuracy"))
    score_charts.lines(t("rnn.memory_chart"), accuracy, axes, stride=experiments.STEPS_A_REPORT)
show.python(
    "from metrics_core.recurrent.experiments import gradient_flow\n\n"
    f"print(gradient_flow('rnn', length={length}, scale={scale}, forget_bias={bias}, seed={seed}))"
)
