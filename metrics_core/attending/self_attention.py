"""Self-attention (Vaswani and others, 2017), in a one-layer language model that is small enough to follow by hand."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from metrics_core.attending.attention import Attention, attend, scaled_dot
from metrics_core.scoring.tokens import tokenize
from metrics_core.support.activations import softmax
from metrics_core.support.arrays import Floats, Ints
from metrics_core.support.messages import InputError, Notice, excerpt, notice
from metrics_core.text.numbering import Tokens

UNKNOWN = "<unk>"


def head(X: Floats, weights: Floats, causal: bool) -> Attention:
    """X has a row for each word. Queries, keys and values all come from it, hence "self"."""
    Wq, Wk, Wv = weights
    Q = X @ Wq  # What each word looks for.
    K = X @ Wk  # What it can be found by.
    V = X @ Wv  # What it hands over.
    return attend(Q, K, V, scaled_dot, causal)


def transformer(model: ToyTransformer, words: Ints, causal: bool = True) -> Pass:
    """A full layer also normalises, and ends in a small network that treats each word alone."""
    n = words.shape[-1]
    X = model.embeddings[words] + model.positions[:n]
    heads = [head(X, W, causal) for W in model.heads]
    outputs = [one.output for one in heads]
    joined = np.concatenate(outputs, axis=-1)
    H = X + joined @ model.Wo
    probabilities = softmax(H @ model.w_out)
    return Pass(X, heads, joined, H, probabilities)


@dataclass(frozen=True, eq=False)
class Pass:
    """Each array has a row for each word."""

    X: Floats
    heads: list[Attention]
    joined: Floats
    H: Floats
    probabilities: Floats
    """Row i is the distribution of the word after word i."""


@dataclass(frozen=True, eq=False)
class ToyTransformer:
    vocabulary: list[str]
    """The last two are the end symbol and the unknown word."""
    embeddings: Floats
    positions: Floats
    heads: Floats
    """For each head, its Wq, Wk and Wv."""
    Wo: Floats
    w_out: Floats

    def read(self, sentence: str, causal: bool = True) -> Reading:
        if not (tokens := tokenize(sentence)):
            raise InputError("no_words")
        if len(tokens) > len(self.positions):
            raise InputError("too_many_tokens", count=len(tokens), limit=len(self.positions))
        words = np.array([self.vocabulary.index(token if token in self.vocabulary else UNKNOWN) for token in tokens])
        unknown = excerpt(" ".join(dict.fromkeys(token for token in tokens if token not in self.vocabulary)), 80)
        told = notice("toy_unknown_words", words=unknown, vocabulary=", ".join(self.vocabulary[:-2]))
        return Reading(self, tokens, words, causal, transformer(self, words, causal), (told,) if unknown else ())


@dataclass(frozen=True, eq=False)
class Reading:
    model: ToyTransformer
    tokens: Tokens
    words: Ints
    causal: bool
    working: Pass
    notices: tuple[Notice, ...]

    def likeliest(self, count: int, after: int = -1) -> list[tuple[str, float]]:
        """The likeliest words to follow one word, by default the last, with their probabilities."""
        chances = self.working.probabilities[after]
        return [(self.model.vocabulary[at], float(chances[at])) for at in np.argsort(-chances, kind="stable")[:count]]
