import os
import runpy
import subprocess
import sys
import threading

import pytest
from streamlit.web.server.server_util import is_url_from_allowed_origins

import metrics_core as mc
from metrics_ui.web.shell import jobs, turns
from tests.support import ROOT


def test_heavy_jobs_queue_in_turn_up_to_a_bound(monkeypatch):
    monkeypatch.setattr(jobs, "MAX_WAITING", 1)
    waiting, order = threading.Event(), []

    def second():
        with jobs.turn(lambda ahead: waiting.set()):
            order.append("second")

    with jobs.turn(print):
        (thread := threading.Thread(target=second)).start()
        assert waiting.wait(10)
        with pytest.raises(mc.InputError, match="busy"), jobs.turn(print):
            order.append("third")
        order.append("first")
    thread.join()
    assert order == ["first", "second"]


def test_a_run_waits_for_a_quick_one_before_it_but_not_for_a_slow_one(monkeypatch):
    order = []

    def later():
        with turns.in_order_of_arrival():
            order.append("later")

    for patience, expected in ((60, ["first", "later"]), (0.01, ["later", "first"])):
        monkeypatch.setattr(turns, "PATIENCE", patience)
        order.clear()
        with turns.in_order_of_arrival():
            thread = threading.Thread(target=later)
            thread.start()
            thread.join(0.2 if patience > 1 else 60)
            order.append("first")
        thread.join()
        assert order == expected


def test_an_unknown_origin_is_refused_without_looking_up_any_address(monkeypatch):
    asked = []
    for name in ("get_internal_ip", "get_external_ip"):
        monkeypatch.setattr(f"streamlit.net_util.{name}", lambda: asked.append(True))
    runpy.run_path(str(ROOT / "app.py"))
    assert not is_url_from_allowed_origins("http://elsewhere.invalid")
    assert asked == []


def test_the_hub_is_sent_no_statistics():
    program = (
        "import app; from metrics_ui.web.shell import process; process.set_up();"
        "from huggingface_hub.utils import build_hf_headers; print(build_hf_headers()['user-agent'])"
    )
    env = {name: value for name, value in os.environ.items() if not name.endswith(("TELEMETRY", "DO_NOT_TRACK"))}
    agent = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, env=env, text=True)
    assert [part.split("/")[0] for part in agent.split("; ")] == ["unknown", "hf_hub", "python"]
