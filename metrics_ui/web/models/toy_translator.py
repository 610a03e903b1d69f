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
from metrics_ui.i18n import t
from metrics_ui.paths import ASSETS, asset
from metrics_ui.web.shell import jobs
from metrics_ui.web.widgets import fields

USUAL_SOURCE = "어제 학생이 공원에서 고양이를 보았다"
TRAINING = {"seed": Whole(0, 999_999), "epochs": Whole(1, 40)}


@dataclass(frozen=True)
class Trained:
    network: Seq2seq
    bleu_by_width: list[float]
    training: dict[str, str] = field(default_factory=dict)
    """What a link needs to reopen this network."""


def pairs(part: str) -> list[tuple[str, str]]:
    return [
        (line.split("\t")[0], line.split("\t")[1]) for line in asset(f"corpora/translation.{part}.tsv").splitlines()
    ]


@cache
def shipped() -> Trained:
    return Trained(
        Seq2seq.load(ASSETS / "translator" / "weights.npz"), json.loads(asset("translator/held-out-bleu.json"))
    )


def chosen() -> Trained:
    """Training is seeded, so a link that holds the seed and the epochs reopens the same network."""
    if not fields.flag("retrained", t("translation.retrain"), False):
        return shipped()
    seed, epochs = training_values()

    def train(progress: Progress) -> Trained:
        network = train_translator(pairs("training"), seed, epochs, lambda share: progress(0.8 * share))
        scores = held_out_bleu(network, pairs("held-out"), range(1, len(shipped().bleu_by_width) + 1))
        return Trained(network, scores, {"retrained": "true", "seed": str(seed), "epochs": str(epochs)})

    return jobs.remembered("translator", (seed, epochs), t("language-model.training"), train)


def training_values() -> tuple[int, int]:
    with st.container(horizontal=True):
        seed = fields.whole("seed", t("settings.seed"), 1, TRAINING["seed"], width=150)
        return seed, fields.whole("epochs", t("word2vec.epoch_axis"), 2, TRAINING["epochs"], width=150)
