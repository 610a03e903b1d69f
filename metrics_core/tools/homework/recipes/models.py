"""Drafts of exercises on language models, decoding and word vectors."""

import random
from dataclasses import dataclass
from itertools import pairwise

from metrics_core.text.ngrams import ngrams
from metrics_core.tools.homework.questions import Record
from metrics_core.tools.homework.recipes.phrasebook import Phrasebook


@dataclass(frozen=True)
class ChainRecipe:
    fullness: float
    denominators: tuple[int, ...]
    mistakes: tuple[str, ...] = ("added_probabilities", "no_root", "perplexity_not_inverted", "log_base_10")

    def draft(self, draw: random.Random, book: Phrasebook, preset: str) -> Record:
        tokens = book.sentence(draw, book.meaning(draw), self.fullness).split()
        factors = [f"{draw.randrange(1, below)}/{below}" for below in draw.choices(self.denominators, k=len(tokens))]
        return Record(topic="chain-rule", candidate=" ".join(factors), settings={"tokens": tokens})


def related_sentences(draw: random.Random, book: Phrasebook, count: int) -> tuple[str, ...]:
    """Two meanings mixed, so that words recur in different company."""
    one, other = book.meaning(draw), book.meaning(draw)
    meaning = {part: [*one[part][:2], other[part][0]] for part in one}
    return tuple(book.sentence(draw, meaning, 0.1) for _ in range(count))


@dataclass(frozen=True)
class CorpusRecipe:
    topic: str
    mistakes: tuple[str, ...]
    sentences: int
    order: int = 2

    def draft(self, draw: random.Random, book: Phrasebook, preset: str) -> Record:
        corpus = related_sentences(draw, book, self.sentences)
        sentence = draw.choice(corpus)
        if self.topic == "perplexity":
            return Record(topic=self.topic, candidate=sentence, references=corpus)
        gram = draw.choice(ngrams(sentence.split(), self.order))
        settings = {"vocabulary": "words+end"} if self.topic == "add-one" else {}
        return Record(topic=self.topic, candidate=" ".join(gram), references=corpus, settings=settings)


@dataclass(frozen=True)
class TreeRecipe:
    branches: tuple[int, ...]
    """How many choices there are at each depth."""
    mistakes: tuple[str, ...] = ("greedy_not_beam", "added_probabilities")

    def draft(self, draw: random.Random, book: Phrasebook, preset: str) -> Record:
        parts = [part for part in book.orders[0] if part not in book.optional][-len(self.branches) :]
        rows, prefixes = [], [""]
        for part, count in zip(parts, self.branches, strict=True):
            words = draw.sample(sorted({entry.split("|")[0].split()[-1] for entry in book.parts[part]}), count)
            for prefix in prefixes:
                shares = _twentieths(draw, count, nearly_even=not prefix)
                rows.append(
                    f"{prefix or '<s>'}: "
                    + ", ".join(f"{word} {share / 20:g}" for word, share in zip(words, shares, strict=True))
                )
            prefixes = [f"{prefix} {word}".strip() for prefix in prefixes for word in words]
        return Record(topic="beam-search", candidate="2", references=tuple(rows))


def _twentieths(draw: random.Random, count: int, nearly_even: bool) -> list[int]:
    """Different shares of 20. After a nearly even first choice, greedy search is likelier to go wrong."""
    while True:
        shares = [b - a for a, b in pairwise([0, *sorted(draw.sample(range(1, 20), count - 1)), 20])]
        if len(set(shares)) == count and (not nearly_even or max(shares) - min(shares) <= 4):
            return shares


@dataclass(frozen=True)
class CosineRecipe:
    size: int
    lowest: int
    mistakes: tuple[str, ...] = ("length_not_rooted", "not_normalised", "lengths_added")

    def draft(self, draw: random.Random, book: Phrasebook, preset: str) -> Record:
        entries = [str(number) for number in range(self.lowest, 10) if number]
        a, b = (" ".join(draw.choices(entries, k=self.size)) for _ in range(2))
        return Record(topic="cosine", candidate=a, references=(b,))


@dataclass(frozen=True)
class WindowRecipe:
    window: int
    sentences: int
    mistakes: tuple[str, ...] = ("one_side_only", "edges_ignored", "edges_skipped")

    def draft(self, draw: random.Random, book: Phrasebook, preset: str) -> Record:
        corpus = (book.sentence(draw, book.meaning(draw), 0.3) for _ in range(self.sentences))
        return Record(topic="training-pairs", candidate=str(self.window), references=tuple(corpus))
