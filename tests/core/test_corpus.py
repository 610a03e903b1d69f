import json

import numpy as np
import pandas as pd
import pytest
import sacrebleu
from click.testing import CliRunner

import metrics_core as mc
from metrics_core.scoring.catalogue import sacrebleu_signature
from metrics_core.text import segments
from metrics_core.tools.mismatches import commonest_mismatches
from metrics_ui.cli import main
from tests.support import shared_lines

OUTPUTS = ["the ferry leaves at noon", "a small boat drifts slowly past the long grey harbour wall"]
REFERENCES = ["the ferry leaves at noon", "one little boat drifts slowly past a tall stone pier today"]
BLEU = pytest.approx(0.4445698525097307)


@pytest.mark.parametrize("wrap", [tuple, iter, np.array, lambda lines: pd.Series(lines, index=[7, 3])])
def test_any_iterable_will_do(wrap):
    assert mc.corpus_bleu(wrap(OUTPUTS), wrap(REFERENCES)).score == BLEU
    assert mc.paired_bootstrap(wrap(OUTPUTS), wrap(OUTPUTS), wrap(REFERENCES)).p_value == 1


def test_a_frame_of_references_is_read_by_row():
    assert mc.corpus_bleu(OUTPUTS, pd.DataFrame({"a": REFERENCES, "b": [None, None]})).score == BLEU


@pytest.mark.parametrize(
    ("outputs", "references"),
    [("ab", ["a", "b"]), (["a", "b"], "ab"), (OUTPUTS, [REFERENCES]), ([], []), ({"a"}, ["a"])],
)
def test_wrong_shapes_are_refused(outputs, references):
    with pytest.raises(mc.InputError):
        mc.corpus_bleu(outputs, references)


def test_chunks_change_nothing_and_report_progress(monkeypatch):
    monkeypatch.setattr(segments, "CHUNK_CHARACTERS", 10)
    reports = []
    assert mc.corpus_bleu(OUTPUTS, REFERENCES, progress=reports.append).score == BLEU
    assert reports == [0.5, 1]


def test_each_lines_score_is_its_sentence_score():
    outputs, references = [*OUTPUTS, "see you"], [*REFERENCES, "see you"]
    expected = [sacrebleu.sentence_bleu(c, [r]).score / 100 for c, r in zip(outputs, references, strict=True)]
    assert mc.corpus_bleu(outputs, references, "sacrebleu").to_frame()["score"].tolist() == pytest.approx(expected)
    assert mc.corpus_rouge(outputs, references)["rouge1"].to_frame()["recall"].tolist() == pytest.approx([1, 5 / 11, 1])
    assert mc.corpus_chrf(outputs, references).to_frame()["candidate"].tolist() == outputs


def test_the_interval_is_seeded_and_as_wide_as_sacrebleus():
    outputs, references = shared_lines("ted.sys1.detok.eng"), shared_lines("ted.ref.detok.eng")
    result, theirs = mc.corpus_bleu(outputs, references, "sacrebleu"), sacrebleu.BLEU()
    low, high = result.confidence_interval()
    assert (low, high) == result.confidence_interval() != result.confidence_interval(seed=1)
    theirs.corpus_score(outputs, [references])
    assert sacrebleu_signature(result) == f"sacreBLEU {theirs.get_signature()}"
    assert 50 * (high - low) == pytest.approx(theirs.corpus_score(outputs, [references], n_bootstrap=1000)._ci, rel=0.1)


def test_equally_good_systems_are_seldom_called_different():
    draw = np.random.default_rng(0)

    def system():
        return [" ".join(draw.choice(list("abcdefgh"), 6)) for _ in range(60)]

    p_values = [
        mc.paired_bootstrap(system(), system(), ["a b c d"] * 60, "rouge1", samples=200).p_value for _ in range(100)
    ]
    assert 1 <= sum(p < 0.05 for p in p_values) <= 11
    assert mc.paired_bootstrap(system(), ["a b c d"] * 60, ["a b c d"] * 60, "rouge1").p_value == 1 / 1001


def test_missed_and_invented_ngrams():
    result = mc.corpus_bleu(["a a x", "x b"], [["a b c", "z"], "b c"])
    words, pairs = (commonest_mismatches(result.segments, result.settings, n) for n in (1, 2))
    assert (words.missed, words.invented) == ([(("c",), 2), (("b",), 1)], [(("x",), 2), (("a",), 1)])
    assert pairs.missed == [(("b", "c"), 2), (("a", "b"), 1)]


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, lines in {"out": OUTPUTS, "ref": REFERENCES, "short": OUTPUTS[:1]}.items():
        (tmp_path / name).write_text("\n".join(lines))
    pd.DataFrame({"prediction": OUTPUTS, "target": REFERENCES}).to_csv("both.csv")
    return lambda *words: CliRunner().invoke(main, words, catch_exceptions=False)


def test_the_score_command(command):
    for files in (["out", "ref"], ["both.csv"]):
        printed = json.loads(command("score", *files, "--metrics", "bleu,chrf,ROUGE-L", "--json").stdout)
        assert list(printed) == ["bleu", "chrf", "rougeL"]
        assert printed["bleu"]["score"] == BLEU
        assert printed["rougeL"]["signature"].startswith("rougeL|")
    assert "0.6250" in command("score", "out", "ref", "--set", "weights=1", "--confidence", "-o", "lines.csv").stdout
    assert pd.read_csv("lines.csv")["bleu"].tolist() == pytest.approx([1, 5 / 11])


def test_compare_tests_the_figure_to_quote_beside_the_textbooks(command):
    usual, textbook = (
        json.loads(command("compare", "ref", "out", "-r", "ref", "--json", *preset).stdout)["out"]
        for preset in ([], ["--preset", "textbook"])
    )
    quoted = usual.pop("sacreBLEU")
    assert usual == textbook and textbook["bleu"]["score"] == BLEU
    assert quoted["difference"] == pytest.approx(sacrebleu.corpus_bleu(OUTPUTS, [REFERENCES]).score - 100)
    assert command("compare", "ref", "out", "-r", "ref").stdout.splitlines()[1].startswith("sacreBLEU")


def test_the_compare_and_explain_commands(command):
    assert json.loads(command("compare", "out", "out", "-r", "ref", "--json").stdout)["out (2)"]["bleu"]["p_value"] == 1
    working = command("explain", "the the the", "the cat", "--set", "max_order=1").stdout
    assert "Max_Ref_Count" in working and "p₁ = 1/3" in working
    assert "최장 공통 부분 수열" in command("explain", "a b", "a c", "-m", "rougeL", "--lang", "ko").stdout


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("out short", "2 lines but short has 1"),
        ("nowhere ref", "nowhere cannot be opened"),
        ("out", "file of references"),
        ("out ref --metrics comet", "comet"),
        ("out ref --metrics rouge1 --preset nltk", "does not define"),
        ("out ref --set colour=red", "colour"),
        ("both.csv -o both.csv", "cannot be written"),
    ],
)
def test_bad_input_exits_with_one_message(command, words, cause):
    result = command("score", *words.split())
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert cause in result.stderr


def test_one_line_proves_nothing():
    assert mc.paired_bootstrap(["a b c d x"], ["a b c d e"], ["a b c d e"]).p_value == 1


def test_counts_stay_right_when_the_hash_table_has_to_start_over():
    # The highest code points use up the table's keys within 70,000 rounds.
    lines = 30_000
    result = mc.corpus_chrf(["abcab\U0010fffd"] * lines, ["cabd"] * lines, char_order=4)
    assert [order.precision.numerator for order in result.orders] == [3 * lines, 2 * lines, lines, 0]
