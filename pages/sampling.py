from collections.abc import Mapping

import numpy as np
import streamlit as st

import metrics_core as mc
from metrics_core.language_models.typed_distribution import read_logits
from metrics_core.support.numerals import read_float
from metrics_core.support.rules import Whole
from metrics_ui.i18n import t
from metrics_ui.scenes.sampling import sampling_scene
from metrics_ui.web.models import model_choice
from metrics_ui.web.sections import sampling_inputs
from metrics_ui.web.shell import page, view
from metrics_ui.web.widgets import examples, fields, inputs, show, study, token_fields

SEED = Whole(0, 999_999)


def judge(attempt: str, givens: Mapping[str, str]) -> tuple[bool, str]:
    logits = list(read_logits(givens["logits"]).values())
    result = mc.sampling_distribution(logits, read_float(attempt), top_p=float(givens["p"]))
    count = int(np.count_nonzero(result.probabilities))
    return count == 2, t("sampling.attempt", p=float(result.after_temperature.max()), count=count)


study.challenge(judge)
left, middle, *right = st.columns([9, 5, 4, 4, 4])
with middle:
    option = model_choice.model_field("model", list(sampling_inputs.TYPED))
settings = {}
for box, name in zip(right, token_fields.STOPS, strict=True):
    with box:
        settings[name] = token_fields.slider(name, examples.default(name))
with inputs.examples_and_settings():
    seed = fields.whole("seed", t("sampling.seed"), 1, SEED)
with page.current().controls or st.container():
    again = {"seed": str((seed + 1) % (SEED.high + 1))}
    st.button(
        t("sampling.again"), icon=":material/casino:", type="tertiary", on_click=view.current().enter, kwargs=again
    )
with left:
    source = sampling_inputs.source(option)

if source:
    result = mc.sampling_distribution(source.logits, **settings)
    show.player(sampling_scene(result, source.name_of, option == "logits", seed))
    show.notices(source.notices)
    show.python(
        f"{source.code}\nresult = {show.call('sampling_distribution', show.Name('logits'), **settings)}\n"
        "print(sorted(result.probabilities.round(3).tolist(), reverse=True)[:7])\n"
        f"u, drawn = result.draws(1000, seed={seed})\n"
        "print(result.probabilities.max(), (drawn == result.logits.argmax()).sum())"
    )
