import http.client
import re

from playwright.sync_api import expect

from metrics_classes.database import Database
from tests.browser.hosted import hosted
from tests.browser.visitor import find_chromium, open_lesson, settle, type_into
from tests.classes.course import Course

SECRET = "zebra"


def strict_about_cookies(browser):
    """A Chromium that refuses other sites' cookies, and downloads under the test's own certificate."""
    options = ["--disable-background-networking", "--test-third-party-cookie-phaseout", "--ignore-certificate-errors"]
    return browser.browser_type.launch(executable_path=find_chromium(), args=options)


def upload_and_download(page, table):
    frame = page.frame_locator("iframe")
    frame.locator("input[type=file]").first.set_input_files(table)
    with page.expect_download() as download:
        frame.get_by_test_id("stDownloadButton").get_by_text("Lines (CSV)").click()
    return download.value


def replica_of(page, site, log):
    """The one that answered a request whose status no other has."""
    assert page.request.delete(f"{site.lab}/_stcore/health").status == 405
    page.request.get(f"{site.lab}/_stcore/health")  # nginx takes this up after it has logged the other.
    return site.replicas[int(re.search(r"127.0.0.1:(\d+) 405", log.read_text())[1])]


def test_the_recipe_serves_a_frame_outlasts_a_replica_and_logs_no_text_or_key(browser, postgres, tmp_path):
    course = Course(Database(database := postgres.new_database()))
    course.set()
    (table := tmp_path / "table.csv").write_text(f"candidate,reference\n{SECRET} b c d,a b c d\n")
    with hosted(tmp_path, database) as site, strict_about_cookies(browser) as strict:
        context = strict.new_context(ignore_https_errors=True)
        page, answers = context.new_page(), []
        page.on("response", lambda answer: answers.append(answer))
        page.goto(site.course)
        download = upload_and_download(page, table)
        assert SECRET in download.path().read_text(encoding="utf-8")
        script = next(answer for answer in answers if re.search(r"/static/js/index\.", answer.url))
        assert script.headers["content-encoding"] == "gzip"
        for _ in range(6):
            context.clear_cookies()
            assert context.request.get(download.url).ok

        open_lesson(page, site.lab, "clipping", candidate=f"{SECRET} {SECRET}", references=f"{SECRET} b")
        expect(page.locator(".answer")).to_contain_text("1/2")
        with page.expect_websocket(timeout=90_000) as reconnection:
            replica_of(page, site, tmp_path / "metrics-lab.log").kill()
        reconnection.value.wait_for_event("framereceived")
        type_into(settle(page), "Candidate", f"{SECRET} {SECRET} {SECRET}")
        expect(page.locator(".answer")).to_contain_text("1/3")
        expect(page.get_by_role("textbox", name="References")).to_have_value(f"{SECRET} b")
        page.goto(f"{site.lab}/homework#student={course.desks[0].key}")
        expect(page.get_by_label("c (candidate length)")).to_be_visible()

        for replica in site.replicas.values():
            replica.kill()
            replica.wait()
        assert context.request.get(f"{site.lab}/bleu?candidate={SECRET}").status == 502
        plain = http.client.HTTPConnection("127.0.0.1", site.plain_port)
        plain.request("GET", f"/lab/bleu?candidate={SECRET}")
        assert plain.getresponse().headers["Location"] == f"https://127.0.0.1/lab/bleu?candidate={SECRET}"

    logs = "".join(path.read_text() for path in [*tmp_path.glob("*.log"), postgres.folder / "log"])
    assert " 502 " in logs
    assert not any(private in logs for private in (SECRET, course.desks[0].key, "#teacher="))
