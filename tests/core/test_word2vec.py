import subprocess
import sys

import numpy as np
import pytest
from gensim.models import KeyedVectors

import metrics_core as mc
from metrics_core.embeddings.embeddings import cosine
from metrics_core.embeddings.transfer_learning import Classifier, read_labelled
from metrics_core.embeddings.vectors import one_hot
from metrics_core.embeddings.word2vec_corpus import NONE, Corpus, contexts_of
from metrics_core.embeddings.word2vec_settings import Settings
from metrics_core.embeddings.word2vec_training import train
from metrics_core.embeddings.word2vec_update import nth_update
from metrics_core.support.compiled import compiling
from metrics_core.tools.files.text import File
from metrics_core.tools.files.vectors import read_feature_table, read_vectors
from metrics_core.tools.pretrained import word_tables
from metrics_ui import shipped
from metrics_ui.web.widgets import examples
from tests.support import agrees, fetched, published_cases

BAKERY = ["we bake bread", "we bake pies", "they sell bread"]
KINDS = [(architecture, negatives) for architecture in ("cbow", "skip-gram") for negatives in (0, 3)]


@pytest.mark.parametrize(("architecture", "negatives"), KINDS)
def test_an_update_follows_the_gradient_by_finite_differences(architecture, negatives):
    update = nth_update(Corpus.of(BAKERY), Settings(architecture=architecture, negatives=negatives, dimensions=3), 2)

    def loss(w, w_out):
        scores = w_out @ w[update.inputs].mean(axis=0)
        if not negatives:
            return np.log(np.exp(scores).sum()) - scores[update.target]
        noise = [row for row in update.outputs[1:] if row != update.target]
        return np.log1p(np.exp(-scores[update.target])) + np.log1p(np.exp(scores[noise])).sum()

    befores, afters = ((snapshot.w, snapshot.w_out) for snapshot in (update.before, update.after))
    tables = [table.astype(float) for table in befores]
    assert update.loss == pytest.approx(loss(*tables), rel=1e-5)
    for table, before, after in zip(tables, befores, afters, strict=True):
        for place in np.ndindex(table.shape):
            table[place] += 1e-6
            slope = (loss(*tables) - loss(*(t.astype(float) for t in befores))) / 1e-6
            table[place] = before[place]
            assert (before[place] - after[place]) / update.rate == pytest.approx(slope, abs=1e-4)


@pytest.mark.parametrize(("architecture", "negatives"), KINDS)
def test_the_update_on_show_is_the_one_that_training_makes(architecture, negatives):
    # "a b c" has four pairs, and three centres.
    corpus, last = Corpus.of(["a b c"]), 5 * (4 if architecture == "skip-gram" else 3)
    settings = Settings(architecture=architecture, negatives=negatives, window=1, epochs=5)
    update = nth_update(corpus, settings, last)
    assert update.epoch == 5 and np.array_equal(update.after.w, train(corpus, settings).vectors)
    with pytest.raises(mc.InputError, match=f"no update 500.*only {last}"):
        nth_update(corpus, settings, 500)


@pytest.mark.parametrize(("architecture", "negatives"), KINDS)
def test_python_and_machine_code_learn_the_same(architecture, negatives):
    in_python = mc.train_word2vec(BAKERY, architecture, negatives=negatives, epochs=30)
    with compiling():
        compiled = mc.train_word2vec(BAKERY, architecture, negatives=negatives, epochs=30)
    assert compiled.vectors == pytest.approx(in_python.vectors, abs=1e-5)
    assert compiled.losses == pytest.approx(in_python.losses, abs=1e-5)


def test_two_sentences_never_start_the_compiler():
    sentences = ["the quick brown fox jumps over the lazy dog", "a stitch in time saves nine"]
    program = f"import sys, metrics_core as mc; mc.train_word2vec({sentences}); sys.exit('numba' in sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("lang", ["en", "ko"])
@pytest.mark.parametrize("corpus", shipped.WORD2VEC_TRAININGS)
def test_the_shipped_vectors_are_what_training_gives(corpus, lang):
    for settings in shipped.WORD2VEC_TRAININGS[corpus]:
        stored, fresh = (
            shipped.word2vec(corpus, lang, settings),
            train(Corpus.of(shipped.lines(corpus, lang)), settings),
        )
        assert stored.vocabulary == fresh.vocabulary and stored.losses == pytest.approx(fresh.losses, abs=1e-4)
        assert stored.using("mean").vectors == pytest.approx(fresh.using("mean").vectors, abs=1e-3)


