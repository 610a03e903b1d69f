import os

import pytest
from hypothesis import HealthCheck, settings

from metrics_core.support.compiled import compiling
from metrics_core.text import numbering

settings.register_profile(
    "seeded", derandomize=True, max_examples=120, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
os.environ.setdefault("STREAMLIT_BROWSER_GATHER_USAGE_STATS", "false")


@pytest.fixture(params=["interpreted", "compiled"])
def either_way(request, monkeypatch):
    """Runs a test as small input is run, and again as large input is: in machine code, with words numbered by Arrow."""
    if request.param == "compiled":
        monkeypatch.setattr(numbering, "LONG_TEXT", 0)
    with compiling(request.param == "compiled"):
        yield
