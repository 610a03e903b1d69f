import math
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk import lm
from nltk.lm.preprocessing import pad_both_ends, padded_everygram_pipeline
from nltk.util import ngrams

import metrics_core as mc
from metrics_core.language_models.smoothing import add_k
from tests.support import agrees, published_cases, sentences

BAKERY = ["we bake bread", "we bake pies", "they sell bread"]
corpora = st.lists(sentences, min_size=1, max_size=5)


@pytest.mark.parametrize(("vocabulary", "below"), [("words", 8), ("words+end", 9), ("words+end+unk", 10), ("all", 11)])
def test_one_laplace_bigram_in_four_courses(vocabulary, below):
    assert mc.NgramModel(BAKERY, 2, "add-k", vocabulary=vocabulary).probability("bake", ["we"]) == pytest.approx(
        3 / below
    )


def test_perplexity_has_one_factor_for_each_predicted_token():
    assert mc.NgramModel(BAKERY).perplexity(["we bake bread"]) == pytest.approx((2 / 3 * 1 / 2) ** (-1 / 4))
    assert mc.NgramModel(BAKERY, 2, "kneser-ney", "nltk").perplexity(["we bake bread"]) == pytest.approx(
        1.3773218116481787
    )
    assert mc.NgramModel(BAKERY).perplexity(["we bake cake"]) == math.inf
    laplace = mc.NgramModel(BAKERY, 2, "add-k", "nltk")
    assert [laplace.perplexity([f"we bake {word}"]) for word in ("bread", "cake")] == pytest.approx(
        [4.147070185004417, 6.172934291446435]
    )


def test_kneser_ney_and_interpolation_by_hand():
    # Nine distinct bigrams; "bread" ends two of them, and seven words end one at least. V = 8.
    continuation = (2 - 0.75 + 0.75 * 7 / 8) / 9
    assert mc.NgramModel(BAKERY, 2, "kneser-ney").probability("bread", ["bake"]) == pytest.approx(
        (0.25 + 1.5 * continuation) / 2
    )
    mixed = mc.NgramModel(BAKERY, 2, "interpolation", lambdas=[0.4, 0.6])
    assert mixed.probability("bread", ["bake"]) == pytest.approx(0.4 * 2 / 12 + 0.6 / 2)


def test_rare_words_become_unknown_and_typed_symbols_are_padding():
    assert mc.NgramModel(BAKERY, min_count=2).probability("cake", ["bake"]) == 0.5
    assert mc.NgramModel([f"<s> {line} </s>" for line in BAKERY]).probability("We", ["<s>"]) == pytest.approx(2 / 3)


@given(
    corpora,
    st.integers(1, 4),
    st.sampled_from(["add-k", "interpolation", "absolute-discounting", "kneser-ney"]),
    st.lists(st.sampled_from(["<s>", "a", "b", "new", "</s>"]), max_size=4),
)
def test_every_smoothed_distribution_sums_to_one(corpus, order, smoothing, context):
    model = mc.NgramModel(corpus, order, smoothing)
    assert sum(model.probability(word, context) for word in model.vocabulary) == pytest.approx(1)
    assert model.perplexity(["never seen a b"]) == pytest.approx(model.chain("never seen a b").perplexity)
    assert math.isfinite(model.perplexity(["never seen a b"]))


@given(corpora, st.integers(1, 3), st.sampled_from([("none", lm.MLE), ("add-k", lm.Laplace)]), sentences)
def test_the_nltk_preset_matches_nltk(corpus, order, kinds, test):
    theirs, ours = kinds[1](order), mc.NgramModel(corpus, order, kinds[0], "nltk")
    theirs.fit(*padded_everygram_pipeline(order, [line.split() for line in corpus]))
    assert set(ours.vocabulary) == set(theirs.vocab)
    for length in range(order + 1):
        for *context, word in list(product(["<s>", "a", "new", "</s>"], repeat=length + 1))[::3]:
            assert ours.probability(word, context) == pytest.approx(theirs.score(word, context))
    assert ours.perplexity([test]) == pytest.approx(
        theirs.perplexity(list(ngrams(pad_both_ends(test.split(), order), order)))
    )


@pytest.mark.parametrize(
    "call",
    [
        lambda: mc.NgramModel("a b"),
        lambda: mc.NgramModel([["a"]]),
        lambda: mc.NgramModel([" "]),
        lambda: mc.NgramModel(BAKERY, 0),
        lambda: mc.NgramModel(BAKERY, k=-1),
        lambda: mc.NgramModel(BAKERY, lambdas=[1, 1]),
        lambda: mc.NgramModel(BAKERY).probability("bake", "we"),
        lambda: mc.NgramModel(BAKERY).perplexity([]),
    ],
)
def test_bad_input_is_refused(call):
    with pytest.raises(mc.InputError):
        call()


def test_published_exercises():
    cases = published_cases("ngram-lm", "perplexity")
    model = mc.NgramModel(cases["jm-sam"]["inputs"]["corpus"])
    for name, published in cases["jm-sam"]["published"].items():
        word, context = name.split("|")
        assert agrees(model.probability(word, [context]), published)
    for case, k in ((cases["jm-berp-mle"], 0), (cases["jm-berp-add1"], 1)):
        for name, counts in case["inputs"]["bigram_and_context_counts"].items():
            assert agrees(add_k(*counts, k, 1446), case["published"][name])
    case = cases["jm-perplexity"]
    for name, published in case["published"].items():
        assert agrees(
            mc.chain_rule(map(case["inputs"][f"model_{name}"].get, case["inputs"]["test"].split())).perplexity,
            published,
        )


def test_typed_symbols_inside_a_line():
    assert mc.NgramModel(["a <unk> b"]).probability("<unk>", ["a"]) == 1
    assert mc.NgramModel(["<s> a b </s> <s> c d </s>"]).probability("c", ["<s>"]) == 0.5


@pytest.mark.parametrize("smoothing", ["add-k", "interpolation", "kneser-ney"])
@pytest.mark.parametrize("padding", ["both", "start"])
def test_other_paddings_sum_to_one_too(smoothing, padding):
    model = mc.NgramModel(BAKERY, 3, smoothing, padding=padding)
    for context in (["<s>"], ["<s>", "<s>"], ["bread", "</s>"]):
        assert sum(model.probability(word, context) for word in model.vocabulary) == pytest.approx(1)


def test_several_sentences_in_one_text_are_read_apart_or_queried():
    model = mc.NgramModel(BAKERY)
    for text in ("<s> we bake bread </s> <s> they sell bread </s>", "<s> we bake bread <s> they sell bread"):
        assert model.chain(text).probability == pytest.approx(2 / 3 * 1 / 2 * 1 / 3)
        assert model.perplexity(text) == pytest.approx(9 ** (1 / 8))
    assert model.chain("We bake bread. They sell bread.").notices[0].code == "run_on_sentence"
    assert [notice.code for notice in mc.NgramModel(["We bake bread. We bake pies."]).notices] == ["run_on_line"]
    assert not mc.NgramModel(["Dr. Kim bakes. ", "<s> we bake . </s> <s> they sell . </s>"]).notices


def test_a_list_of_words_is_not_taken_for_sentences():
    with pytest.raises(mc.InputError, match="we bake bread"):
        mc.NgramModel(BAKERY).perplexity(["we", "bake", "bread"])
    assert mc.NgramModel(BAKERY).perplexity(["we </s>", "bake </s>"]) == math.inf
    assert mc.NgramModel(["yes", "no"]).perplexity(["yes", "no"]) == pytest.approx(2**0.5)
