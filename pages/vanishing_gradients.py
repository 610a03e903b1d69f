from collections.abc import Mapping

import streamlit as st

from metrics_core.recurrent import experiments
from metrics_core.support.numerals import read_number
from metrics_core.support.progress import Progress, part_of
from metrics_core.support.rules import Between, Whole
from metrics_ui.i18n import t
from metrics_ui.scenes.vanishing_gradients import flow_scene
from metrics_ui.web.charts import score_charts
from metrics_ui.web.shell import jobs, versions, view
from metrics_ui.web.widgets import examples, fields, inputs, show, study

KINDS = {"RNN": "rnn", "LSTM": "lstm"}


def judge(attempt: str, givens: Mapping[str, str]) -> tuple[bool, str]:
    bias = experiments.FORGET_BIAS.check("forget_bias", read_number(attempt).rounded.value)
    gradients = experiments.one_unit_gradients("lstm", [0] * 101, 0, bias)
    return 0.4 <= gradients[-1] <= 0.6, t("vanishing-gradients.attempt", f=gradients[1], left=gradients[-1])


study.challenge(judge)
# A fresh page opens on the first example. A link has the defaults below, even one of version 1 that sets nothing.
is_set = any(map(view.current().peek, ("length", "scale", "forget_bias", "clip", "seed", "distance", "train")))
if not is_set and not versions.is_v1("lang", "step"):
    view.current().enter(**examples.examples()[0].values)

with st.container(horizontal=True):
    length = fields.whole("length", t("vanishing-gradients.length"), 50, experiments.LENGTH)
    scale = fields.real("scale", t("vanishing-gradients.scale"), 0.7, experiments.SCALE, 0.1)
    bias = fields.real("forget_bias", t("vanishing-gradients.forget_bias"), 1, experiments.FORGET_BIAS, 0.5)
    clip = fields.real("clip", t("vanishing-gradients.clip"), 5, Between(0.1, 1000), 1)
with inputs.examples_and_settings():
    seed = fields.whole("seed", t("settings.seed"), 1, Whole(0, 999_999))

logs = {name: experiments.gradient_flow(kind, length, scale, bias, seed) for name, kind in KINDS.items()}
show.player(flow_scene(logs, scale, bias, clip))


def train(progress: Progress) -> dict[str, list[float]]:
    return {
        name: experiments.remember_first(kind, distance, seed, part_of(progress, at, 2))
        for at, (name, kind) in enumerate(KINDS.items())
    }


with study.explanation():
    st.header(t("vanishing-gradients.memory"), anchor=False)
    st.markdown(t("vanishing-gradients.memory_task"))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        distance = fields.whole("distance", t("vanishing-gradients.noise_tokens"), 100, experiments.DISTANCE, width=180)
        live = fields.flag("train", t("vanishing-gradients.train"), False)
    if live:
        accuracy = jobs.remembered("memory", (distance, seed), t("language-model.training"), train)
        show.figures([(name, f"{own[-1]:.0%}") for name, own in accuracy.items()])
        axes = (t("vanishing-gradients.training_steps"), t("vanishing-gradients.accuracy"))
        score_charts.lines(t("vanishing-gradients.memory_chart"), accuracy, axes, stride=experiments.STEPS_A_REPORT)
code = f"""from metrics_core.recurrent.experiments import gradient_flow{", remember_first" if live else ""}

for kind in ('rnn', 'lstm'):
    log_norms = gradient_flow(kind, length={length}, scale={scale}, forget_bias={bias}, seed={seed})
    print(kind, 10 ** log_norms[-1])"""
if live:
    code += f"\n    print(kind, f'{{remember_first(kind, distance={distance}, seed={seed})[-1]:.0%}}')"
show.python(code)
