"""The steps of a cosine and of counting word2vec's training examples."""

import math
from dataclasses import dataclass

import numpy as np

from metrics_core.embeddings.word2vec_corpus import NONE, Corpus, contexts_of
from metrics_core.embeddings.vectors import WordVectors
from metrics_core.support.messages import InputError
from metrics_core.support.numerals import read_number, split_numbers, whole_if_digits
from metrics_core.support.rules import Between, Whole
from metrics_core.tools.homework.sheet import Sheet, Step, Value, fixed


def two_vectors(first: str, rest: tuple[str, ...]) -> WordVectors:
    rows = [
        [Between(-1e6, 1e6).check("vector", read_number(n).value) for n in split_numbers(text)]
        for text in (first, " ".join(rest))
    ]
    if len(rows[0]) != len(rows[1]) or not all(map(any, rows)):
        raise InputError("unequal_vectors", first=len(rows[0]), second=len(rows[1]))
    return WordVectors(["a", "b"], np.array(rows))


def cosine_sheet(pair: WordVectors) -> Sheet:
    a, b = pair.vectors.tolist()

    def length(vector: list[float]) -> Step:
        slips = {"length_not_rooted": fixed(sum(x * x for x in vector)), "length_summed": fixed(sum(map(abs, vector)))}
        return Step(fixed(math.hypot(*vector)), slips)

    def cosine(value: Value) -> float:
        return value("dot") / (value("length_a") * value("length_b"))

    slips = {
        "not_normalised": lambda value: value("dot"),
        "lengths_added": lambda v: v("dot") / (v("length_a") + v("length_b")),
    }
    dot = Step(fixed(float(pair.vectors[0] @ pair.vectors[1])))
    return Sheet({"dot": dot, "length_a": length(a), "length_b": length(b), "cosine": Step(cosine, slips)})


@dataclass(frozen=True)
class Windowed:
    corpus: Corpus
    window: int

    @classmethod
    def of(cls, window: str, sentences: tuple[str, ...]) -> "Windowed":
        return cls(
            Corpus.of(list(sentences)),
            Whole(1, 20).check("window", whole_if_digits(window)),
        )


def pairs_sheet(asked: Windowed) -> Sheet:
    ids, window = asked.corpus.ids, asked.window
    present = contexts_of(ids, asked.corpus.sentence_of, np.arange(len(ids)), window, window) != NONE
    inner = int(present.all(axis=1).sum())
    slips = {"one_side_only": fixed(int(present[:, window:].sum())), "edges_ignored": fixed(2 * window * len(ids))}
    return Sheet(
        {
            "cbow_examples": Step(fixed(int(present.any(axis=1).sum())), {"edges_skipped": fixed(inner)}, "count"),
            "pairs": Step(fixed(int(present.sum())), slips | {"edges_skipped": fixed(2 * window * inner)}, "count"),
        }
    )
