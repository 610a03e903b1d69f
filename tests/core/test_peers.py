"""A tool's preset gives that tool's number, checked against the real libraries."""

import json
import warnings

import bleuscore
import pytest
import sacrebleu
from hypothesis import assume, example, given
from hypothesis import strategies as st
from nltk.translate import bleu_score as nltk_bleu
from rouge_score.rouge_scorer import RougeScorer

import metrics_core as mc
from metrics_core.text.tool_tokenizers import has_morphemes
from tests.support import awkward, awkward_references, missing, sentences, shared_file, shared_lines

ROUGES = ["rouge1", "rouge2", "rouge3", "rougeL", "rougeLsum"]

candidates = awkward | sentences
references = awkward_references | st.lists(sentences, min_size=1, max_size=3)
related = st.tuples(awkward, awkward, awkward.filter(str.strip)).map(
    lambda p: (p[0] + p[2], [p[2] + p[1], p[1] + p[2] + p[0]])
)
pairs = st.tuples(candidates, references) | related
corpora = st.lists(pairs, min_size=1, max_size=4)
tokenizers = st.sampled_from(["13a", "intl", "zh", "char", "none"])
smoothings = st.sampled_from(["none", "floor", "add-k", "exp"])


def close(value):
    return pytest.approx(value, abs=1e-9)


def transposed(groups):
    """sacreBLEU wants one list for each set of references, with None where one is missing."""
    return [[group[i] if i < len(group) else None for group in groups] for i in range(max(map(len, groups)))]


@given(pairs, tokenizers, smoothings, st.booleans())
@example(("in 2024. end-\nless end-\n", [".5 in 2024. endless end-"]), "13a", "exp", False)
@example(("a <skipped> b 2024.\n", ["a b 2024. "]), "intl", "exp", True)
def test_sacrebleu_sentence_bleu(pair, tokenizer, smoothing, lowercase):
    expected = sacrebleu.sentence_bleu(*pair, smooth_method=smoothing, tokenize=tokenizer, lowercase=lowercase)
    found = mc.sentence_bleu(*pair, "sacrebleu", tokenizer=tokenizer, smoothing=smoothing, lowercase=lowercase)
    assert found.score == close(expected.score / 100)
    assert (found.candidate_length, found.reference_length) == (expected.sys_len, expected.ref_len)


@given(corpora, tokenizers, smoothings)
def test_sacrebleu_corpus_bleu(either_way, corpus, tokenizer, smoothing):
    outputs, groups = zip(*corpus, strict=True)
    expected = sacrebleu.corpus_bleu(outputs, transposed(groups), smooth_method=smoothing, tokenize=tokenizer)
    assert mc.corpus_bleu(outputs, groups, "sacrebleu", tokenizer=tokenizer, smoothing=smoothing).score == close(
        expected.score / 100
    )


@given(corpora, st.sampled_from([0, 2]), st.booleans())
def test_sacrebleu_chrf(corpus, word_order, by_order):
    outputs, groups = zip(*corpus, strict=True)
    theirs = {"word_order": word_order, "eps_smoothing": by_order}
    ours = {"word_order": word_order, "averaging": "f" if by_order else "precision-recall"}
    assert mc.sentence_chrf(*corpus[0], "sacrebleu", **ours).score == close(
        sacrebleu.sentence_chrf(*corpus[0], **theirs).score / 100
    )
    if not by_order:  # There, its 1e-16 in place of 0 decides between references that match nothing.
        expected = sacrebleu.corpus_chrf(outputs, transposed(groups), **theirs).score / 100
        assert mc.corpus_chrf(outputs, groups, "sacrebleu", **ours).score == close(expected)


@given(corpora, st.integers(0, 3), st.sampled_from([(0.25,) * 4, (0.5, 0.5), (1, 0, 0, 0), (0.98, 0.01, 0.01)]))
def test_nltk(corpus, method, weights):
    outputs, groups = zip(*corpus, strict=True)
    smoothing = getattr(nltk_bleu.SmoothingFunction(), f"method{method}")
    with warnings.catch_warnings(action="ignore"):
        expected = nltk_bleu.corpus_bleu(
            [[r.split() for r in g] for g in groups], [o.split() for o in outputs], weights, smoothing
        )
    found = mc.corpus_bleu(outputs, groups, "nltk", smoothing=f"method{method}", weights=weights)
    assert found.score == pytest.approx(expected, rel=1e-9, abs=0)


@given(corpora, st.booleans())
def test_huggingface_through_its_rust_port(corpus, smooth):
    # evaluate fetches its scorer from the internet when it runs. bleuscore is an independent port of that scorer.
    outputs, groups = map(list, zip(*corpus, strict=True))
    assume(any(map(str.strip, outputs)) and "\x1c" not in "".join(outputs + sum(groups, [])))  # noqa: RUF017
    expected = bleuscore.compute(references=groups, predictions=outputs, max_order=4, smooth=smooth)["bleu"]
    assert mc.corpus_bleu(outputs, groups, "huggingface", smoothing="add-k-all" if smooth else "none").score == close(
        expected
    )


@given(
    pairs | st.tuples(*[st.lists(sentences, min_size=1, max_size=3).map("\n".join)] * 2).map(lambda p: (p[0], [p[1]])),
    st.booleans(),
)
def test_rouge_score(either_way, pair, stem):
    expected = RougeScorer(ROUGES, use_stemmer=stem).score_multi(pair[1], pair[0])
    for variant in ROUGES:
        found = mc.sentence_rouge(*pair, variant, "rouge-score", stem=stem)
        assert (found.precision, found.recall, found.f_measure) == close(tuple(expected[variant]))


@pytest.mark.parametrize(
    ("system", "reference_files", "tokenizer"),
    [
        ("ted.sys1.detok.eng", ["ted.ref.detok.eng"], "13a"),
        ("generaltest2022.de-en.hyp.LT22.en", [f"generaltest2022.de-en.ref.{name}.en" for name in "AB"], "intl"),
        ("wmt25.en-ko.Laniqo.ko", ["wmt25.en-ko.Algharb.ko"], "ko-mecab"),
    ],
)
def test_real_translations(system, reference_files, tokenizer):
    if tokenizer == "ko-mecab" and not has_morphemes():
        missing("the korean extra is not installed")
    outputs, sets = shared_lines(system), [shared_lines(name) for name in reference_files]
    groups = list(zip(*sets, strict=True))
    expected = sacrebleu.corpus_bleu(outputs, sets, tokenize=tokenizer).score / 100
    assert mc.corpus_bleu(outputs, groups, "sacrebleu", tokenizer=tokenizer).score == close(expected)
    expected = sacrebleu.corpus_chrf(outputs, sets, word_order=2).score / 100
    assert mc.corpus_chrf(outputs, groups, "sacrebleu", word_order=2).score == close(expected)


def test_real_summaries():
    rows = [json.loads(line) for line in shared_file("data/realsumm.jsonl").read_text(encoding="utf-8").splitlines()][
        ::8
    ]
    outputs, wanted = [row["hyp"] for row in rows], [row["ref"] for row in rows]
    scorer = RougeScorer(ROUGES, use_stemmer=True)
    expected = [scorer.score(reference, output) for output, reference in zip(outputs, wanted, strict=True)]
    for variant, found in mc.corpus_rouge(outputs, wanted, ROUGES, "rouge-score", stem=True).items():
        assert found.line_scores.tolist() == close([line[variant].fmeasure for line in expected])
