"""One update out of training, with all its working."""

from collections.abc import Iterator
from dataclasses import dataclass

from metrics_core.embeddings.word2vec import Examples
from metrics_core.embeddings.word2vec_corpus import Corpus
from metrics_core.embeddings.word2vec_settings import Settings
from metrics_core.embeddings.word2vec_training import Snapshot, Trainer
from metrics_core.support.arrays import Floats
from metrics_core.support.messages import InputError


@dataclass(frozen=True, eq=False)
class Update:
    number: int
    epoch: int
    inputs: list[int]
    target: int
    outputs: list[int]
    """The words that `scores` and `errors` belong to."""
    hidden: Floats
    scores: Floats
    errors: Floats
    gradient: Floats
    loss: float
    rate: float
    before: Snapshot
    after: Snapshot


def nth_update(corpus: Corpus, settings: Settings, number: int) -> Update:
    """Counting from 1, and on through the epochs."""
    trainer, made = Trainer(corpus, settings, number), 0
    for epoch in range(trainer.epochs):
        for examples, done in trainer.batches(epoch):
            if (at := number - made - 1) < len(examples.targets):
                trainer.learn(_part(examples, 0, at), done)
                return _watched(trainer, _part(examples, at, at + 1), done, number, epoch + 1)
            trainer.learn(examples, done)
            made += len(examples.targets)
    raise InputError("no_such_update", number=number, count=made, architecture=settings.architecture)


def every_update(corpus: Corpus, settings: Settings) -> Iterator[Update]:
    trainer, number = Trainer(corpus, settings, settings.most_updates(corpus)), 0
    for epoch in range(trainer.epochs):
        for examples, done in trainer.batches(epoch):
            for at in range(len(examples.targets)):
                yield _watched(trainer, _part(examples, at, at + 1), done, number := number + 1, epoch + 1)


def _part(examples: Examples, start: int, stop: int) -> Examples:
    width = len(examples.outputs) // len(examples.targets)
    outputs = examples.outputs[start * width : stop * width] if examples.sampled else examples.outputs
    return examples._replace(
        starts=examples.starts[start : stop + 1], targets=examples.targets[start:stop], outputs=outputs
    )


def _watched(trainer: Trainer, example: Examples, done: float, number: int, epoch: int) -> Update:
    before = trainer.snapshot(epoch)
    loss = trainer.learn(example, done)
    trainer.refuse_divergence()
    return Update(
        number=number,
        epoch=epoch,
        inputs=example.inputs[example.starts[0] : example.starts[1]].tolist(),
        target=int(example.targets[0]),
        outputs=example.outputs.tolist(),
        hidden=trainer.net.h.copy(),
        scores=trainer.net.u.copy(),
        errors=trainer.net.errors.copy(),
        gradient=trainer.net.dh.copy(),
        loss=loss,
        rate=trainer.rate(done),
        before=before,
        after=trainer.snapshot(epoch),
    )
