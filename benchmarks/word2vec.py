"""Skip-gram beside gensim, on one core: python -m benchmarks.word2vec FOLDER_OF_NLTK_DATA

It needs the Brown corpus, as copies: NLTK refuses the hard links that conda makes.
"""

import sys
import time

import nltk
import numpy as np
from gensim.models import KeyedVectors, Word2Vec
from gensim.test.utils import datapath

import metrics_core as mc
from metrics_core.support.compiled import compiling

SETTINGS = {"window": 5, "min_count": 5, "epochs": 5}


def held_out_loss(vocabulary, w, w_out, sentences, noise_words):
    """The same pairs and negatives for both. gensim predicts the centre from the context, which mirrors each pair."""
    row = {word: at for at, word in enumerate(vocabulary)}
    lines = [[row[word] for word in line if word in row] for line in sentences]
    a, b = np.array([pair for line in lines for gap in (1, 2, 3) for pair in zip(line, line[gap:], strict=False)]).T
    noise = np.array([row[word] for word in noise_words])[
        np.random.default_rng(0).integers(len(noise_words), size=(5, len(a)))
    ]
    return np.mean(
        np.logaddexp(0, -(w[a] * w_out[b]).sum(1)) + sum(np.logaddexp(0, (w[a] * w_out[n]).sum(1)) for n in noise)
    )


def main():
    nltk.data.path.append(sys.argv[1])
    lines = [list(mc.tokenize(" ".join(words))) for words in nltk.corpus.brown.sents()]
    training, held_out = [line for at, line in enumerate(lines) if at % 50], lines[::50]
    texts, words = list(map(" ".join, training)), sum(map(len, training))
    with compiling():
        mc.train_word2vec(["a b"])

    start = time.process_time()
    theirs = Word2Vec(training, vector_size=100, sg=1, negative=5, workers=1, **SETTINGS)
    middle = time.process_time()
    ours = mc.train_word2vec(
        texts, dimensions=100, negatives=5, learning_rate=0.025, subsample=1e-3, shrink_window=True, **SETTINGS
    )
    seconds = middle - start, time.process_time() - middle

    noise = [word for word in ours.vocabulary for _ in range(round(theirs.wv.get_vecattr(word, "count") ** 0.75))]
    tables = {
        "gensim": (theirs.wv.index_to_key, theirs.wv.vectors, theirs.syn1neg),
        "Metrics Lab": (ours.vocabulary, ours.vectors, ours.snapshots[-1].w_out),
    }
    print(f"{words:,} words\n| | Words a second | Held-out loss | WordSim-353 |\n|---|--:|--:|--:|")
    for (name, table), spent in zip(tables.items(), seconds, strict=True):
        vectors = KeyedVectors(100)
        vectors.add_vectors(table[0], table[1])
        correlation = vectors.evaluate_word_pairs(datapath("wordsim353.tsv"))[1][0]
        print(
            f"| {name} | {5 * words / spent:,.0f} | {held_out_loss(*table, held_out, noise):.3f} | {correlation:.3f} |"
        )
    print(f"{seconds[0] / seconds[1]:.1f}×")


if __name__ == "__main__":
    main()
