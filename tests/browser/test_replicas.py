import os
import shutil
import subprocess
from contextlib import ExitStack

from playwright.sync_api import expect

from tests.browser.server import free_port, serving, wait_until_answering
from tests.browser.visitor import settle, type_into
from tests.support import ROOT, missing


def test_the_nginx_recipe_carries_learners_past_the_loss_of_a_replica(visit, tmp_path):
    if not (nginx := shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")):
        missing("nginx is not installed")
    front, *ports = (free_port() for _ in range(3))
    recipe = (
        (ROOT / "docs" / "nginx.conf").read_text(encoding="utf-8").replace("listen 80;", f"listen 127.0.0.1:{front};")
    )
    recipe = recipe.replace(":8501", f":{ports[0]}").replace(":8502", f":{ports[1]}")
    folders = "".join(f"{kind}_temp_path {tmp_path};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {tmp_path}/pid; events {{}} http {{ {folders}\n{recipe}}}"
    )
    (tmp_path / "table.csv").write_text("candidate,reference\na b c d,a b c d\n")
    address, environment = f"http://127.0.0.1:{front}/lab", {**os.environ, "STREAMLIT_SERVER_COOKIE_SECRET": "shared"}

    with ExitStack() as running:
        replicas = [
            running.enter_context(serving("--base-path", "lab", port=port, path="/lab", env=environment))[1]
            for port in ports
        ]
        proxy = running.enter_context(subprocess.Popen([nginx, "-c", tmp_path / "nginx.conf", "-e", "stderr"]))
        running.callback(proxy.kill)
        wait_until_answering(address, proxy)

        files = visit("corpus", at=address, source="upload")
        files.locator("input[type=file]").first.set_input_files(tmp_path / "table.csv")
        with files.expect_download() as download:
            files.get_by_test_id("stDownloadButton").get_by_text("Lines (CSV)").click()
        assert b"a b c d" in download.value.path().read_bytes()
        files.close()

        page = visit("clipping", at=address, candidate="a a", references="a b")
        for replica in replicas:  # Whichever one the learner is on, it is stopped in its turn.
            replica.kill()
            replica.wait()
            if replica is replicas[1]:
                running.enter_context(serving("--base-path", "lab", port=ports[0], path="/lab", env=environment))
            page.wait_for_timeout(1000)
            expect(page.locator("[data-test-connection-state=CONNECTED]")).to_have_count(1, timeout=90_000)
            page.wait_for_timeout(4000)
            settle(page)
        expect(page.get_by_role("textbox", name="References")).to_have_value("a b")
        type_into(page, "Candidate", "a a a")
        expect(page.locator(".answer")).to_contain_text("1/3")
        page.reload()
        expect(settle(page).locator(".answer")).to_contain_text("1/3")
