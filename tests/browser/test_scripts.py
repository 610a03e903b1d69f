"""What a first visit costs on the wire."""

import gzip
import re
import urllib.request

import pytest
from playwright.sync_api import expect

from metrics_ui.web.shell.scripts import address_of
from tests.browser.visitor import settle

SIZES = "performance.getEntriesByType('resource').map(entry => entry.encodedBodySize)"


def fetch(url, encoding):
    with urllib.request.urlopen(urllib.request.Request(url, headers={"Accept-Encoding": encoding})) as answer:
        return answer.headers, answer.read()


def test_a_script_is_the_same_compressed_or_not_and_is_kept_for_good(address):
    streamlits = re.search(r"static/js/index\.[\w-]+\.js", fetch(address, "identity")[1].decode())[0]
    for path in (streamlits, address_of("player")):
        (plain, script), (packed, bytes_sent) = (fetch(f"{address}/{path}", asked) for asked in ("identity", "gzip"))
        assert (plain["Content-Encoding"], packed["Content-Encoding"]) == (None, "gzip")
        assert gzip.decompress(bytes_sent) == script and len(bytes_sent) < len(script) / 2
        assert "immutable" in packed["Cache-Control"] and "javascript" in packed["Content-Type"]


@pytest.mark.parametrize("lesson", ["home", "clipping", "language-model"])
def test_a_lesson_loads_little(visit, lesson):
    page = visit(lesson)
    page.get_by_role("button", name="Next step").first.wait_for()
    page.wait_for_load_state("networkidle")
    assert sum(page.evaluate(SIZES)) < 1_900_000  # With its chart. `st.code` alone would add 500,000.


@pytest.mark.parametrize(
    ("lesson", "label", "code"), [("compare", "The code that", "import sacrebleu"), ("corpus", "Signatures", "tok:13a")]
)
def test_code_to_copy_is_drawn_only_once_its_panel_is_opened(visit, lesson, label, code):
    page = visit(lesson)
    settle(page)
    blocks = page.get_by_test_id("stCode")
    expect(blocks).to_have_count(0)
    page.locator("summary", has_text=label).first.click()
    expect(blocks).to_contain_text(code)
    expect(blocks.get_by_role("button", name="Copy to clipboard", include_hidden=True)).to_be_attached()
