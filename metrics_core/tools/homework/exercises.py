"""Seeded exercises in which each of the topic's typical mistakes changes the answer, and each in its own way."""

import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from metrics_core.scoring.catalogue import presets_defining
from metrics_core.support.messages import InputError
from metrics_core.support.rules import OneOf
from metrics_core.tools.homework.diagnosis import Outcomes
from metrics_core.tools.homework.model_recipes import CorpusRecipe, CosineRecipe, TreeRecipe, WindowRecipe
from metrics_core.tools.homework.phrasebook import Phrasebook, stuttered
from metrics_core.tools.homework.questions import Question

DIFFICULTIES = ("easy", "medium", "hard")
MOST_ATTEMPTS = 2_000
DISTINCT_BY = 0.002
"""Two answers differ if they do by this share of the larger, which three digits can show."""

Lengths = Callable[[int, list[int]], bool]
"""A quick test of the candidate's length and the references' lengths, before anything is counted."""


def _short(c: int, lengths: list[int]) -> bool:
    return 0 < min(lengths) - c <= 3


def _short_of_closest(c: int, lengths: list[int]) -> bool:
    return min(lengths) < c < min(lengths, key=lambda r: (abs(r - c), r))


def _tied(c: int, lengths: list[int]) -> bool:
    nearest = min(abs(r - c) for r in lengths)
    return nearest > 0 and c - nearest in lengths and c + nearest in lengths


def _unequal(c: int, lengths: list[int]) -> bool:
    return c != lengths[0]


@dataclass(frozen=True)
class PairRecipe:
    topic: str
    mistakes: str
    """Those that must change an answer."""
    references: int = 1
    repeated_words: int = 0
    lengths: Lengths = _unequal
    fullness: float = 0.5
    settings: Mapping[str, Any] = field(default_factory=dict)

    def draft(self, draw: random.Random, book: Phrasebook, preset: str) -> Question:
        while True:
            meaning = book.meaning(draw)
            references = {" ".join(book.wording(draw, meaning, self.fullness)): None for _ in range(self.references)}
            # A candidate that repeats itself must say less, if it is still to come out short.
            fullness = self.fullness / (2 if self.repeated_words and self.lengths is _short else 1)
            phrases = book.wording(draw, meaning, fullness)
            candidate = stuttered(draw, phrases, self.repeated_words, min(self.references, 2))
            lengths = [len(text.split()) for text in references]
            if len(references) == self.references and self.lengths(len(candidate.split()), lengths):
                defined = preset in presets_defining(self.topic if self.topic.startswith("rouge") else "bleu")
                return Question(
                    self.topic, candidate, tuple(references), preset if defined else "textbook", self.settings
                )


@dataclass(frozen=True)
class ChainRecipe:
    fullness: float
    denominators: tuple[int, ...]
    mistakes: str = "added_probabilities no_root perplexity_not_inverted log_base_10"

    def draft(self, draw: random.Random, book: Phrasebook, preset: str) -> Question:
        tokens = " ".join(book.wording(draw, book.meaning(draw), self.fullness)).split()
        factors = [f"{draw.randrange(1, below)}/{below}" for below in draw.choices(self.denominators, k=len(tokens))]
        return Question("chain-rule", " ".join(factors), settings={"tokens": tokens})


_PENALTY = "no_brevity_penalty inverted_brevity_penalty"
_MEAN = "log_base_10 arithmetic_mean no_logarithm no_root"
_SWAP = "swapped_precision_recall"

