"""Skip-gram beside gensim, from strings, on one core: python -m benchmarks.word2vec

gensim is given the cheapest tokenizer there is, `str.lower().split()`.
"""

import subprocess
import sys
import time
from functools import partial

import numpy as np
from gensim.models import Word2Vec

import metrics_core as mc
from benchmarks.corpora import large
from benchmarks.scoring import race
from tests.support import shared_lines

SETTINGS = {"window": 5, "min_count": 5, "epochs": 2}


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


def theirs(lines):
    return Word2Vec([line.lower().split() for line in lines], vector_size=100, sg=1, negative=5, workers=1, **SETTINGS)


def ours(lines):
    return mc.train_word2vec(lines, dimensions=100, learning_rate=0.025, subsample=1e-3, shrink_window=True, **SETTINGS)


def lines_of(*names):
    return [line for name in names for line in shared_lines(name)]


def quality(lines):
    """Both are given the same tokens."""
    tokens = [mc.tokenize(line) for line in lines]
    texts = [" ".join(line) for at, line in enumerate(tokens) if at % 50]
    peer, model = theirs(texts), ours(texts)
    noise = [word for word in model.vocabulary for _ in range(round(peer.wv.get_vecattr(word, "count") ** 0.75))]
    tables = {
        "gensim": (peer.wv.index_to_key, peer.wv.vectors, peer.syn1neg),
        "Metrics Lab": (model.vocabulary, model.vectors, model.snapshots[-1].w_out),
    }
    for name, table in tables.items():
        print(f"Held-out loss, {name}: {held_out_loss(*table, tokens[::50], noise):.3f}")


def main():
    corpora = {
        "WMT22, first 11,000 lines": large("references")[:11_000],
        "WMT22, last 11,000 lines": large("candidates")[-11_000:],
        "English news, 10,000 lines": lines_of(
            *(f"generaltest2022.de-en.{side}.en" for side in ("ref.A", "ref.B", "hyp.Online-W")),
            *("korean-english-park.test.en", "sum.ref.eng"),
        ),
        "Korean": lines_of("korean-english-park.test.ko", "jhe-koen-eval.ko", "wmt25.en-ko.Algharb.ko"),
    }
    for name, lines in corpora.items():
        race(f"Skip-gram, {name}", "2×", "gensim", partial(theirs, lines), partial(ours, lines))
    quality(corpora["WMT22, first 11,000 lines"])
    start = time.perf_counter()
    program = "import metrics_core as mc; mc.train_word2vec(['we bake bread', 'they sell bread'])"
    subprocess.run([sys.executable, "-c", program], check=True)
    print(f"Two sentences, as a whole process: {time.perf_counter() - start:.2f} s")


if __name__ == "__main__":
    main()
