"""Back-off and discounting, against hand calculations and NLTK."""

import random

import pytest
from nltk import lm
from nltk.lm.preprocessing import pad_both_ends, padded_everygram_pipeline
from nltk.util import ngrams

import metrics_core as mc

BAKERY = ["we bake bread", "we bake pies", "they sell bread"]
PEERS = {
    "stupid-backoff": lambda order, alpha=0.4: lm.StupidBackoff(alpha, order),
    "absolute-discounting": lm.AbsoluteDiscountingInterpolated,
    "kneser-ney": lm.KneserNeyInterpolated,
    "add-k": lambda order, k=1: lm.Lidstone(k, order),
}
CHANGES = {"stupid-backoff": {"alpha": 0.7}, "add-k": {"k": 0.3}}


def codes(*arguments):
    return [notice.code for notice in mc.NgramModel(BAKERY, *arguments).notices]


@pytest.mark.parametrize("order", range(1, 6))
@pytest.mark.parametrize("smoothing", PEERS)
def test_the_nltk_preset_gives_nltks_numbers_for_a_context_of_any_length(smoothing, order):
    draw = random.Random(f"{smoothing}{order}")
    for turn in range(6):
        corpus = [draw.choices("abcd", k=draw.randint(1, 6)) for _ in range(draw.randint(1, 6))]
        changes = CHANGES.get(smoothing, {"discount": 0.6}) if turn % 2 else {}
        theirs = PEERS[smoothing](order, **changes)
        theirs.fit(*padded_everygram_pipeline(order, corpus))
        ours = mc.NgramModel(map(" ".join, corpus), order, smoothing, "nltk", **changes)
        if (smoothing, order) == ("kneser-ney", 1):
            with pytest.raises(ZeroDivisionError):
                theirs.score("a")
            assert ours.notices[0].code == "nltk_lacks_unigram_kneser_ney"
            continue
        test = [*corpus[0], *draw.choices("abcde", k=2)]
        padded = list(pad_both_ends(test, order))
        for *context, word in (gram for n in range(1, order + 2) for gram in ngrams(padded, n)):
            assert ours.probability(word, context) == pytest.approx(theirs.score(word, context)), (context, word)
        assert ours.perplexity([" ".join(test)]) == pytest.approx(theirs.perplexity(list(ngrams(padded, order))))


def test_kneser_ney_with_no_context_counts_continuations_in_nltk():
    assert mc.NgramModel(BAKERY, 2, "kneser-ney", "nltk").probability("bread") == pytest.approx(2 / 9)


def test_what_is_not_a_distribution_or_not_nltks_is_named():
    assert codes(2, "stupid-backoff") == ["backoff_scores"]
    assert codes(3, "kneser-ney", "nltk") == ["nltk_kneser_ney_leaks"]
    assert codes(2, "interpolation", "nltk") == ["nltk_lacks_interpolation"]
    assert codes(3, "kneser-ney") == codes(2, "kneser-ney", "nltk") == codes(3, "absolute-discounting", "nltk") == []


def test_back_off_and_absolute_discounting_by_hand():
    # Of 12 tokens, "bread" is 2. It is 1 of the 2 after "bake", and never follows "they".
    scores = mc.NgramModel(BAKERY, 3, "stupid-backoff")
    contexts = (["we", "bake"], ["they", "bake"], ["<s>", "they"])
    assert [scores.probability("bread", context) for context in contexts] == pytest.approx([0.5, 0.2, 0.16 * 2 / 12])
    assert mc.sample(scores, seed=1)
    model = mc.NgramModel(BAKERY, 2, "absolute-discounting", uniform_base=False)
    assert model.probability("bread", ["bake"]) == pytest.approx(0.25 / 2 + 0.75 * 2 / 2 * 2 / 12)


def test_another_smoothing_of_the_same_counts_has_its_own_usual_discount():
    model = mc.NgramModel(BAKERY, 2, "kneser-ney", "nltk")
    assert (model.with_smoothing("absolute-discounting").settings.discount, model.settings.discount) == (0.75, 0.1)
