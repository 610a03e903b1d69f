import itertools
import sys
import unicodedata

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

import metrics_core as mc
from metrics_core.text.numbering import tokenize_all
from metrics_core.text.sentences import split_sentences
from metrics_core.text.tokenization import Tokenization
from tests.support import awkward


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It’s a well-lit, 3.5 m room!", "it's a well-lit 3.5 m room"),
        ("'quoted' — and -- dashes… end.Next", "quoted and dashes end next"),
        ("1,200 people at 10:30 in the U.S.A.", "1,200 people at 10:30 in the u.s.a"),
        ("U.S.A에서 왔다", "u.s.a에서 왔다"),
        ("今天 rainです", "今 天 rain で す"),
        ("नमस्ते दुनिया।", "नमस्ते दुनिया"),
        ("مَرْحَبًا، بك", "مَرْحَبًا بك"),
        ("\ufeffso\u00adft zero\u200bwidth", "soft zerowidth"),
        ("STRASSE Straße", "strasse strasse"),
        (unicodedata.normalize("NFD", "오늘 café"), "오늘 café"),
        ("사과·배, 3개를", "사과 배 3개를"),
    ],
)
def test_words_are_what_a_careful_person_counts(text, expected):
    assert mc.tokenize(text) == tuple(expected.split())


def test_punctuation_can_be_kept():
    assert mc.tokenize("Well-lit, $5.", tokenizer="words+punctuation") == ("well-lit", ",", "$", "5", ".")


def test_seven_words_give_7_6_5_and_4_ngrams():
    tokens = mc.tokenize("An adorable little boy is spreading smiles")
    assert [len(mc.ngrams(tokens, n)) for n in (1, 2, 3, 4, 8)] == [7, 6, 5, 4, 0]


@given(st.lists(awkward | st.text(), max_size=5))
def test_numbering_keeps_exactly_the_words_of_str_split(either_way, texts):
    raw = Tokenization(tokenizer="whitespace", lowercase=False, normalize=False)
    assert tokenize_all(texts, raw) == [tuple(text.split()) for text in texts]


@given(awkward)
def test_composed_and_decomposed_text_agree(text):
    assert mc.tokenize(unicodedata.normalize("NFD", text)) == mc.tokenize(unicodedata.normalize("NFC", text))


def test_sentences_end_at_punctuation_but_not_at_abbreviations():
    found = split_sentences('Mr. J. Kim paid 3.5, e.g. cash. "Why?" 몰라요.\n雨。晴れ')
    assert [sentence.strip() for sentence in found if sentence] == [
        "Mr. J. Kim paid 3.5, e.g. cash.",
        '"Why?"',
        "몰라요.",
        "雨。",
        "晴れ",
    ]


@pytest.mark.parametrize("arguments", [("a b c", 2), (["a"], 0)])
def test_ngrams_refuses_a_string_and_an_impossible_order(arguments):
    with pytest.raises(mc.InputError):
        mc.ngrams(*arguments)


AS_WRITTEN = {"lowercase": False, "normalize": False}


def scanned(text, keep_punctuation):
    """The documented rules, read a character at a time, for the few scripts that the test below draws on."""

    def kind(at):
        character = text[at] if 0 <= at < len(text) else " "
        category, name = unicodedata.category(character), unicodedata.name(character, "")
        if name.startswith(("CJK", "HIRAGANA")):
            return "ideograph"
        if category[0] in "LN":
            return "digit" if category == "Nd" else "latin" if name.startswith("LATIN") else "letter"
        return "accent" if category[0] == "M" else "blank" if character.isspace() else "mark"

    def is_initial(at):
        return kind(at) == "latin" and not {kind(at - 1), kind(at + 1)} & {"latin", "digit", "accent"}

    def joins(at):
        if text[at] in "'-_":
            return kind(at + 1) in in_words
        between_digits = text[at] in ".,:" and kind(at - 1) == kind(at + 1) == "digit"
        return between_digits or (text[at] == "." and is_initial(at - 1) and is_initial(at + 1))

    in_words, tokens, at = ("digit", "latin", "letter"), [], 0
    while at < len(text):
        start, is_word, at = at, kind(at) in in_words, at + 1
        if is_word or kind(start) == "ideograph" or (keep_punctuation and kind(start) != "blank"):
            while at < len(text) and (kind(at) == "accent" or (is_word and (kind(at) in in_words or joins(at)))):
                at += 1
            tokens.append(text[start:at])
    return tuple(tokens)


@given(st.text("aBé3٣.,:'-_ \t\n\xa0\u0301\u093e雨の한!") | st.text("aB3.' "))
def test_the_pattern_for_words_agrees_with_reading_by_hand(either_way, text):
    assert mc.tokenize(text, **AS_WRITTEN) == scanned(text, keep_punctuation=False)
    assert mc.tokenize(text, tokenizer="words+punctuation", **AS_WRITTEN) == scanned(text, keep_punctuation=True)


def test_a_symbol_in_angle_brackets_is_one_token():
    assert mc.tokenize("<s> a <UNK>, 1<2>0 </s>", "d2l") == ("<s>", "a", "<unk>", ",", "1", "<", "2", ">", "0", "</s>")
    # Dive into Deep Learning's own example: (4/5)^(1/2) · (2/4)^(1/4).
    assert round(mc.sentence_bleu("il est malade <unk> .", "il est malade .", "d2l", max_order=2).score, 3) == 0.752


def test_13a_agrees_with_sacrebleu_on_every_short_run_of_digits_and_marks():
    texts = ["".join(letters) for size in range(1, 7) for letters in itertools.product("a1.,-", repeat=size)]
    ours = tokenize_all(texts, Tokenization(tokenizer="13a", **AS_WRITTEN))
    assert ours == [tuple(Tokenizer13a()(text).split()) for text in texts]


def test_every_character_is_lowered_as_rouge_score_lowers_it():
    text = " ".join(f"A{chr(code)}b" for code in range(sys.maxunicode) if chr(code) != chr(code).lower())
    assert list(mc.tokenize(text, "rouge-score")) == regex.findall("[a-z0-9]+", text.lower())


@pytest.mark.parametrize("texts", [[], [""], ["", " ", "a  b", ""], ["\t"]])
def test_texts_with_no_tokens_keep_their_place(either_way, texts):
    assert tokenize_all(texts, Tokenization()) == [tuple(text.split()) for text in texts]


@pytest.mark.parametrize("tokenizer", ["words", "char", "13a", "intl", "ascii", "whitespace"])
def test_half_a_character_is_refused(either_way, tokenizer):
    with pytest.raises(mc.InputError, match="broken character"):
        mc.tokenize("a \ud83d b", "rouge-score", tokenizer=tokenizer)


@given(st.lists(st.text("ab1가A東é\u0301.,'-<>", min_size=1, max_size=4), max_size=6))
@pytest.mark.parametrize("tokenizer", ["words", "words+punctuation"])
def test_a_word_is_cut_the_same_among_others_as_alone(tokenizer, typed):
    alone = [token for word in typed for token in mc.tokenize(word, tokenizer=tokenizer)]
    assert list(mc.tokenize(" ".join(typed), tokenizer=tokenizer)) == alone
