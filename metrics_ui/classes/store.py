"""This server's database."""

import os
import threading
from functools import cache

from metrics_classes.database import Database, usual_address
from metrics_classes.joining import Door
from metrics_ui import hosting

_opening = threading.Lock()


@cache
def _door_at(address: str) -> Door:
    return Door(Database(address, os.environ.get(hosting.FIRST_KEY)))


def door() -> Door:
    with _opening:
        return _door_at(os.environ.get(hosting.DATABASE) or usual_address())


def database() -> Database:
    return door().database
