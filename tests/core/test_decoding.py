import math
import random

import numpy as np
import pytest

import metrics_core as mc
from metrics_core.language_models import sampling
from metrics_core.language_models.decoding import LENGTH_PENALTIES
from metrics_core.language_models.next_token import Distribution
from metrics_ui.web.widgets import examples
from tests.support import agrees, published_cases


def random_table(seed):
    draw, rows, pending = random.Random(seed), {}, [""]
    while pending:
        prefix, weights = pending.pop(), [draw.randint(1, 4) for _ in range(3)]
        rows[prefix] = {token: weight / sum(weights) for token, weight in zip(["a", "b", "</s>"], weights, strict=True)}
        pending += [f"{prefix} {token}".strip() for token in "ab" if len(prefix.split()) < 3]
    return rows


@pytest.mark.parametrize("shrink", [True, False])
@pytest.mark.parametrize("seed", range(15))
def test_width_one_is_greedy_and_a_wide_beam_is_exhaustive(seed, shrink):
    rows, greedy = random_table(seed), ()

    def endings(prefix, p):
        if prefix not in rows:
            return [p]
        return [end for token, q in rows[prefix].items() for end in endings(f"{prefix} {token}".strip(), p * q)]

    while row := rows.get(" ".join(greedy)):
        greedy += (max(row, key=row.get),)
    model = mc.TableModel(rows)
    assert mc.beam_search(model, 1, shrink=shrink).best.tokens == greedy
    assert mc.beam_search(model, 99, shrink=shrink).best == mc.exhaustive_search(model).best
    assert mc.exhaustive_search(model).best.probability == pytest.approx(max(endings("", 1)))
    assert mc.exhaustive_search(model).examined == 3 * len(rows)


def test_the_examples_make_their_points():
    wins, loses, short, *_ = (
        mc.TableModel.parse(e.values["table"].splitlines()) for e in examples._load("decoding", "en")[:4]
    )
    assert (mc.beam_search(wins).best.probability, mc.greedy_search(wins).best.probability) == pytest.approx(
        (0.288, 0.14)
    )
    assert (mc.beam_search(loses).best.probability, mc.greedy_search(loses).best.probability) == pytest.approx(
        (0.135, 0.198)
    )
    assert [len(mc.beam_search(short, 3, normalization=rule).best.tokens) for rule in ("none", "length")] == [2, 5]


def test_length_penalties():
    assert [-2.4 / LENGTH_PENALTIES[rule](6, 1) for rule in LENGTH_PENALTIES] == pytest.approx(
        [-2.4, -0.4, -1.309090909090909]
    )


def test_a_table_is_checked():
    assert [notice.code for notice in mc.TableModel({"": {"a": 0.5}, "b": {"c": 1}}).notices] == [
        "partial_table",
        "unreachable_row",
    ]
    for rows in ({"": {"a": 0.7, "b": 0.4}}, {"a": {"b": 1}}, {"": {"a": -1}}, {"": [1]}, []):
        with pytest.raises(mc.InputError):
            mc.TableModel(rows)


def test_a_huge_exhaustive_search_is_refused_with_its_count():
    with pytest.raises(mc.InputError, match="1,747,625"):
        mc.exhaustive_search(mc.NgramModel(["a b c"], smoothing="add-k"), 10)


def test_reshaping_and_sampling():
    start = Distribution("abc", np.array([0.5, 0.4, 0.1]))
    assert sampling.with_temperature(np.log(start.probabilities), 0.5) == pytest.approx(np.array([25, 16, 1]) / 42)
    assert sampling.top_k(start.probabilities, 2) == pytest.approx([5 / 9, 4 / 9, 0])
    assert [np.count_nonzero(sampling.top_p(start.probabilities, p)) for p in (0.5, 0.9, 0.91)] == [1, 2, 3]
    model = mc.TableModel({"": {"a": 0.8, "b": 0.2}})
    assert math.isclose(sum(mc.sample(model, seed) == ("a",) for seed in range(500)) / 500, 0.8, abs_tol=0.06)


