import io
import json
import zipfile

import openpyxl
import pytest

import metrics_core as mc
from metrics_core.tools.files.aligned import read_aligned
from metrics_core.tools.files.sources import Picks
from metrics_core.tools.files.text import File
from metrics_ui.exports import to_csv, to_xlsx

OUTPUTS = ["오늘 아침에 눈이 내렸다", "", "NA", "null", "007", "1.50", 'say "yes", twice', "=1+1"]
REFERENCES = ["오늘 눈이 많이 왔다", "b", "c", "d", "e", "f", '"Yes," she said', "h"]


def table(name, data, **picks):
    found = read_aligned([File(name, data.encode() if isinstance(data, str) else data)], [], Picks(**picks))
    return list(found.systems.values()), list(found.references.values())


def workbook(**sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def quoted(rows, delimiter):
    return "".join(delimiter.join('"' + cell.replace('"', '""') + '"' for cell in row) + "\r\n" for row in rows)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
@pytest.mark.parametrize(("newline", "ending"), [("\n", ""), ("\r\n", "\r\n"), ("\r", "\r"), ("\n", "\n\n\n")])
def test_text_files_as_people_save_them(encoding, newline, ending):
    outputs = File("out.txt", (newline.join(OUTPUTS) + ending).encode(encoding))
    found = read_aligned([outputs], [File("ref.txt", "\n".join(REFERENCES).encode())], Picks())
    assert found.systems == {"out.txt": OUTPUTS}


def test_only_a_line_feed_ends_a_line():
    assert File("a", "a\u2028b\rc\x0cd\x85\ne\n".encode()).lines == ["a\u2028b\rc\x0cd\x85", "e"]


def test_unequal_files_are_refused_with_both_counts_and_names():
    with pytest.raises(mc.InputError, match=r"ref\.txt has 3 lines but out\.txt has 2"):
        read_aligned([File("out.txt", b"a\nb\n")], [File("ref.txt", b"a\nb\nc\n")], Picks())


ROWS = list(zip(OUTPUTS, REFERENCES, strict=True))
TITLED = [["Results, week 3"], [], [" Hypothesis ", "TARGET"], *ROWS[:3], ["", ""], *ROWS[3:]]
FORMS = {
    "a.csv": quoted([["candidate", "reference"], *ROWS], ","),
    "semicolon.csv": quoted(TITLED, ";"),
    "korean.csv": quoted([["후보 문장", "참조"], *ROWS], ",").encode("cp949"),
    "excel.txt": quoted(TITLED, "\t").encode("utf-16"),
    "script.tsv": "\n".join(map("\t".join, [["prediction", "ref"], *ROWS])),
    "a.xlsx": workbook(notes=[["see the next sheet"]], data=TITLED),
    "ours.xlsx": to_xlsx({"lines": [["candidate", "reference"], *ROWS]}),
    "a.jsonl": "\n\n".join(json.dumps({"system": "x", "hyp": c, "references": [r]}) for c, r in ROWS).replace(
        '"1.50"', "1.50"
    ),
    "a.json": json.dumps([{"Prediction": c, "Reference": r} for c, r in ROWS], indent=1),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_of_a_table_gives_the_same_text(name):
    assert table(name, FORMS[name]) == ([OUTPUTS], [REFERENCES])


def test_a_lone_quotation_mark_in_a_tsv_swallows_nothing():
    assert table("a.tsv", 'candidate\treference\n"He said\ta\nno."\tb\n') == ([['"He said', 'no."']], [["a", "b"]])


def test_a_number_in_a_workbook_reads_as_excel_shows_it():
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in (["candidate", "reference"], [7, 1.5]):
        book.active.append(row)
    book.active["A2"].number_format, book.active["B2"].number_format = "000", "0.00"
    book.save(data)
    assert table("a.xlsx", data.getvalue()) == ([["007"]], [["1.50"]])


def test_columns_can_be_picked():
    assert table("a.csv", "mine,theirs\na,b\n", candidates=["Mine"], references=["2"]) == ([["a"]], [["b"]])
    assert table("a.csv", "a,b\nc,d\n", candidates=["1"], references=["2"], has_header=False) == (
        [["a", "c"]],
        [["b", "d"]],
    )
    assert table("a.csv", "ref,hyp,reference2\na,b,c\n") == ([["b"]], [["a"], ["c"]])


def bomb():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(201 * 2**20))
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.csv", "mine,theirs\na,b\n", "1 “mine”, 2 “theirs”"),
        ("a.csv", "candidate,reference\na, b,c\n", "Row 2"),
        ("a.csv", 'candidate,reference\na,b\n"c,d\ne,f\n', "Row 3"),
        ("a.csv", "", "no text"),
        ("a.csv", "candidate,reference\n", "no text"),
        ("a.csv", bytes(range(256)), "not text"),
        ("a.csv", lambda: "a\n" * 1_000_200, "limit"),
        ("a.jsonl", '{"hyp": "a", "ref": "b"}\n{"hyp": \n', "not valid JSON"),
        ("a.jsonl", "3\n", "object"),
        ("a.xlsx", "candidate,reference", "not a readable XLSX"),
        ("a.xlsx", lambda: workbook(one=[["hyp", "ref"]], two=[["hyp", "ref"]]), "which sheet"),
        ("a.xlsx", bomb, "unpacks to more"),
    ],
)
def test_a_file_that_cannot_be_read_names_the_cause(name, data, cause):
    with pytest.raises(mc.InputError, match=cause):
        table(name, data() if callable(data) else data)


def test_exports_keep_a_formula_as_text():
    rows = [["text", "score"], ["=1+1", -0.5], ["{=A1}", 1]]
    assert to_csv(rows).decode("utf-8-sig").splitlines()[1] == "'=1+1,-0.5"
    sheet = openpyxl.load_workbook(io.BytesIO(to_xlsx({"a": rows}))).active
    assert [(cell.value, cell.data_type) for cell in sheet["A"][1:]] == [("=1+1", "s"), ("{=A1}", "s")]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.csv", "hyp,ref\na b,\"['c d', 'e f']\"\ng,['h']\n"),
        ("a.json", '{"predictions": ["a b", "g"], "references": [["c d", "e f"], ["h"]]}'),
    ],
)
def test_lists_of_references_are_unpacked(name, data):
    assert table(name, data) == ([["a b", "g"]], [["c d", "h"], ["e f", ""]])


@pytest.mark.parametrize(
    "record",
    ['"a", "ref": [["a"]]', '"a", "ref": {"text": "a"}', '["a", "b"], "ref": "a b"', '"a", "ref": "a", "ref_alt": "b"'],
)
def test_other_structures_and_doubtful_columns_are_refused(record):
    with pytest.raises(mc.InputError, match="column"):
        table("a.jsonl", '{"hyp": ' + record + "}")


@pytest.mark.parametrize(
    ("name", "body"),
    [("a.csv", "candidate,reference\na b,a c"), ("a.jsonl", '{"candidate": "a b", "reference": "a c"}')],
)
def test_a_markdown_fence_is_no_row(name, body):
    assert table(name, f"```text\n{body}\n```\n") == ([["a b"]], [["a c"]])


def test_a_header_alone_is_refused_by_the_files_name():
    with pytest.raises(mc.InputError, match="results has no text"):
        table("results", "candidate,reference\n")
