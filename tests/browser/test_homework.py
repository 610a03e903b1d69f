import json

from playwright.sync_api import expect


def test_an_assignment_is_built_saved_and_marked(visit, tmp_path):
    page = visit("assignments", topics="precision", students="007\n008", variants="true")
    with page.expect_download() as download:
        page.get_by_role("button", name="Assignment file").click()
    question = json.loads(download.value.path().read_bytes())["questions"][0]["variants"][0]
    assert question["topic"] == "precision"
    (tmp_path / "answers.csv").write_text("Student ID,Q1 p1\n007,5-Mar\n")
    page.locator("input[type=file]").set_input_files(tmp_path / "answers.csv")
    expect(page.get_by_test_id("stAlert").last).to_contain_text("2 things need your eye")