def test_published_exercises():
    cases = published_cases("beam-search")
    model, published = mc.TableModel(cases["jm-ok-yes"]["inputs"]["tree"]), cases["jm-ok-yes"]["published"]
    for name, search in {"greedy": mc.greedy_search(model), "beam": mc.beam_search(model, width=2)}.items():
        assert " ".join(search.best.tokens) == published[name] and agrees(
            search.best.probability, published[f"{name}_p"]
        )
    case = cases["d2l-greedy"]
    assert all(map(agrees, (mc.chain_rule(p).probability for p in case["inputs"].values()), case["published"].values()))


@pytest.mark.parametrize(
    ("topic", "given", "answers", "cause"),
    [
        ("ngram-probability", "bake bread", {"conditional": "1/9"}, "divided_by_corpus_size"),
        ("add-one", "we bake", {"conditional": "3/8"}, "other_vocabulary"),
        ("perplexity", "we bake bread", {"perplexity": 3 ** (1 / 3)}, "no_end_symbol"),
    ],
)
def test_language_model_mistakes_are_named(topic, given, answers, cause):
    [found] = mc.check_answers(topic, given, ["we bake bread", "we bake pies", "they sell bread"], answers).values()
    assert cause in found.causes


def test_a_beam_that_does_not_shrink_never_abandons_its_leader():
    model = mc.TableModel({"": {"a": 0.9, "</s>": 0.1}, "a": {"b": 0.9, "</s>": 0.1}, "a b": {"</s>": 1}})
    assert mc.beam_search(model, 2, shrink=False).best.probability == pytest.approx(0.81)


PARTIAL_TREE = [
    "<s>: A 0.5, B 0.2, C 0.2, <eos> 0.1",
    "A: A 0.1, B 0.4, C 0.3, <eos> 0.2",
    "A B: C 0.4",
    "A B C: <eos> 0.6",
    "A C: B 0.6",
    "A C B: <eos> 0.6",
]


def test_a_branch_that_a_book_leaves_out_has_not_ended():
    # The two paths of Dive into Deep Learning's example: 0.5 × 0.4 × 0.4 × 0.6 and 0.5 × 0.3 × 0.6 × 0.6.
    model = mc.TableModel.parse(PARTIAL_TREE)
    assert mc.greedy_search(model).best.probability == pytest.approx(0.048)
    assert mc.beam_search(model, 2).best.tokens == ("A", "C", "B", "<eos>")
    assert mc.beam_search(model, 2).best.probability == pytest.approx(0.054)
    assert "left_out_row" in [notice.code for notice in model.notices]
    for unmarked in ([": a 0.4, b 0.6", "a: c 1"], [": a 0.3, b 0.6, </s> 0.1", "a: c 1"]):
        assert mc.beam_search(mc.TableModel.parse(unmarked)).best.tokens == ("b",)


def test_a_search_that_runs_off_the_table_says_so():
    model = mc.TableModel.parse([": a 0.4, b 0.6", "a: </s> 1"])
    greedy = mc.greedy_search(model)
    assert (greedy.best.tokens, [notice.code for notice in greedy.notices]) == (("b",), ["stranded"])
    assert mc.beam_search(model).best.tokens == ("a", "</s>")


def test_logarithms_and_rounded_rows_are_read_as_written():
    logs = mc.TableModel.parse(["<s>: a −0.69, b -0.69, c -inf", "a: x -1.2", "b: y 0"])
    assert [found.log_probability for found in mc.beam_search(logs).results] == pytest.approx([-0.69, -1.89])
    for row, codes in {"a 0.667, b 0.167, c 0.167": ["rounded_row"], "a 0.33, b 0.33, c 0.33": []}.items():
        assert [notice.code for notice in mc.TableModel.parse([f": {row}"]).notices] == codes
    assert mc.TableModel({"": {"a": 0.667, "b": 0.167, "c": 0.167}}).chain("a").probability == 0.667
    for row in ("a 0.667, b 0.169, c 0.167", "a -0.5, b 0.5", "a -0.301, b -0.301"):
        with pytest.raises(mc.InputError):
            mc.TableModel.parse([f": {row}"])
