import datetime
import io
import json
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pytest
from click.testing import CliRunner

import metrics_core as mc
from metrics_core.tools.files.text import File
from metrics_core.tools.homework.assignments import read_assignment
from metrics_core.tools.homework.grading import grade
from metrics_core.tools.homework.submissions import open_answers
from metrics_ui.cli import main
from metrics_ui.homework import moodle, papers, sheets

STORED = Path(__file__).with_name("stored") / "assignment-v1.json"
ASSIGNMENT = read_assignment(File.at(STORED))
FORM = """Timestamp,학번,Q1 p1: unigrams?,q1_p2,Q1 BP,Q1,문제 2,Comments
2027/01/05 9:00,007,1/5,2/4,1,0.1,1/4,
2027/01/05 9:10,12,5-Mar,0.5,1,0.77,1/3,hi
2027/01/05 9:20,007,4/5,2/4,1,0.632,2/4,
2027/01/05 9:30,999,3/5,2/4,1,0.548,2/4,
"""


def graded(name, data):
    return grade(ASSIGNMENT, open_answers(File(name, data)))


def test_marks_with_partial_credit_and_everything_doubtful_flagged_by_row():
    book = graded("form.csv", FORM.encode("cp949"))
    assert [(e.student.id, e.marks, e.held) for e in book.entries] == [
        ("007", [3, 1], 0),
        ("0012", [2, 1], 2),
        ("0345", [0, 0], 0),
        ("999", [0, 0], 5),
    ]
    assert [(flag.row, flag.notice.code) for flag in book.flags] == [
        (1, "unknown_column"),
        (2, "duplicate_submission"),
        (3, "zeros_restored"),
        (3, "answer_is_date"),
        (3, "answer_rests_on_held"),
        (5, "not_on_the_list"),
        (None, "no_submission"),
    ]
    assert ("miscounted_by_one", 1) in book.mistakes
    assert "off by one" in sheets.feedback(book.entries[0])
    assert openpyxl.load_workbook(io.BytesIO(sheets.gradebook_xlsx(book)))["marks"]["A2"].value == "007"


def test_the_blank_sheet_comes_back_filled_in():
    book, data = openpyxl.load_workbook(io.BytesIO(sheets.answer_sheet(ASSIGNMENT))), io.BytesIO()
    for column, answer in zip("CDEFG", [datetime.datetime(2027, 3, 5), 0.5, 1, "54.8", "1/2"], strict=True):
        book.active[f"{column}2"] = answer
    book.save(data)
    marked = graded("a.xlsx", data.getvalue())
    assert (marked.scripts[0].total, marked.scripts[0].held) == (4, 1)
    assert [flag.notice.code for flag in marked.flags] == ["answer_is_date", "no_submission", "no_submission"]


def test_the_file_round_trips():
    assert json.loads(ASSIGNMENT.to_json()) == json.loads(STORED.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 3', "Update"),
        ('"title"', '"x"', "title"),
        ("cs224n", "mine", "mine"),
        ("{", "", "not a readable"),
    ],
)
def test_a_damaged_assignment_names_the_cause(old, new, cause):
    with pytest.raises(mc.InputError, match=cause):
        read_assignment(File("a.json", STORED.read_bytes().replace(old.encode(), new.encode(), 1)))


def test_papers_keep_text_as_text_and_only_the_key_has_answers():
    worksheet, key = papers.worksheet(ASSIGNMENT).decode(), papers.answer_key(ASSIGNMENT).decode()
    assert worksheet.count("<article>") == 3 and "눈 눈 비" in worksheet and "&lt;b&gt;" in worksheet
    assert "0.5477" in key and "0.5477" not in worksheet and "http" not in key


def test_moodle_gives_a_wrong_answer_its_diagnosis():
    question = ElementTree.fromstring(moodle.moodle_xml(ASSIGNMENT)).find("question[@type='numerical']")

    def response_to(value):
        for answer in question.findall("answer"):
            if answer.findtext("text") == "*" or abs(float(answer.findtext("text")) - value) <= float(
                answer.findtext("tolerance")
            ):
                return answer.get("fraction"), answer.findtext("feedback/text")
        return None

    assert [response_to(value)[0] for value in (0.548, 0.5477, 0.549, 0.551)] == ["100", "100", "100", "0"]
    assert "base 10" in response_to(0.770)[1]


def test_the_grade_command(tmp_path):
    (tmp_path / "form.csv").write_text(FORM, encoding="utf-8")
    words = ["grade", str(STORED), str(tmp_path / "form.csv")]
    assert json.loads(CliRunner().invoke(main, [*words, "--json"]).stdout)["students"][0]["total"] == 4
    assert "into a date" in CliRunner().invoke(main, [*words, "-o", str(tmp_path / "marks.xlsx")]).stdout


def test_zeros_earn_nothing_and_the_later_timestamp_counts():
    rows = ["2027/01/05 1:00:00 PM,007,0,0,0,0,0", "2027/01/05 11:00:00 AM,007,3/5,2/4,1,0.548,1/4"]
    [script] = graded("a.csv", "\n".join([FORM.splitlines()[0], *rows]).encode()).scripts
    assert (script.submission.row, script.total) == (2, 0)


def test_a_row_of_totals_is_no_student():
    book = graded("form.csv", (FORM + ",Total,3,2,4,2,1,\n").encode())
    assert [entry.student.id for entry in book.entries] == ["007", "0012", "0345", "999"]
    assert (6, "summary_row") in [(flag.row, flag.notice.code) for flag in book.flags]


def test_a_sheet_with_only_its_headings_says_so():
    with pytest.raises(mc.InputError, match="no student’s answers"):
        graded("form.csv", FORM.split("\n")[0].encode())


def test_another_assignments_sheet_is_refused():
    other = replace(ASSIGNMENT, items=ASSIGNMENT.items[:1])
    with pytest.raises(mc.InputError, match=f"assignment {other.code}, but the one that is open is {ASSIGNMENT.code}"):
        graded("a.xlsx", sheets.answer_sheet(other))


def test_the_code_on_sheets_already_handed_out_never_changes():
    assert ASSIGNMENT.code == "0AE1CA"


def test_a_class_that_is_nearly_all_wrong_is_pointed_out():
    rows = "".join(f"{n},0.123,0.123,0.123,0.123,0.123\n" for n in range(5))
    book = grade(
        replace(ASSIGNMENT, items=tuple(replace(item, variants=item.variants[:1]) for item in ASSIGNMENT.items)),
        open_answers(File("a.csv", f"학번,Q1 p1,Q1 p2,Q1 bp,Q1,Q2\n{rows}".encode())),
    )
    assert "few_right" in [flag.notice.code for flag in book.flags]


def test_a_shrug_is_a_blank_answer():
    [script] = graded("a.csv", "학번,Q1 p1,Q1 p2,Q1 bp,Q1,Q2\n007,?,-,1,idk,모름\n".encode()).scripts
    assert (script.total, script.held) == (1, 0)
