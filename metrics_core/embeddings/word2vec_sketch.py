"""word2vec made small enough to draw: a corpus's opening words, two dimensions, and long steps."""

from dataclasses import dataclass
from itertools import combinations, islice

import numpy as np

from metrics_core.embeddings.word2vec_corpus import NONE, Corpus, contexts_of
from metrics_core.embeddings.word2vec_settings import Settings
from metrics_core.embeddings.word2vec_training import Word2vec, train
from metrics_core.embeddings.word2vec_update import Update, every_update
from metrics_core.support.messages import InputError

MOST_TOKENS, MOST_WORDS, WATCHED_UPDATES = 24, 12, 20


@dataclass(frozen=True, eq=False)
class Sketch:
    corpus: Corpus
    settings: Settings
    updates: list[Update]
    """The first few of those that made the model."""
    model: Word2vec

    def most_alike(self) -> tuple[str, str, list[str]] | None:
        """The two words whose neighbours in the text overlap most, and the neighbours that they share."""
        ids, words, window = self.corpus.ids, self.corpus.vocabulary, self.settings.window
        contexts = contexts_of(ids, self.corpus.sentence_of, np.arange(len(ids)), window, window)
        near = [set(contexts[ids == word].ravel().tolist()) - {NONE} for word in range(len(words))]
        pairs = [(a, b) for a, b in combinations(range(len(words)), 2) if near[a] & near[b]]
        if not pairs:
            return None
        a, b = max(pairs, key=lambda pair: len(near[pair[0]] & near[pair[1]]) / len(near[pair[0]] | near[pair[1]]))
        return words[a], words[b], [words[word] for word in sorted(near[a] & near[b])]


def sketch(corpus: Corpus, window: int, seed: int) -> Sketch | None:
    """None if the opening words make no pair."""
    sentences: dict[int, list[str]] = {}
    for at, word in enumerate(corpus.ids[:MOST_TOKENS]):
        if len(set(corpus.ids[: at + 1])) <= MOST_WORDS:
            sentences.setdefault(corpus.sentence_of[at], []).append(corpus.vocabulary[word])
    try:
        opening = Corpus.of([" ".join(words) for words in sentences.values()])
    except InputError:
        return None
    settings = Settings(dimensions=2, negatives=2, learning_rate=0.5, epochs=30, window=window, seed=seed)
    updates = list(islice(every_update(opening, settings), WATCHED_UPDATES))
    return Sketch(opening, settings, updates, train(opening, settings))
