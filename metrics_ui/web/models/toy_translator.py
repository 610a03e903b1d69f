"""The toy translator: the one that ships with the app, or the one that this visitor has retrained."""

import json
from dataclasses import dataclass, field
from functools import cache

import streamlit as st

from metrics_core.recurrent.translation import Seq2seq
from metrics_core.recurrent.translation_training import train_translator
from metrics_core.recurrent.translator import held_out_bleu
from metrics_core.support.progress import Progress
from metrics_core.support.rules import Whole
from metrics_ui import shipped
from metrics_ui.i18n import t
from metrics_ui.paths import asset
from metrics_ui.web.shell import jobs
from metrics_ui.web.widgets import fields

USUAL_SOURCE = "어제 학생이 공원에서 고양이를 보았다"


@dataclass(frozen=True)
class Trained:
    network: Seq2seq
    bleu_by_width: list[float]
    training: dict[str, str] = field(default_factory=dict)
    """What a link needs to reopen this network."""

    def code(self, source: str) -> str:
        """Python that makes `model` this network's translator of the source."""
        imports = "from metrics_core.recurrent.translator import Translator\nfrom metrics_ui import shipped"
        network = "shipped.translator()"
        if self.training:
            imports = f"from metrics_core.recurrent.translation_training import train_translator\n{imports}"
            network = "train_translator(shipped.pairs('training'), seed={seed}, epochs={epochs})".format(
                **self.training
            )
        return f"{imports}\n\nnetwork = {network}\nmodel = Translator(network, {source!r})"


@cache
def _as_shipped() -> Trained:
    return Trained(shipped.translator(), json.loads(asset("translator/held-out-bleu.json")))


def chosen(seed_key: str = "seed") -> Trained:
    """Training is seeded, so a link that holds the seed and the epochs reopens the same network."""
    if not fields.flag("retrained", t("translation.retrain"), False):
        return _as_shipped()
    with st.container(horizontal=True):
        seed = fields.whole(seed_key, t("settings.seed"), 1, Whole(0, 999_999), width=150)
        epochs = fields.whole("epochs", t("translation.epochs"), 2, Whole(1, 40), width=150)

    def train(progress: Progress) -> Trained:
        network = train_translator(shipped.pairs("training"), seed, epochs, lambda share: progress(0.8 * share))
        widths = range(1, len(_as_shipped().bleu_by_width) + 1)
        scores = held_out_bleu(network, shipped.pairs("held-out"), widths)
        return Trained(network, scores, {"retrained": "true", "seed": str(seed), "epochs": str(epochs)})

    return jobs.remembered("translator", (seed, epochs), t("language-model.training"), train)
