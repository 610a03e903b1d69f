"""A table of word vectors, and the questions that can be asked of it."""

import difflib
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from metrics_core.embeddings.analogies import analogy, neighbours
from metrics_core.embeddings.embeddings import cosine, unit
from metrics_core.support.arrays import Floats, Ints
from metrics_core.support.caching import cached_property
from metrics_core.support.messages import InputError, excerpt
from metrics_core.support.rules import Whole

Ranking = list[tuple[str, float]]
"""Words with their cosines, the nearest first."""


@dataclass(frozen=True, eq=False, repr=False)
class WordVectors:
    vocabulary: Sequence[str]
    vectors: Floats
    """A row for each word."""
    by_script: bool = False
    """For a table of many languages: neighbours come only from the word's own script."""

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {word: row for row, word in reversed(list(enumerate(self.vocabulary)))}

    @cached_property
    def _scripts(self) -> np.ndarray:
        return np.array(list(map(script_of, self.vocabulary)))

    def find(self, word: str) -> int | None:
        composed = unicodedata.normalize("NFC", word.strip())
        return next((self._rows[form] for form in (word, composed, composed.casefold()) if form in self._rows), None)

    def row_of(self, word: str) -> int:
        if not isinstance(word, str):
            raise InputError("not_text", name="word", type=type(word).__name__)
        if (row := self.find(word)) is None:
            alike = (
                difflib.get_close_matches(word[:40].casefold(), self.vocabulary[:100_000], 5, 0.5)
                or self.vocabulary[:8]
            )
            raise InputError("unknown_word", word=excerpt(word), suggestions=", ".join(alike))
        return row

    def __getitem__(self, word: str) -> Floats:
        return self.vectors[self.row_of(word)]

    def unit(self, word: str) -> Floats:
        return unit(self[word])

    def similarity(self, a: str, b: str) -> float:
        return _within_one(cosine(self[a], self[b]))

    def nearest(self, word: str, count: int = 10) -> Ranking:
        return self._ranking(*neighbours(self[word], self.vectors), count, like=word, excluded=[word])

    def analogy(self, start: str, minus: str, plus: str, count: int = 10, exclude: bool = True) -> Ranking:
        """The words nearest to start − minus + plus."""
        rows, cosines = analogy(self[start], self[minus], self[plus], self.vectors)
        return self._ranking(rows, cosines, count, like=start, excluded=[start, minus, plus] if exclude else [])

    def _ranking(self, rows: Ints, cosines: Floats, count: int, like: str, excluded: Sequence[str]) -> Ranking:
        allowed = ~np.isin(rows, [self.row_of(word) for word in excluded])
        if self.by_script:
            allowed &= self._scripts[rows] == self._scripts[self.row_of(like)]
        places = np.flatnonzero(allowed)[: Whole(1, 10**7).check("count", count)]
        return [(self.vocabulary[rows[place]], _within_one(cosines[place])) for place in places]

    def to_text(self) -> str:
        """In word2vec's text format, which gensim's KeyedVectors.load_word2vec_format reads."""
        rows = zip(self.vocabulary, self.vectors.tolist(), strict=True)
        lines = (" ".join([word, *(f"{value:.9g}" for value in row)]) + "\n" for word, row in rows)
        return "{} {}\n".format(*self.vectors.shape) + "".join(lines)

    def save(self, path: str | Path) -> None:
        Path(path).write_text(self.to_text(), encoding="utf-8", newline="\n")

    def __repr__(self) -> str:
        return "<{} words × {} dimensions>".format(*self.vectors.shape)


def one_hot(words: Sequence[str]) -> WordVectors:
    vocabulary = list(dict.fromkeys(words))
    return WordVectors(vocabulary, np.eye(len(vocabulary)))


def flattened(points: Floats, *others: Floats) -> list[Floats]:
    """All of them on the plane along which the first vary most (their first two principal components)."""
    centre = points.mean(axis=0)
    axes = np.zeros((2, points.shape[1]))
    found = np.linalg.svd(points - centre, full_matrices=False)[2][:2]
    axes[: len(found)] = found
    return [(group - centre) @ axes.T for group in (points, *others)]


def flattened_along(direction: Floats, spread: Floats, points: Floats) -> Floats:
    """The points on a plane where `direction` points right, and up is the way in which `spread` varies most besides."""
    right = unit(direction)
    besides = spread - np.outer(spread @ right, right)
    _, sizes, ways = np.linalg.svd(besides - besides.mean(axis=0), full_matrices=False)
    up = ways[0] * (sizes[0] > 1e-6)
    return points @ np.array([right, up if besides[0] @ up >= besides.mean(axis=0) @ up else -up]).T


def script_of(word: str) -> str:
    return unicodedata.name(word[0], "?").split()[0]


def _within_one(cosine: Floats) -> float:
    """Rounding can take a cosine just past 1."""
    return float(np.clip(cosine, -1, 1))