@pytest.mark.parametrize(
    ("header", "features"),
    [
        ("", "x1 x2"),
        ("word size age\n", "size age"),
        ("\nsize age\n", "size age"),
        ("1 2\n", "1 2"),
        ("word 1 2\n", "1 2"),
    ],
)
def test_a_typed_table_keeps_its_first_word_with_or_without_a_header(header, features):
    names, table = read_feature_table("t", f"{header}cat 3 −4\r\ndog 4 −3\n")
    assert (names, table.vocabulary) == (features.split(), ["cat", "dog"])
    assert table.similarity("cat", "dog") == pytest.approx(24 / 25)


@pytest.mark.parametrize(("architecture", "negatives"), KINDS)
def test_three_sentences_train_and_one_seed_gives_one_result(architecture, negatives):
    first, again, other = (
        mc.train_word2vec(BAKERY, architecture, negatives=negatives, seed=seed) for seed in (1, 1, 2)
    )
    assert sorted(first.vocabulary) == ["bake", "bread", "pies", "sell", "they", "we"]
    assert np.array_equal(first.vectors, again.vectors) and not np.array_equal(first.vectors, other.vectors)
    assert np.mean(first.losses[-20:]) < first.losses[0]


@pytest.mark.parametrize(("lang", "words"), [("en", "king man woman queen"), ("ko", "왕 남자 여자 여왕")])
def test_the_built_in_corpora_yield_the_analogy(lang, words):
    *asked, answer = words.split()
    models = (mc.train_word2vec(shipped.lines("royals", lang), seed=seed) for seed in range(10))
    assert sum(model.analogy(*asked)[0][0] == answer for model in models) >= 9


def test_gensim_loads_what_is_saved_and_agrees(tmp_path):
    model = mc.train_word2vec(shipped.lines("royals", "ko"))
    model.save(tmp_path / "vectors.txt")
    theirs = KeyedVectors.load_word2vec_format(tmp_path / "vectors.txt")
    assert dict(model.nearest("왕")) == pytest.approx(dict(theirs.most_similar("왕")), abs=1e-5)
    assert dict(model.analogy("왕", "남자", "여자")) == pytest.approx(
        dict(theirs.most_similar(["왕", "여자"], ["남자"])), abs=1e-5
    )
    assert np.array_equal(read_vectors(File.at(tmp_path / "vectors.txt")).vectors, model.vectors)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: mc.train_word2vec(BAKERY).nearest("bred"), "Try: bread"),
        (lambda: mc.train_word2vec(BAKERY, learning_rate=50), "diverged"),
        (lambda: mc.train_word2vec(BAKERY, min_count=5), "at least 5"),
        (lambda: mc.train_word2vec(BAKERY, size=5), "no setting"),
        (lambda: mc.train_word2vec("we bake"), "single string"),
        (lambda: read_vectors(File("v", b"a 1 2\nb 1\n")), "Line 2"),
        (lambda: read_feature_table("t", "cat 3 O.5\ndog 4 3"), "Line 1"),
        (lambda: read_vectors(File("v", b"a 1 nan\n")), "ordinary number"),
        (lambda: read_vectors(File("v", b"3 2\na 1 2\n")), "cut short"),
        (lambda: read_vectors(File("v", b"a" + b" 1" * 2001)), "limit"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(mc.InputError, match=cause):
        call()


def test_published_exercises():
    cases = published_cases("cosine", "word2vec")
    for name, published in cases["jm-cosine"]["published"].items():
        assert agrees(float(cosine(*(cases["jm-cosine"]["inputs"][word] for word in name.split("_")))), published)
    corpus = Corpus.of([cases["jm-skipgram-pairs"]["inputs"]["text"]])
    [context] = contexts_of(corpus.ids, corpus.sentence_of, np.array([4]), 2, 2)
    assert [corpus.vocabulary[word] for word in context if word != NONE] == cases["jm-skipgram-pairs"]["published"][
        "contexts"
    ]
    noise = Corpus.of(["is " * 90 + "constitution " * 9 + "bombastic"]).noise
    assert noise.tolist() == pytest.approx(cases["cs224n-neg-sampling"]["recomputed"]["normalised"])


def test_pretrained_tables_give_their_analogies():
    english, many = (
        word_tables.word_table(fetched(name, word_tables.FILES))
        for name in (word_tables.ENGLISH, word_tables.MULTILINGUAL)
    )
    assert [english.analogy(*words.split())[0][0] for words in ("king man woman", "paris france germany")] == [
        "queen",
        "berlin",
    ]
    assert many.analogy("아버지", "남자", "여자")[0][0] == "어머니"


@pytest.mark.parametrize("lang", ["en", "ko"])
def test_embeddings_carry_over_to_unseen_words_and_one_hot_cannot(lang):
    training, tests = (
        read_labelled(text.splitlines()) for text in examples._load("transfer-learning", lang)[0].values.values()
    )
    tables = (
        one_hot([token for example in training for token in example.tokens]),
        mc.train_word2vec(shipped.lines("reviews", lang)),
    )
    assert [sum(map(Classifier(table, training).is_right, tests)) for table in tables] == [4, 8]
