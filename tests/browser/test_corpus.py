import json

import pytest
from playwright.sync_api import expect

from metrics_ui.exports import to_xlsx
from tests.browser.visitor import settle, type_into


def test_files_are_scored_exported_and_a_line_opens_in_its_lesson(visit, tmp_path):
    (tmp_path / "out.txt").write_bytes("the ferry leaves at noon\r\n학생이 책을 읽었다 오늘\r\n".encode("cp949"))
    (tmp_path / "ref.txt").write_text("the ferry leaves at noon\n학생이 책을 읽는다 오늘\n", encoding="utf-16")
    page = visit("corpus", source="upload")
    page.locator("input[type=file]").nth(1).set_input_files(tmp_path / "ref.txt")
    page.locator("input[type=file]").nth(0).set_input_files(tmp_path / "out.txt")
    with page.expect_download() as download:
        page.get_by_role("button", name="Both (JSON)").click()
    assert [line["rouge1"] for line in json.loads(download.value.path().read_bytes())["lines"]] == [1, 0.75]

    type_into(page, "Open line number", "2")
    expect(page.get_by_text("see its working")).to_contain_text("Line 2")
    page.get_by_test_id("stMain").get_by_role("link", name="ROUGE-L").click()
    expect(page.locator(".answer")).to_contain_text("3/4")
    page.go_back()
    expect(page.get_by_text("see its working")).to_contain_text("Line 2")
    expect(page.get_by_role("button", name="out.txt")).to_be_visible()


def test_columns_are_picked_when_their_names_do_not_settle_it(visit, tmp_path):
    (tmp_path / "table.csv").write_text("mine;reference\na b c d;a b c d\n")
    page = visit("corpus", source="upload")
    page.locator("input[type=file]").first.set_input_files(tmp_path / "table.csv")
    page.get_by_role("combobox", name="Columns of outputs").click()
    page.get_by_role("option", name="1. mine").click()
    expect(page.locator(".answer dd").first).to_have_text("1")


def test_identical_pasted_systems_get_p_1(visit):
    page = visit("corpus", source="paste", system_a="a b\nc d", system_b="a b\nc d", reference_1="a b\nc e")
    expect(page.get_by_text("p = 1.000")).to_be_visible()


def to_a_lesson_and_back(page):
    page.get_by_test_id("stMain").get_by_role("link", name="ROUGE-L").click()
    page.wait_for_url("**/rouge-l?*")
    settle(page).go_back()
    expect(page.get_by_text("see its working")).to_be_visible()


def test_the_sheet_and_the_columns_outlast_a_visit_to_a_lesson(visit, tmp_path, monkeypatch):
    rows = [["mine", "hypothesis", "reference"], ["a b c d", "a b c x", "a b c d"], ["e f g h", "e f g h", "e f g h"]]
    (tmp_path / "runs.xlsx").write_bytes(to_xlsx({"dev": rows[:2], "test": rows}))
    page = visit("corpus", source="upload")
    page.locator("input[type=file]").first.set_input_files(tmp_path / "runs.xlsx")
    for box, option in {"Sheet": "test", "Columns of outputs": "1. mine"}.items():
        page.get_by_role("combobox", name=box).click()
        page.get_by_role("option", name=option).click()
    page.keyboard.press("Escape")
    expect(page.get_by_text("in sacreBLEU (95%")).to_contain_text("mine minus hypothesis")

    # A tick and a typed number each overrule the other.
    lines = page.get_by_test_id("stDataFrame").last
    lines.click(position={"x": 16, "y": 88})
    expect(page.get_by_role("textbox", name="Open line number")).to_have_value("3")
    type_into(page, "Open line number", "2")
    expect(page.get_by_text("see its working")).to_contain_text("Line 2")

    to_a_lesson_and_back(page)
    expect(page.get_by_text("in sacreBLEU (95%")).to_contain_text("mine minus hypothesis")
    expect(page.get_by_text("2 lines against")).to_be_visible()

    # Its Python reads the same sheet and columns. 7/8, 5/6, 3/4 and 1/2 of the n-grams match.
    page.get_by_text("In Python").click()
    code = page.locator("code", has_text="read_test_set").text_content()
    monkeypatch.chdir(tmp_path)
    exec(code, names := {})
    assert names["test"].difference == pytest.approx(1 - (7 / 8 * 5 / 6 * 3 / 4 * 1 / 2) ** 0.25)


def test_a_file_added_after_a_visit_to_a_lesson_joins_the_others(visit, tmp_path):
    for name in ("a", "b", "c", "ref"):
        (tmp_path / f"{name}.txt").write_text(f"one two three four {name}")
    page = visit("corpus", source="upload")
    page.locator("input[type=file]").nth(1).set_input_files(tmp_path / "ref.txt")
    page.locator("input[type=file]").nth(0).set_input_files([tmp_path / "a.txt", tmp_path / "b.txt"])
    expect(page.get_by_text("in sacreBLEU (95%")).to_contain_text("b.txt minus a.txt")
    to_a_lesson_and_back(page)
    page.locator("input[type=file]").nth(0).set_input_files(tmp_path / "c.txt")
    expect(page.get_by_text("in sacreBLEU (95%")).to_contain_text("c.txt minus a.txt")
    page.get_by_role("button", name="Stop using a.txt").click()
    expect(page.get_by_text("in sacreBLEU (95%")).to_contain_text("c.txt minus b.txt")
