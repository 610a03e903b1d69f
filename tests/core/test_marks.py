"""A model's own marks, and scripts without spaces."""

import pytest
import sacrebleu

import metrics_core as mc

PADDED = "dogs bark" + " <pad>" * 4, "rain fell" + " <pad>" * 4
PIECES = "the inter@@ nation@@ al air@@ port closed", "the inter@@ nation@@ al air@@ port opened"
THAI = "ฉันชอบกินข้าวผัดทุกวัน", "ฉันชอบกินขนมปังทุกวัน"


def codes(result):
    return [found.code for found in result.notices]


@pytest.mark.parametrize("pair", [PADDED, PIECES])
def test_marks_earn_nothing_by_default_and_a_tool_says_that_they_do(pair):
    assert mc.sentence_bleu(*pair).score == 0
    assert mc.corpus_bleu([pair[0]] * 3_000, [pair[1]] * 3_000).score == 0  # Long text takes another route.
    tools = mc.sentence_bleu(*pair, preset="sacrebleu")
    assert 100 * tools.score == pytest.approx(sacrebleu.sentence_bleu(pair[0], [pair[1]]).score)
    assert "marks_scored" in codes(tools)


@pytest.mark.parametrize(
    "marked",
    [
        "the \x1b[1;32mairport\x1b[0m",
        "<s>the airport</s><pad>",
        "[CLS] the airport [SEP]",
        "<pad> ▁the ▁air port",
        "the air@@ port<|endoftext|>",
        "the airport<end_of_turn><｜end▁of▁sentence｜>",
    ],
)
def test_marked_text_scores_as_the_plain_text(marked):
    assert mc.tokenize(marked) == ("the", "airport")
    result = mc.sentence_chrf(marked, "the airport")
    assert result.score == 1 and "markup_scored" not in codes(result)


def test_ordinary_text_keeps_its_words():
    assert mc.tokenize("## a @@ b@c C# <unk> List<T> [pad]") == ("a", "b", "c", "c", "unk", "list", "t", "pad")


@pytest.mark.parametrize("mark", ["<q>", " <n> "])
def test_a_summarizers_mark_ends_a_sentence(mark):
    pair = f"dogs bark{mark}owls hoot", f"owls hoot{mark}dogs bark"
    scores = mc.corpus_scores(["rougeL", "rougeLsum"], [pair[0]], [pair[1]])
    assert [result.score for result in scores.values()] == [0.5, 1]


def test_word_pieces_get_a_notice_and_hidden_digits_are_left_alone():
    assert "word_pieces" in codes(mc.sentence_bleu("the air ##port", "the airport"))
    assert mc.tokenize("the ##th day") == ("the", "th", "day")


def test_unknown_words_that_match_each_other_get_a_notice():
    assert "unknown_matches" in codes(mc.sentence_bleu("dogs <unk> <unk> now", "rain <unk>"))
    assert "unknown_matches" not in codes(mc.corpus_bleu(["dogs <unk> <unk>", "<unk>"], ["rain", "owls"]))


def test_markup_in_plain_strings_gets_a_notice():
    assert "markup_scored" in codes(mc.sentence_bleu('<seg id="1">dogs</seg>', '<seg id="1">rain</seg>'))


def test_thai_is_cut_into_letters_with_their_marks():
    assert mc.tokenize("กินข้าว ๒๕ ok") == ("กิ", "น", "ข้", "า", "ว", "๒๕", "ok")
    # Of 16 letters each, 7 are shared before the word that differs, 4 after it, and ข is not ข้.
    assert mc.corpus_scores(["rougeL"], THAI[:1], THAI[1:])["rougeL"].score == pytest.approx(11 / 16)
    assert mc.sentence_bleu(*THAI).score > 0
    assert "unspaced_script" in codes(mc.sentence_bleu(*THAI, preset="sacrebleu"))
