import os
import secrets
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from metrics_core.support.compiled import compiling
from metrics_core.text import numbering
from metrics_ui import hosting

settings.register_profile(
    "seeded", derandomize=True, max_examples=120, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
os.environ.setdefault("STREAMLIT_BROWSER_GATHER_USAGE_STATS", "false")
# No test, and no server that one starts, may find the real classes. The file is made only if a class is.
os.environ[hosting.DATABASE] = str(Path(tempfile.gettempdir(), f"metrics-lab-{secrets.token_hex(8)}", "classes.sqlite"))


@pytest.fixture(params=["interpreted", "compiled"])
def either_way(request, monkeypatch):
    """Runs a test as small input is run, and again as large input is: in machine code, with words numbered by Arrow."""
    if request.param == "compiled":
        monkeypatch.setattr(numbering, "LONG_TEXT", 0)
    with compiling(request.param == "compiled"):
        yield


@pytest.fixture(scope="session")
def postgres():
    from tests.postgres import cluster

    with cluster() as running:
        yield running


@pytest.fixture
def stand_in(monkeypatch, tmp_path):
    """In place of huggingface.co, with an empty cache."""
    from tests.stand_in_hub import standing_in

    with standing_in() as hub:
        monkeypatch.setattr("huggingface_hub.constants.ENDPOINT", hub.address)
        monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
        yield hub
