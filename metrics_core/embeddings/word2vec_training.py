"""Training word2vec, and watching one of its updates."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from metrics_core.embeddings.descent import descend
from metrics_core.embeddings.examples import NONE, Corpus, contexts_of, examples_from
from metrics_core.embeddings.vectors import WordVectors
from metrics_core.language_models.next_token import sentence_list
from metrics_core.support.arrays import Floats, Ints
from metrics_core.support.compiled import compiling
from metrics_core.support.messages import InputError, Notice, excerpt, notice
from metrics_core.support.progress import Progress
from metrics_core.support.rules import Between, Flag, OneOf, Rule, Whole

CENTRES_AT_ONCE = 4_000
MOST_SNAPSHOTS, SMALL_TABLE = 12, 200_000
DIVERGED = 1e3


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The defaults suit a corpus of a few sentences: no word is dropped, and small corpora get more epochs."""

    architecture: str = "skip-gram"
    dimensions: int = 16
    window: int = 2
    negatives: int = 5
    """0 is the full softmax."""
    epochs: int | None = None
    min_count: int = 1
    seed: int = 1
    learning_rate: float = 0.05
    """It falls in a straight line to nearly 0."""
    subsample: float = 0.0
    shrink_window: bool = False

    def __post_init__(self) -> None:
        for name, rule in RULES.items():
            if name != "epochs" or self.epochs is not None:
                rule.check(name, getattr(self, name))

    def epochs_for(self, words: int) -> int:
        return self.epochs or min(max(100_000 // words, 5), 300)


RULES: dict[str, Rule] = {
    "architecture": OneOf(("skip-gram", "cbow")),
    "dimensions": Whole(1, 1000),
    "window": Whole(1, 20),
    "negatives": Whole(0, 50),
    "epochs": Whole(1, 100_000),
    "min_count": Whole(1, 10**6),
    "seed": Whole(0, 2**63),
    "learning_rate": Between(1e-6, 1000),
    "subsample": Between(0, 1),
    "shrink_window": Flag(),
}


@dataclass(frozen=True, eq=False)
class Update:
    """The working of one example. `rows` are the output words that `scores` and `errors` belong to."""

    inputs: list[int]
    target: int
    rows: list[int]
    hidden: Floats
    scores: Floats
    errors: Floats
    gradient: Floats
    loss: float
    rate: float
    before: tuple[Floats, Floats]
    after: tuple[Floats, Floats]


@dataclass(frozen=True, eq=False)
class Snapshot:
    epoch: int
    w: Floats
    w_out: Floats

    def table(self, which: str) -> Floats:
        return {"input": self.w, "output": self.w_out, "mean": (self.w + self.w_out) / 2}[which]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Word2vec(WordVectors):
    """`vectors` is W, the input table."""

    losses: list[float]
    """The mean for an example, by epoch."""
    snapshots: list[Snapshot]
    notices: tuple[Notice, ...]

    def using(self, table: str) -> WordVectors:
        """With `input` (W), `output` (W′) or their `mean` as the vectors."""
        return WordVectors(
            self.vocabulary, self.snapshots[-1].table(OneOf(("input", "output", "mean")).check("table", table))
        )


class Trainer:
    def __init__(self, corpus: Corpus, settings: Settings) -> None:
        self.corpus, self.settings = corpus, settings
        self.epochs = settings.epochs_for(len(corpus.ids))
        self._draw, shape = np.random.default_rng(settings.seed), (len(corpus.vocabulary), settings.dimensions)
        spread = min(0.5, 2 / settings.dimensions)
        self.w, self.w_out = (self._draw.uniform(-spread, spread, shape).astype(np.float32) for _ in range(2))
        # Each word fills its share of a long table, so that drawing a noise word is one look-up.
        slots = 1 << max(16 * len(corpus.vocabulary), 4095).bit_length()
        self._noise = np.searchsorted(np.cumsum(corpus.noise), (np.arange(slots) + 0.5) / slots).astype(np.int32)
        scored = settings.negatives + 1 if settings.negatives else shape[0]
        self._working = [np.zeros(size, np.float32) for size in (shape[1], scored, scored, shape[1])]

    def batches(self, epoch: int) -> Iterator[tuple[Ints, Ints, float]]:
        """Inputs, outputs and the learning rate."""
        settings, ids, sentence_of = self.settings, self.corpus.ids, self.corpus.sentence_of
        if settings.subsample:
            rarity = settings.subsample * len(ids) / self.corpus.counts
            kept = self._draw.random(len(ids)) < (np.sqrt(rarity) + rarity)[ids]
            ids, sentence_of = ids[kept], sentence_of[kept]
        for start in range(0, len(ids), CENTRES_AT_ONCE):
            centres = np.arange(start, min(start + CENTRES_AT_ONCE, len(ids)))
            reach = (
                self._draw.integers(settings.window, size=len(centres)) + 1
                if settings.shrink_window
                else settings.window
            )
            contexts = contexts_of(ids, sentence_of, centres, settings.window, reach)
            inputs, targets = examples_from(ids[centres], contexts, settings.architecture)
            outputs = self._noise_words(len(targets), settings.negatives + 1)
            outputs[:, 0] = targets
            done = (epoch + start / len(ids)) / self.epochs
            yield np.ascontiguousarray(inputs), outputs, settings.learning_rate * max(1 - done, 0.002)

    def _noise_words(self, rows: int, columns: int) -> Ints:
        """The table's length is a power of two, so raw random bits choose a slot."""
        bits = self._draw.bit_generator.random_raw((rows * columns + 1) // 2).view(np.uint32)[: rows * columns]
        return self._noise.take(bits & (len(self._noise) - 1)).reshape(rows, columns)

    def learn(self, inputs: Ints, outputs: Ints, rate: float) -> float:
        with compiling():  # Always, since the interpreter would round differently and one seed must give one result.
            return descend(
                0, self.w, self.w_out, inputs, outputs, not self.settings.negatives, float(rate), *self._working
            )

    def refuse_divergence(self) -> None:
        if not (np.abs(self.w).max() < DIVERGED and np.abs(self.w_out).max() < DIVERGED):
            raise InputError("diverged", rate=float(self.settings.learning_rate))

    def watched(self, inputs: Ints, outputs: Ints, rate: float) -> Update:
        """Learns from one example, keeping its working."""
        before = self.w.copy(), self.w_out.copy()
        loss = self.learn(inputs[None], outputs[None], rate)
        self.refuse_divergence()
        hidden, scores, errors, gradient = (array.copy() for array in self._working)
        rows = outputs.tolist() if self.settings.negatives else list(range(len(self.w)))
        words = inputs[inputs != NONE].tolist()
        return Update(
            words,
            int(outputs[0]),
            rows,
            hidden,
            scores,
            errors,
            gradient,
            loss,
            rate,
            before,
            (self.w.copy(), self.w_out.copy()),
        )

    def train(self, progress: Progress | None = None) -> Word2vec:
        losses, snapshots = [], [Snapshot(0, self.w.copy(), self.w_out.copy())]
        kept = np.geomspace(self.epochs, 1, MOST_SNAPSHOTS if self.w.size <= SMALL_TABLE else 1).round()
        batches_in_all, done = self.epochs * -(-len(self.corpus.ids) // CENTRES_AT_ONCE), 0
        for epoch in range(self.epochs):
            loss = examples = 0.0
            for inputs, outputs, rate in self.batches(epoch):
                loss, examples, done = loss + self.learn(inputs, outputs, rate), examples + len(inputs), done + 1
                if progress:
                    progress(done / batches_in_all)
            self.refuse_divergence()
            losses.append(loss / max(examples, 1))
            if epoch + 1 in kept:
                snapshots.append(Snapshot(epoch + 1, self.w.copy(), self.w_out.copy()))
        dropped = self.corpus.dropped
        notices = (
            (notice("words_dropped", count=len(dropped), words=excerpt(", ".join(dropped[:20]), 80)),)
            if dropped
            else ()
        )
        return Word2vec(self.corpus.vocabulary, self.w, losses=losses, snapshots=snapshots, notices=notices)


def nth_update(corpus: Corpus, settings: Settings, number: int) -> Update:
    """The update that training makes for its nth example, counting from 1; or for the last of its first batch."""
    trainer = Trainer(corpus, settings)
    inputs, outputs, rate = next(batch for batch in trainer.batches(0) if len(batch[0]))
    at = min(number, len(inputs)) - 1
    trainer.learn(inputs[:at], outputs[:at], rate)
    return trainer.watched(inputs[at], outputs[at], rate)


def train_word2vec(
    sentences: Iterable[str], architecture: str = "skip-gram", *, progress: Progress | None = None, **settings: Any
) -> Word2vec:
    """Sentences are strings. See `Settings` for the rest."""
    known = [field.name for field in fields(Settings)]
    if unknown := settings.keys() - set(known):
        raise InputError("unknown_setting", name=min(unknown), options=", ".join(known))
    chosen = Settings(architecture=OneOf(("skip-gram", "cbow")).spelled("architecture", architecture), **settings)
    return Trainer(Corpus.of(sentence_list(sentences), chosen.min_count), chosen).train(progress)
