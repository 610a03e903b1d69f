import json

from playwright.sync_api import expect

from tests.browser.visitor import type_into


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
