"""What can be chosen about training word2vec."""

from dataclasses import dataclass
from typing import Annotated

from metrics_core.embeddings.word2vec_corpus import Corpus
from metrics_core.support.rules import Between, Flag, OneOf, Whole

ARCHITECTURES = OneOf(("skip-gram", "cbow"))


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The defaults suit a corpus of a few sentences: no word is dropped, and small corpora get more epochs."""

    architecture: Annotated[str, ARCHITECTURES] = "skip-gram"
    dimensions: Annotated[int, Whole(1, 1000)] = 16
    window: Annotated[int, Whole(1, 20)] = 2
    negatives: Annotated[int, Whole(0, 50)] = 5
    """0 is the full softmax."""
    epochs: Annotated[int, Whole(1, 100_000)] | None = None
    min_count: Annotated[int, Whole(1, 10**6)] = 1
    seed: Annotated[int, Whole(0, 2**63)] = 1
    learning_rate: Annotated[float, Between(1e-6, 1000)] = 0.05
    """It falls in a straight line to nearly 0."""
    subsample: Annotated[float, Between(0, 1)] = 0.0
    shrink_window: Annotated[bool, Flag()] = False

    def epochs_on(self, corpus: Corpus) -> int:
        return self.epochs or min(max(100_000 // len(corpus.ids), 5), 300)

    def scored_words(self, corpus: Corpus) -> int:
        """For each example."""
        return self.negatives + 1 if self.negatives else len(corpus.vocabulary)

    def most_updates(self, corpus: Corpus) -> int:
        """In the whole of training, if no window were cut short by the end of a sentence."""
        examples_a_word = 2 * self.window if self.architecture == "skip-gram" else 1
        return examples_a_word * len(corpus.ids) * self.epochs_on(corpus)

    def multiplications(self, corpus: Corpus) -> int:
        """For each update: a scored row of W′ is used for its score, for ∂L/∂h and in its own step."""
        return 3 * self.scored_words(corpus) * self.dimensions
