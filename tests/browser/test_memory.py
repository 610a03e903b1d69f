import os
import time
from urllib.request import urlopen

from playwright.sync_api import expect

from tests.browser.server import serving


def holds_uploads(address):
    with urlopen(f"{address}/_stcore/metrics") as answer:
        return b"UploadedFileManager" in answer.read()


def test_the_last_visitor_to_leave_takes_their_files_along(visit):
    with serving(env=os.environ | {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "10"}) as (address, _):
        page = visit("corpus", at=address, source="upload")
        table = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"hyp,ref\na b,a b"}
        page.locator("input[type=file]").first.set_input_files(table)
        expect(page.get_by_text("1 line against")).to_be_visible()
        assert holds_uploads(address)
        page.close()
        deadline = time.monotonic() + 120
        while holds_uploads(address):
            assert time.monotonic() < deadline
            time.sleep(0.5)
