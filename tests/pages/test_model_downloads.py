import pytest

from metrics_core.tools.pretrained import transformer
from metrics_ui import hosting
from metrics_ui.web.shell import jobs
from tests.pages.driver import alerts, run, visit


@pytest.fixture(autouse=True)
def offered(monkeypatch):
    monkeypatch.setenv(hosting.MODELS, "stalled/model,absent/model")
    monkeypatch.setattr(transformer, "has_transformers", lambda: True)


def buttons(app, start):
    return [button for button in app.button if button.label.startswith(start)]


def asking_for(name):
    return run(buttons(visit("self-attention", model=name), "Download")[0].click())


def test_a_stalled_download_holds_up_no_job_and_ends_when_all_who_asked_have_cancelled(stand_in):
    first, second = asking_for("stalled/model"), asking_for("stalled/model")
    assert stand_in.stalling.wait(60)
    with jobs.turn(lambda _: pytest.fail("the download is in the queue")):
        run(buttons(first, "Cancel")[0].click())
    assert buttons(first, "Download") and not alerts(first)
    assert not stand_in.hung_up.wait(0.5)
    run(buttons(run(second), "Cancel")[0].click())
    assert stand_in.hung_up.wait(30) and stand_in.sent.count("model.safetensors") == 1


def test_a_failed_download_names_its_cause_to_its_visitor_and_leaves_the_button(stand_in):
    app = asking_for("absent/model")
    assert app.session_state["downloads"]["absent/model"].ended.wait(60)
    assert "no folder or public model" in alerts(run(app)) and buttons(app, "Download")
    assert not alerts(visit("self-attention", model="absent/model"))