RECIPES: dict[str, tuple[Any, ...]] = {
    "precision": (
        PairRecipe("precision", "no_clipping", 1, 2, fullness=0.3, settings={"max_order": 1}),
        PairRecipe("precision", "no_clipping summed_references distinct_ngrams_only", 2, 2, settings={"max_order": 1}),
        PairRecipe("precision", "no_clipping summed_references distinct_ngrams_only", 3, 2, settings={"max_order": 2}),
    ),
    "brevity-penalty": (
        PairRecipe("brevity-penalty", _PENALTY, lengths=_short),
        PairRecipe("brevity-penalty", f"{_PENALTY} shortest_reference", 2, lengths=_short_of_closest),
        PairRecipe("brevity-penalty", "longer_on_tie", 3, lengths=_tied),
    ),
    "bleu": (
        PairRecipe("bleu", f"{_PENALTY} {_MEAN}", 1, 0, _short, 0.3, {"max_order": 2}),
        PairRecipe(
            "bleu", f"{_PENALTY} {_MEAN} no_clipping summed_references", 2, 2, _short, 0.6, settings={"max_order": 2}
        ),
        PairRecipe("bleu", f"longer_on_tie {_MEAN} no_clipping summed_references", 2, 2, _tied, 0.6, {"max_order": 3}),
    ),
    "rouge-n": (
        PairRecipe("rouge1", f"{_SWAP} no_clipping arithmetic_mean", 1, 2, fullness=0.3),
        PairRecipe("rouge2", f"{_SWAP} no_clipping arithmetic_mean", 1, 3),
        PairRecipe("rouge2", f"{_SWAP} no_clipping beta_not_squared", 1, 3, fullness=0.7, settings={"beta": 2}),
    ),
    "rouge-l": (
        PairRecipe("rougeL", f"{_SWAP} substring_not_subsequence", fullness=0.3),
        PairRecipe("rougeL", f"{_SWAP} substring_not_subsequence arithmetic_mean"),
        PairRecipe("rougeL", f"{_SWAP} substring_not_subsequence beta_not_squared", fullness=0.8, settings={"beta": 2}),
    ),
    "chain-rule": (ChainRecipe(0, (2, 4, 5)), ChainRecipe(0.2, (3, 4, 5, 10)), ChainRecipe(0.5, (5, 6, 8, 10, 20))),
    "ngram-probability": tuple(
        CorpusRecipe("ngram-probability", "divided_by_word_count divided_by_corpus_size", *size)
        for size in ((4,), (6,), (7, 3))
    ),
    "add-one": tuple(
        CorpusRecipe("add-one", "no_smoothing vocabulary_not_added tokens_as_vocabulary", *size)
        for size in ((3,), (5,), (6, 3))
    ),
    "perplexity": tuple(
        CorpusRecipe("perplexity", "no_root perplexity_not_inverted added_probabilities", size) for size in (3, 4, 6)
    ),
    "beam-search": (
        TreeRecipe((2, 2)),
        TreeRecipe((3, 2)),
        TreeRecipe((3, 2, 2), "greedy_not_beam no_pruning added_probabilities"),
    ),
    "cosine": (CosineRecipe(2, 1), CosineRecipe(3, 1), CosineRecipe(4, -5)),
    "training-pairs": (WindowRecipe(1, 1), WindowRecipe(2, 1), WindowRecipe(3, 2)),
}


def exercise(topic: str, difficulty: str, seed: object, book: Phrasebook, preset: str = "textbook") -> Question:
    recipe = RECIPES[OneOf(RECIPES).check("topic", topic)][
        DIFFICULTIES.index(OneOf(DIFFICULTIES).check("difficulty", difficulty))
    ]
    draw = random.Random(f"{topic}/{difficulty}/{seed}")
    for _ in range(MOST_ATTEMPTS):
        question: Question = recipe.draft(draw, book, preset)
        if _is_telling(question, recipe.mistakes.split()):
            return question
    raise InputError("no_exercise", preset=preset, topic=topic, difficulty=difficulty)


def _is_telling(question: Question, mistakes: list[str]) -> bool:
    truth, steps = question.sheet.truth, question.main_steps
    if not all(truth[step] > 1e-9 for step in steps):
        return False
    outcomes = [Outcomes(question, step, {}) for step in steps]
    rows = [[truth[step] for step in steps]]
    for mistake in mistakes:
        row = [found.under(mistake) for found in outcomes]
        # With β = 1, F is the same whichever way round precision and recall are.
        if any(_alike(row, other) for other in rows) or (mistake != _SWAP and _alike(row[-1:], rows[0][-1:])):
            return False
        first = next(at for at in range(len(steps)) if not _alike([row[at]], [rows[0][at]]))
        miscounts = Outcomes(question, steps[first], dict(zip(steps[:first], row, strict=False))).miscounts
        if any(_alike([row[first]], [value]) for value in miscounts.values()):
            return False
        rows.append(row)
    return True


def _alike(a: list[float], b: list[float]) -> bool:
    return all(abs(x - y) <= DISTINCT_BY * max(abs(x), abs(y)) for x, y in zip(a, b, strict=True))
