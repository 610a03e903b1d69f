"""What a server's process needs to be set to, however it was started."""

import gc
import os
import sys
from contextlib import suppress

OBJECTS_BETWEEN_COLLECTIONS = 20_000
"""At Python's 700, collecting takes a third of the start, and a twentieth of each run."""
OPEN_FILES = 10_240
"""The most that every release of macOS grants."""


def set_up() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")  # Or a model's download would describe this machine.
    if sys.platform != "win32":
        _allow_open_files()


def _allow_open_files() -> None:
    """Each visitor takes up to ten. A terminal allows 256 on macOS and 1,024 on Linux, unless more are asked for."""
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(OSError, ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, min(OPEN_FILES, most)), most))
