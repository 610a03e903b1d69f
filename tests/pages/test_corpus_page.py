import io
import json
import re

import openpyxl
import pytest
import sacrebleu

import metrics_core as mc
from metrics_core.tools.evaluation import evaluate
from metrics_core.tools.files.aligned import align
from metrics_ui.reports import REPORTS, Report, scores_csv
from tests.core.test_files import workbook
from tests.pages.driver import alerts, field, run, visit

A = ["The ferry leaves at noon.", "Cats were running in the yard.", "It rained on the harbour all day."] * 4
B = ["the ferry leaves at noon", "cat was run in the yard", "it rained on the harbour all day"] * 4
REFERENCES = ["The ferry leaves at noon.", "The cats run in the yard.", "It rained on the harbour all day."] * 4


def pasted(a=A, b=B, references=REFERENCES, **more):
    boxes = {"system_a": a, "system_b": b, "reference_1": references}
    return visit("corpus", source="paste", **{key: "\n".join(lines) for key, lines in boxes.items()}, **more)


def verdict(app):
    return next(text.value for text in app.markdown if "p = " in text.value)


def tools_bleu(outputs):
    return sacrebleu.corpus_bleu(outputs, [REFERENCES]).score


def test_the_figure_to_quote_is_the_one_tested():
    app = pasted()
    assert app.dataframe[0].value["sacreBLEU"][1].startswith(f"{tools_bleu(B):.2f}")
    assert f"**{tools_bleu(B) - tools_bleu(A):+.2f}**" in verdict(app) and "unlikely" in verdict(app)
    # Without case and punctuation only four lines differ, which can never give a p under 1/8.
    assert float(app.dataframe[1].value.set_index("Metric")["p"]["BLEU"]) >= 0.125


def test_the_downloads_hold_the_quoted_score_its_difference_and_p():
    texts = align({"A": A, "B": B}, {"R": REFERENCES})
    report = Report(evaluate(texts, [(["bleu"], {})]), evaluate(texts, [(["bleu"], {"preset": "sacrebleu"})]), "A")
    p = mc.paired_bootstrap(A, B, REFERENCES, "bleu", "sacrebleu").p_value
    header, *rows = openpyxl.load_workbook(io.BytesIO(REPORTS["xlsx"](report)))["scores"].values
    in_json = json.loads(REPORTS["json"](report))["scores"]["B"]["sacreBLEU"]
    for entry in (in_json, dict(zip(header, rows[2], strict=True))):
        found = [entry[key] for key in ("score", "difference", "p_value")]
        assert found == pytest.approx([tools_bleu(B), tools_bleu(B) - tools_bleu(A), p])
        assert entry["baseline"] == "A" and "tok:13a" in entry["signature"]
    assert f"B,sacreBLEU,{in_json['score']}" in scores_csv(report).decode()


def test_it_says_where_the_tool_would_differ():
    app = pasted(reference_2="\n".join(["a ferry", "", *REFERENCES[2:]]))
    assert "the first on line 2" in alerts(app) and "length 0" in alerts(app)


def test_stemming_stems():
    # cat, run, in, the, yard: 5 of 6 words on each side. Unstemmed, "cat" is lost.
    rouge = [
        pasted(A[1:2], B[1:2], REFERENCES[1:2], stem=stem).dataframe[0].value["ROUGE-1"][1] for stem in ("true", "0")
    ]
    assert [text[:6] for text in rouge] == ["0.8333", "0.6667"]


def test_a_notice_counts_lines_as_the_file_does():
    assert "first on line 4" in alerts(pasted(["a b", "", "", "", "c"], [], ["a b", "", "", "d", "c"]))


def test_no_system_is_compared_with_itself():
    app = pasted(system="1", baseline="1")
    assert "System A ` minus ` System B" in verdict(app) and not app.warning
    assert "System B ` minus ` System A" in verdict(run(field(app, "system").set_value("2")))


@pytest.mark.parametrize("copies", [1, 20])
def test_in_python_prints_the_pages_numbers(copies, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    boxes = {"System A": A * copies, "System B": B * copies, "References": REFERENCES * copies}
    for name, lines in boxes.items():
        (tmp_path / f"{name}.txt").write_text("\n".join(lines))
    app = visit("corpus", source="paste", stem="true", lowercase="false")
    for key, lines in zip(("system_a", "system_b", "reference_1"), boxes.values(), strict=True):
        run(field(app, key).set_value("\n".join(lines)))
    exec(next(code.value for code in app.code if "import metrics_core" in code.value), {})
    printed = [float(number) for number in re.findall(r"-?\d+\.\d+", capsys.readouterr().out)]
    cells = " ".join(app.dataframe[0].value.to_numpy().ravel())
    shown = re.findall(r"\d+\.\d+", cells) + re.findall(r"\*\*(?:p = )?(.*?)\*\*", verdict(app))
    rounded = [f"{number:.{len(text.split('.')[1])}f}" for number, text in zip(printed, shown, strict=True)]
    assert rounded == shown


def uploaded(systems, references=()):
    app = visit("corpus", source="upload")
    for box, files in zip(app.file_uploader, (systems, references), strict=True):
        box.set_value([(name, data, "text/plain") for name, data in files])
    return run(app)


def column_boxes(app):
    return [box for box in app.multiselect if box.label.startswith("Columns")]


def test_a_text_file_on_its_own_asks_for_references():
    app = uploaded([("out.txt", '"눈이 온다, 하고 말했다.\n그래, 정말, 온다'.encode("cp949"))])
    assert "Now add references" in app.info[0].value and not app.error and not column_boxes(app)


def test_each_file_has_its_own_sheet_and_columns(capsys, tmp_path, monkeypatch):
    book = workbook(dev=[["mine", "note"], ["no", ""]], test=[["mine", "note"], ["눈이 많이 왔다", ""]])
    files = {"runs.xlsx": book, "ref.txt": "오늘 눈이 많이 왔다".encode("cp949")}
    app = uploaded(*([file] for file in files.items()))
    app = run(app.selectbox[0].set_value("test"))
    assert "Pick this table’s columns of outputs" in alerts(app) and "--" not in alerts(app)
    app = run(column_boxes(app)[0].set_value(["1. mine"]))
    assert app.dataframe[0].value["ROUGE-1"][0].startswith("0.8571")  # 2 · 3 / (3 + 4)
    assert any("ref.txt" in text.value and "CP949" in text.value for text in app.caption)
    monkeypatch.chdir(tmp_path)
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    exec(next(code.value for code in app.code if "import metrics_core" in code.value), {})
    assert "rouge1 0.8571" in capsys.readouterr().out


@pytest.mark.parametrize("lesson", ["rouge-lsum", "bleu", "chrf"])
def test_a_line_with_a_models_marks_opens_in_its_lesson(lesson):
    assert not visit(lesson, candidate="dogs ba@@ rk<q>owls hoot<pad>", references="owls hoot<q>dogs bark").error


def test_two_tables_that_each_hold_the_references_are_compared():
    app = uploaded([("a.csv", b"hyp,ref\na b,a b"), ("b.csv", b"hyp,ref\na c,a b")])
    assert [text[:6] for text in app.dataframe[0].value["ROUGE-1"]] == ["1.0000", "0.5000"]
