"""Training word2vec on a corpus."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from metrics_core.embeddings.vectors import WordVectors
from metrics_core.embeddings.word2vec import Examples, Network, learn
from metrics_core.embeddings.word2vec_corpus import Corpus, contexts_of, examples_from
from metrics_core.embeddings.word2vec_settings import ARCHITECTURES, Settings
from metrics_core.support.arrays import Floats, Ints
from metrics_core.support.caching import cached_property
from metrics_core.support.compiled import machine_code, worth_compiling
from metrics_core.support.messages import InputError, Notice
from metrics_core.support.progress import Progress
from metrics_core.support.rules import OneOf, changed

CENTRES_AT_ONCE = 4_000
MOST_SNAPSHOTS, SMALL_TABLE = 12, 200_000
DIVERGED = 1e3
LANES = 16
"""The processor reads this many numbers at once. Machine code gets rows filled out with zeros, which stay 0."""
MULTIPLICATIONS_A_STEP = 5
"""Compiling `learn` takes several times as long as a simple loop, so Python is given that much more to do."""


def train_word2vec(
    sentences: Iterable[str], architecture: str = "skip-gram", *, progress: Progress | None = None, **settings: Any
) -> "Word2vec":
    """Sentences are strings. See `Settings` for the rest."""
    chosen = changed(Settings(architecture=ARCHITECTURES.spelled("architecture", architecture)), settings)
    return train(Corpus.of(sentences, chosen.min_count), chosen, progress)


def train(corpus: Corpus, settings: Settings, progress: Progress | None = None) -> "Word2vec":
    trainer = Trainer(corpus, settings, settings.most_updates(corpus))
    net, losses, snapshots = trainer.net, [], [trainer.snapshot(0)]
    kept = np.geomspace(trainer.epochs, 1, MOST_SNAPSHOTS if net.W.size <= SMALL_TABLE else 1).round()
    for epoch in range(trainer.epochs):
        loss, count = 0.0, 0
        for examples, done in trainer.batches(epoch):
            loss += trainer.learn(examples, done)
            count += len(examples.targets)
            if progress:
                progress(done)
        trainer.refuse_divergence()
        losses.append(loss / max(count, 1))
        if epoch + 1 in kept:
            snapshots.append(trainer.snapshot(epoch + 1))
    if progress:
        progress(1)
    return Word2vec(corpus.vocabulary, snapshots[-1].w, losses=losses, snapshots=snapshots, notices=corpus.notices)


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
    """The tables, and the seeded stream of examples that they learn from."""

    def __init__(self, corpus: Corpus, settings: Settings, updates: int) -> None:
        """Python and machine code round differently, and one seed must give one result.

        So it is the number of `updates` to come, and nothing else, that chooses between them.
        """
        self.corpus, self.settings, self.epochs = corpus, settings, settings.epochs_on(corpus)
        self._is_compiled = worth_compiling(updates * settings.multiplications(corpus) // MULTIPLICATIONS_A_STEP)
        self._draw, self._noise = np.random.default_rng(settings.seed), corpus.noise_table()
        size, scored, spread = settings.dimensions, settings.scored_words(corpus), min(0.5, 2 / settings.dimensions)
        width = LANES * math.ceil(size / LANES) if self._is_compiled else size
        W, W_out = tables = _aligned_zeros(2, len(corpus.vocabulary), width)
        tables[..., :size] = self._draw.uniform(-spread, spread, (2, len(corpus.vocabulary), size))
        (h, dh), (u, errors) = _aligned_zeros(2, width), _aligned_zeros(2, scored)
        self._padded = Network(W, W_out, h, u, errors, dh)
        self.net = Network(W[:, :size], W_out[:, :size], h[:size], u, errors, dh[:size])

    def batches(self, epoch: int) -> Iterator[tuple[Examples, float]]:
        """Each with the share of all the training that comes before it."""
        settings, (ids, sentence_of) = self.settings, self._subsampled()
        for start in range(0, len(ids), CENTRES_AT_ONCE):
            inputs, starts, targets = self._every_epoch or self._pairs(ids, sentence_of, start)
            examples = Examples(inputs, starts, targets, self._outputs(targets), sampled=settings.negatives > 0)
            yield examples, (epoch + start / len(ids)) / self.epochs

    def _pairs(self, ids: Ints, sentence_of: Ints, start: int) -> tuple[Ints, Ints, Ints]:
        settings, centres = self.settings, np.arange(start, min(start + CENTRES_AT_ONCE, len(ids)))
        reach: Ints | int = settings.window
        if settings.shrink_window:
            reach = self._draw.integers(settings.window, size=len(centres)) + 1
        contexts = contexts_of(ids, sentence_of, centres, settings.window, reach)
        return examples_from(ids[centres], contexts, settings.architecture)

    @cached_property
    def _every_epoch(self) -> tuple[Ints, Ints, Ints] | None:
        """A small corpus's one batch, if chance has no part in it."""
        if self.settings.subsample or self.settings.shrink_window or len(self.corpus.ids) > CENTRES_AT_ONCE:
            return None
        return self._pairs(self.corpus.ids, self.corpus.sentence_of, 0)

    def rate(self, done: float) -> float:
        return self.settings.learning_rate * max(1 - done, 0.002)

    def learn(self, examples: Examples, done: float) -> float:
        if self._is_compiled:
            return machine_code(learn, fastmath=True)(self._padded, examples, np.float32(self.rate(done)))
        with np.errstate(all="ignore"):  # `refuse_divergence` reports an overflow.
            return float(learn(_for_python(self._padded), _for_python(examples), self.rate(done)))

    def refuse_divergence(self) -> None:
        if not (all(np.abs(table).max() < DIVERGED for table in (self._padded.W, self._padded.W_out))):
            raise InputError("diverged", rate=float(self.settings.learning_rate))

    def snapshot(self, epoch: int) -> Snapshot:
        return Snapshot(epoch, self.net.W.copy(), self.net.W_out.copy())

    def _subsampled(self) -> tuple[Ints, Ints]:
        """The commoner a word, the likelier that it sits an epoch out."""
        ids, sentence_of = self.corpus.ids, self.corpus.sentence_of
        if not self.settings.subsample:
            return ids, sentence_of
        rarity = self.settings.subsample * len(ids) / self.corpus.counts
        kept = np.flatnonzero(self._draw.random(len(ids)) < (np.sqrt(rarity) + rarity).take(ids))
        return ids[kept], sentence_of[kept]

    def _outputs(self, targets: Ints) -> Ints:
        width = self.settings.negatives + 1
        count = len(targets) * width
        numbers = self._draw.bit_generator.random_raw((count + 1) // 2).view(np.uint32)[:count]
        if not self.settings.negatives:
            return np.arange(len(self.corpus.vocabulary), dtype=np.int32)
        slots = len(self._noise)
        remainders = numbers - numbers // slots * slots  # NumPy's % takes far longer.
        outputs = self._noise.take(remainders, mode="clip")
        outputs[::width] = targets
        return outputs


def _aligned_zeros(*shape: int) -> Floats:
    """They start where one of the processor's reads does, which saves a fifth of the time."""
    spare = np.zeros(math.prod(shape) + LANES, np.float32)
    skipped = -(spare.ctypes.data // spare.itemsize) % LANES
    return spare[skipped : skipped + math.prod(shape)].reshape(shape)


def _for_python(arrays: Any) -> Any:
    """A memoryview hands Python its own numbers, which it works with several times faster than NumPy's."""
    return type(arrays)(*(part.data if isinstance(part, np.ndarray) else part for part in arrays))
