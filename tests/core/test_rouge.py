import random
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import metrics_core as mc
from tests.support import agrees, published_cases, sentences

POLICE = "police killed the gunman"
short = st.lists(st.sampled_from("abc"), min_size=1, max_size=7)


def measures(result):
    return result.precision, result.recall, result.f_measure


@pytest.mark.parametrize(
    ("candidate", "variant", "expected"),
    [
        ("police kill the gunman", "rougeL", 3 / 4),
        ("the gunman kill police", "rougeL", 2 / 4),
        ("police kill the gunman", "rougeS", 3 / 6),
        ("the gunman kill police", "rougeS", 1 / 6),
        ("the gunman kill police", "rougeSU", 4 / 10),
        ("the gunman kill police", "ROUGE-2", 1 / 3),
    ],
)
def test_lins_examples(either_way, candidate, variant, expected):
    assert mc.sentence_rouge(candidate, POLICE, variant).f_measure == pytest.approx(expected)


def test_stemming_matches_kill_with_killed():
    assert mc.sentence_rouge("police kill the gunman", POLICE, stem=True).f_measure == 1


def test_recall_divides_by_the_reference_and_beta_is_squared():
    assert measures(mc.sentence_rouge("snow fell", "heavy snow fell overnight", beta=2)) == pytest.approx(
        (1, 0.5, 5 / 9)
    )


def test_unrelated_korean_sharing_a_digit_scores_zero():
    assert measures(mc.sentence_rouge("기차는 3시에 떠난다", "사과 3개를 먹었어요", "rouge1")) == (0, 0, 0)


@pytest.mark.parametrize(("rule", "expected"), [("best", 8 / 9), ("pooled", 0.8), ("best-recall", 2 / 3)])
def test_several_references_as_the_perl_script_and_rouge_score_combine_them(rule, expected):
    result = mc.sentence_rouge("a b c d", ["a b", "a b c d e"], "rouge1", multi_reference=rule)
    assert result.f_measure == result.final.f_measure == pytest.approx(expected)


@given(short, short)
def test_lcs_agrees_with_trying_every_subsequence(either_way, candidate, reference):
    def subsequences(words):
        return {picked for size in range(len(words) + 1) for picked in combinations(words, size)}

    common = subsequences(candidate) & subsequences(reference)
    longest = {words for words in common if len(words) == max(map(len, common))}
    result = mc.sentence_rouge(" ".join(candidate), " ".join(reference))
    lcs = result.lcs()
    others = [tuple(reference[i - 1] for i, _ in cells) for cells in lcs.alternatives(1000)]
    assert sorted([lcs.subsequence, *others]) == sorted(longest)
    assert result.final.overlap == lcs.length == len(lcs.subsequence)


@given(sentences, sentences)
def test_the_variants_meet_where_their_definitions_do(either_way, candidate, reference):
    def score(variant, **settings):
        return pytest.approx(measures(mc.sentence_rouge(candidate, reference, variant, **settings)))

    assert score("rougeW", weight=1) == score("rougeL").expected
    assert score("rougeLsum") == score("rougeL").expected
    assert score("rougeS", max_skip=0) == score("rouge2").expected


def test_lsum_finds_sentences_without_line_breaks():
    pair = ("Dogs bark. Owls hoot.", "Owls hoot. Dogs bark.")
    assert [mc.sentence_rouge(*pair, variant).f_measure for variant in ("rougeL", "rougeLsum")] == [0.5, 1]


def test_rouge_w_follows_the_paper():
    reference = "wind moved the tall grass"
    assert mc.sentence_rouge(reference, reference, "rougeW").recall == pytest.approx(1)
    gapped = mc.sentence_rouge("wind gently moved all the very tall green grass", reference, "rougeW")
    assert gapped.recall == pytest.approx(0.7647244913317301)
    assert list(map(len, gapped.weighted_lcs(0).runs_of_matches)) == [1] * 5


@pytest.mark.parametrize("variant", ["rouge1", "rouge9", "rougeL", "rougeLsum", "rougeW", "rougeS", "rougeSU"])
def test_an_empty_candidate_scores_zero_with_a_notice(either_way, variant):
    result = mc.sentence_rouge("", ["a b", "c"], variant)
    assert measures(result) == (0, 0, 0)
    assert result.notices[0].code == "empty_candidate"


@pytest.mark.parametrize(("variant", "words"), [("rougeL", 20_001), ("rougeS", 2_001), ("rougeW", 20_001)])
def test_oversized_texts_are_refused(variant, words):
    with pytest.raises(mc.InputError, match="limit"):
        mc.sentence_rouge("a " * words, "a " * words, variant)


def test_published_exercises():
    variants = {"rouge-l": "rougeL", "rouge-s": "rougeS", "rouge-w": "rougeW", "rouge-lsum": "rougeLsum"}
    for name, case in published_cases(*variants).items():
        inputs = case["inputs"]
        candidate = inputs.get("candidate") or "\n".join(inputs["candidate_sentences"])
        result = mc.sentence_rouge(candidate, inputs["reference"], variants[case["topic"]], weight=2)
        for step, published in case["published"].items():
            assert agrees({"f1": result.f_measure, "recall": result.recall}[step], published), name
        if matrix := case["recomputed"].get("matrix_rows_reference"):
            assert result.lcs().matrix.tolist() == matrix


@pytest.mark.parametrize("seed", range(12))
def test_every_cell_of_a_large_matrix_obeys_the_rule(either_way, seed):
    draw = random.Random(seed)
    candidate, reference = (draw.choices("abcdefg", k=draw.choice([1, 61, 62, 63, 124, 150])) for _ in range(2))
    result = mc.sentence_rouge(" ".join(candidate), " ".join(reference))
    table = [[0] * (len(candidate) + 1) for _ in range(len(reference) + 1)]
    for i, row in enumerate(reference, 1):
        for j, column in enumerate(candidate, 1):
            table[i][j] = table[i - 1][j - 1] + 1 if row == column else max(table[i - 1][j], table[i][j - 1])
    assert result.lcs().matrix.tolist() == table
    assert result.final.overlap == len(result.lcs().matches) == table[-1][-1]


def test_one_result_gives_the_other_variants_with_its_own_settings():
    result = mc.sentence_rouge("police kill the gunman", ["the gunman", POLICE], "rougeL", multi_reference="pooled")
    recalls = {name: other.final.recall_ratio for name, other in result.under(["rouge1", "rouge2", "rouge3"]).items()}
    assert recalls == {"rouge1": (5, 6), "rouge2": (2, 4), "rouge3": (0, 2)}
