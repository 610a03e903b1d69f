import math
from decimal import Decimal

import numpy as np
import pytest

import metrics_core as mc
from metrics_core.language_models.prefix_counts import PrefixModel
from metrics_core.text.tokenization import Tokenization
from tests.support import agrees, published_cases


def test_product_logs_and_perplexity():
    chain = mc.chain_rule([0.25, "1/4", "25%", "0,25", np.float32(0.25), "¼"])
    assert chain.probability == 1 / 4096
    assert chain.log_probability == pytest.approx(-12 * math.log(2))
    assert chain.perplexity == pytest.approx(4)


def test_a_typed_fraction_stays_unreduced():
    assert mc.chain_rule(["4/6"]).factors[0].ratio == (4, 6)


def test_a_zero_factor_is_named():
    chain = mc.chain_rule([0.5, 0, 0.7], ["우리는", "집에", "가나요"])
    assert (chain.probability, chain.perplexity) == (0, math.inf)
    assert "집에" in str(chain.notices[0])


def test_a_long_product_does_not_underflow():
    chain = mc.chain_rule([0.01] * 400)
    assert chain.probability == Decimal("1e-800")
    assert chain.perplexity == pytest.approx(100)


@pytest.mark.parametrize("bad", [[1.2], [-0.1], ["3/2"], ["1/0"], ["half"], [math.nan], [None], [True], [], "0.5", 0.5])
def test_bad_probabilities_are_refused(bad):
    with pytest.raises(mc.InputError):
        mc.chain_rule(bad)


def test_factors_counted_from_a_corpus():
    chain = PrefixModel(["a b c", "a b d", "a e", "f a b"], Tokenization()).chain("a b c")
    assert [factor.ratio for factor in chain.factors] == [(3, 4), (2, 3), (1, 2)]
    assert chain.probability == pytest.approx(1 / 4)


def test_published_exercise():
    for case in published_cases("chain-rule").values():
        assert agrees(mc.chain_rule(case["inputs"]["factors"]).probability, case["published"]["p"])
