import os

import pytest
from hypothesis import HealthCheck, settings

from metrics_core.support.compiled import compiling

settings.register_profile(
    "seeded", derandomize=True, max_examples=120, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
os.environ.setdefault("STREAMLIT_BROWSER_GATHER_USAGE_STATS", "false")


@pytest.fixture(params=["interpreted", "compiled"])
def either_way(request):
    """Runs a test with the kernels as plain Python, and again as machine code."""
    with compiling(request.param == "compiled"):
        yield
