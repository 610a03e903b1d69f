"""Edit distance, WER, CER and TER against published values, NLTK, jiwer and sacreBLEU."""

import json
import random

import jiwer
import pytest
from hypothesis import given, settings
from nltk import edit_distance
from sacrebleu.metrics import TER

import metrics_core as mc
from metrics_core.support.compiled import compiling
from tests.support import awkward, awkward_references, sentences, shared_file, shared_lines


def cases(topic):
    found = json.loads(shared_file("cases/next-lessons.json").read_text(encoding="utf-8"))
    return [(case["input"], case["expected"]) for case in found if case["topic"] == topic]


def test_the_textbooks_matrix():
    for asked, expected in cases("edit_distance"):
        result = mc.sentence_cer(asked["target"], asked["source"], substitution_cost=asked["substitution_cost"])
        assert result.edits == result.alignment().distance == expected["distance"]
        if "table" in expected:
            assert result.alignment().matrix.tolist() == expected["table"]


def test_published_rates():
    # A line that is right is added where every reference is empty, which is refused. Its length is 1.
    for asked, expected in cases("wer"):
        extra = [] if any(asked["references"]) else ["a"]
        result = mc.corpus_wer(asked["hypotheses"] + extra, asked["references"] + extra, "jiwer")
        assert result.score == pytest.approx(expected["wer"], abs=5e-5)
    for asked, expected in cases("ter"):
        extra = [] if any(asked["references"][0]) else ["a"]
        changes = {"tokenizer": "13a", "lowercase": False} if asked["options"] else {}
        result = mc.corpus_ter(asked["hypotheses"] + extra, asked["references"] + extra, "sacrebleu", **changes)
        assert (result.edits, result.reference_length - len(extra)) == (expected["num_edits"], expected["ref_length"])
        assert 100 * (result.line_scores[0] if extra else result.score) == pytest.approx(expected["score"])


@given(sentences, sentences)
def test_the_edits_spell_both_texts_and_cost_the_distance(candidate, reference):
    for cost in (1, 2):
        found = mc.sentence_wer(candidate, reference, substitution_cost=cost).alignment()
        paid = cost * found.count("substitute") + found.count("delete") + found.count("insert")
        assert paid == found.distance == edit_distance(reference.split(), candidate.split(), cost)
        assert [edit.reference for edit in found.edits if edit.reference] == reference.split()
        assert [edit.candidate for edit in found.edits if edit.candidate] == candidate.split()
    shifting = mc.sentence_ter(candidate, reference)
    assert shifting.working().edits == shifting.edits <= mc.sentence_wer(candidate, reference).edits


@settings(max_examples=60)
@given(awkward, awkward_references)
def test_the_presets_equal_their_tools_on_awkward_text(candidate, references):
    for ours, theirs in ((mc.sentence_wer, jiwer.wer), (mc.sentence_cer, jiwer.cer)):
        lowest = min(theirs(reference, candidate) for reference in references)
        assert ours(candidate, references, "jiwer").score == pytest.approx(lowest, abs=1e-9)
    expected = TER().sentence_score(candidate, references).score / 100
    assert mc.sentence_ter(candidate, references, "sacrebleu").score == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(("compiled", "lines"), [(False, 20), (True, 200)])
def test_a_real_corpus(compiled, lines):
    outputs, references = shared_lines("ted.sys1.detok.eng")[:lines], shared_lines("ted.ref.detok.eng")[:lines]
    with compiling(compiled):
        assert mc.corpus_wer(outputs, references, "jiwer").score == pytest.approx(jiwer.wer(references, outputs))
        assert mc.corpus_cer(outputs, references, "jiwer").score == pytest.approx(jiwer.cer(references, outputs))
        ours = mc.corpus_ter(outputs, references, "sacrebleu").score
    assert ours == pytest.approx(TER().corpus_score(outputs, [references]).score / 100, abs=1e-9)


@pytest.mark.parametrize(("n", "m", "kinds"), [(30, 30, 2), (2, 130, 9), (20, 90, 40), (90, 20, 40), (70, 70, 70)])
def test_ter_keeps_sacrebleus_limits(n, m, kinds):
    draw = random.Random(n + m)
    candidate, reference = (" ".join(str(draw.randrange(kinds)) for _ in range(size)) for size in (n, m))
    with compiling():
        result = mc.sentence_ter(candidate, reference, "sacrebleu")
    assert result.edits == TER().sentence_score(candidate, [reference]).num_edits
    assert kinds > 2 or "shifts_given_up" in [found.code for found in result.notices]


def test_only_sacrebleus_band_misses_a_long_omission():
    words = [f"w{number}" for number in range(130)]
    with compiling():
        edits = [
            mc.sentence_ter(" ".join(words[70:]), " ".join(words), name).edits for name in ("textbook", "sacrebleu")
        ]
    assert edits[0] == 70 < edits[1]


def test_rates_pass_one_and_an_empty_candidate_is_all_wrong():
    assert mc.sentence_wer("oh yes yes sir", "yes").score == 3
    empty = mc.sentence_wer("", "a b")
    assert (empty.score, [found.code for found in empty.notices]) == (1, ["empty_candidate_edited"])


def test_the_system_with_fewer_errors_is_the_better():
    references = ["a b c", "d e f"]
    for metric in ("wer", "cer", "ter", "bleu"):
        assert mc.paired_bootstrap(["a x c", "d e y"], references, references, metric).better == "b"


def test_oversized_texts_are_refused():
    with pytest.raises(mc.InputError, match="TER takes up to 1,000"):
        mc.sentence_ter("a " * 1001, "a")
    with pytest.raises(mc.InputError, match="matrix of edits"):
        mc.sentence_cer("a" * 40_000, "b" * 40_000)


@pytest.mark.parametrize(
    ("typed", "verdict"), [("1.5", "right"), ("3/2", "right"), ("150%", "right"), ("150", "right"), ("1", "wrong")]
)
def test_homework_takes_a_rate_above_one(typed, verdict):
    assert mc.check_answers("wer", "x y z", ["a b"], {"wer": typed})["wer"].verdict == verdict
