import json
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import metrics_core as mc
from metrics_core.text.bpe import size
from metrics_core.text.word_counts import read_word_counts
from tests.support import shared_file

SENNRICH = {"low": 5, "lower": 2, "newest": 6, "widest": 3}
corpora = st.dictionaries(st.text("ab가나", min_size=1, max_size=7), st.integers(1, 9), min_size=1, max_size=6)


def test_published_merges_counts_and_encodings():
    cases = json.loads(shared_file("cases/next-lessons.json").read_text(encoding="utf-8"))
    ours = [c for c in cases if c["topic"] == "bpe" and c["input"].get("tie", "first seen") == "first seen"]
    assert len(ours) == 2
    for given_, expected in ((case["input"], case["expected"]) for case in ours):
        bpe = mc.train_bpe(given_["words"], given_["merges"], given_["end_of_word"])
        assert list(map(list, bpe.merges)) == expected["merges"]
        assert bpe.counts == expected.get("counts", bpe.counts)
        for word, tokens in zip(given_.get("encode", []), expected.get("encoded", []), strict=True):
            assert [token if token in bpe.vocabulary else "[UNK]" for token in bpe.encode(word)] == tokens


def test_sennrichs_ten_merges():
    made = "es est est</w> lo low ne new newest</w> low</w> wi"
    assert " ".join(map("".join, mc.train_bpe(SENNRICH).merges)) == made


def test_hangul_is_cut_into_syllables_however_it_was_saved():
    text = unicodedata.normalize("NFD", "학교에서 집에서 바다는 바다를")
    bpe = mc.train_bpe(text, 3)
    assert bpe.merges == [("에", "서"), ("에서", "</w>"), ("바", "다")]
    assert bpe.encode(unicodedata.normalize("NFD", "바다에서")) == ["바다", "에서</w>"]


def test_a_run_is_counted_with_overlap_and_merged_from_the_left():
    bpe = mc.train_bpe({"aaa": 2}, 1, None)
    assert (bpe.counts, bpe.encode("aaaaa")) == ([4], ["aa", "aa", "a"])


@given(corpora, st.integers(0, 12), st.text("ab가나", min_size=1, max_size=9))
def test_encoding_agrees_with_the_tokenizers_library_and_loses_nothing(words, merges, word):
    models = pytest.importorskip("tokenizers.models")
    bpe = mc.train_bpe(words, merges, None)
    vocabulary = {token: at for at, token in enumerate(dict.fromkeys([*"ab가나", *bpe.vocabulary]))}
    assert bpe.encode(word) == [token.value for token in models.BPE(vocabulary, bpe.merges).tokenize(word)]
    assert "".join(bpe.encode(word)) == word
    for last in bpe.rounds()[-1:]:
        assert size(last.after) == sum(len(bpe.encode(word)) * f for word, f in words.items())


@pytest.mark.parametrize(
    "typed",
    [
        "low 5, it's 1000",
        "low: 5\r\nit’s: 1,000\r\n",
        "5 low\n1000 it's",
        '("low", 5), ("it\'s", 1000)',
        "low×2; it's×1000; low×3",
    ],
)
def test_counts_are_read_as_books_print_them(typed):
    assert read_word_counts(typed) == {"low": 5, "it's": 1000}


@pytest.mark.parametrize(
    "typed",
    [
        "l o w </w>: 5\nn e w e r </w>: 6\na </w>: 1",
        "vocab = {'l o w </w>' : 5, 'n e w e r </w>':6,\n  'a </w>': 1}",
        "5 l o w _\n6 n e w e r _\n1 a _",
        "l o w 5, n e w e r 6, a 1",
    ],
)
def test_words_may_be_spelled_out_as_in_the_paper(typed):
    assert read_word_counts(typed) == {"low": 5, "newer": 6, "a": 1}


def test_the_papers_own_dictionary_gives_its_first_merges():
    vocab = {"l o w </w>": 5, "l o w e r </w>": 2, "n e w e s t </w>": 6, "w i d e s t </w>": 3}
    assert mc.train_bpe(vocab, 4).merges == [("e", "s"), ("es", "t"), ("est", "</w>"), ("l", "o")]


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda: read_word_counts("low 5, lower, new 2"), "word_without_count"),
        (lambda: read_word_counts("{'l o w </w>': 5, 'n e w est</w>': 2}"), "word_without_count"),
        (lambda: read_word_counts("low 2.5"), "not_a_whole_number"),
        (lambda: mc.train_bpe(" "), "no_words"),
        (lambda: mc.train_bpe({"a b": 1}), "not_one_word"),
        (lambda: mc.train_bpe({"a": 0}), "not_a_whole_number"),
        (lambda: mc.train_bpe([("a", 1)]), "not_text"),
        (lambda: mc.train_bpe("a_b", end_of_word="_"), "mark_inside_word"),
        (lambda: mc.train_bpe("ab", end_of_word=True), "unusable_mark"),
        (lambda: mc.train_bpe("ab").encode("a b"), "not_one_word"),
        (lambda: mc.train_bpe(" ".join(map(str, range(9_000))), 5_000), "too_much_merging"),
    ],
)
def test_bad_input_is_refused_by_name(call, code):
    with pytest.raises(mc.InputError) as refusal:
        call()
    assert refusal.value.code == code and str(refusal.value)


@pytest.mark.parametrize("third", ["est </w>", "est+</w>", "('est', '</w>')", "est</w>", "est + </w> → est</w>"])
def test_homework_reads_a_merge_however_it_is_written(third):
    answers = {"merge1": "E, S", "merge3": third, "encoded": "l o w | est</w>", "corpus_size": "95 - 27"}
    checked = mc.check_answers("bpe", "lowest", ["low 5, lower 2, newest 6, widest 3"], answers, merges=3)
    assert [found.verdict for found in checked.values()] == ["right"] * 4


def test_homework_names_the_longest_match():
    checked = mc.check_answers("bpe", "cat", ["at 5, bat 1, cab 2"], {"encoded": "ca t"}, merges=2, end_of_word=None)
    assert checked["encoded"].causes == ["longest_match"]
