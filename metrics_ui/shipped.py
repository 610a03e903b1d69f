"""The corpora that come with the app, and the networks that scripts/ has trained on them so that no example waits."""

import json
from functools import cache
from pathlib import Path

import numpy as np

from metrics_core.attending.self_attention import ToyTransformer
from metrics_core.embeddings.word2vec_settings import Settings
from metrics_core.embeddings.word2vec_training import Snapshot, Word2vec
from metrics_core.recurrent.translation import Seq2seq
from metrics_ui.paths import ASSETS, asset

WORD2VEC_TRAININGS = {
    "royals": [Settings(architecture=name, negatives=count) for name in ("cbow", "skip-gram") for count in (0, 5)],
    "reviews": [Settings()],
}
"""By corpus, the settings that the lessons' examples use."""


def lines(corpus: str, lang: str) -> list[str]:
    return asset(f"corpora/{corpus}.{lang}.txt").splitlines()


def pairs(part: str, corpus: str = "translation") -> list[tuple[str, str]]:
    """Korean and English, for `training` or `held-out`."""
    rows = (line.split("\t") for line in asset(f"corpora/{corpus}.{part}.tsv").splitlines())
    return [(korean, english) for korean, english in rows]


@cache
def glosses(corpus: str = "translation") -> dict[str, tuple[str, str]]:
    """For each word that the translator reads, its English and its role."""
    rows = (line.split("\t") for line in asset(f"corpora/{corpus}.glosses.tsv").splitlines())
    return {korean: (english, role) for korean, english, role in rows}


@cache
def translator() -> Seq2seq:
    return Seq2seq.load(ASSETS / "translator" / "weights.npz")


@cache
def compared_translators() -> dict[str, Seq2seq]:
    """Of the corpus `errands`, without attention and with it."""
    return {name: Seq2seq.load(ASSETS / "attention" / f"{name}.npz") for name in ("plain", "attentive")}


@cache
def toy_transformer(lang: str) -> ToyTransformer:
    stored = json.loads(asset(f"attention/transformer.{lang}.json"))
    return ToyTransformer(stored.pop("vocabulary"), **{name: np.array(rows) for name, rows in stored.items()})


def word2vec_file(corpus: str, lang: str, settings: Settings) -> Path:
    return ASSETS / "vectors" / f"{corpus}.{lang}.{settings.architecture}.{settings.negatives}.npz"


@cache
def word2vec(corpus: str, lang: str, settings: Settings) -> Word2vec:
    with np.load(word2vec_file(corpus, lang, settings)) as stored:
        snapshots = list(map(Snapshot, stored["epochs"].tolist(), stored["w"], stored["w_out"]))
        vocabulary, losses = stored["vocabulary"].tolist(), stored["losses"].tolist()
    return Word2vec(vocabulary, snapshots[-1].w, losses=losses, snapshots=snapshots, notices=())
