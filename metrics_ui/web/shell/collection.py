"""The views that a lecturer has collected. They stay in their browser."""

from collections.abc import Sequence

from metrics_core.support.messages import InputError
from metrics_ui.lecture import MAX_VIEWS, Stop, read_stops, write_stops
from metrics_ui.web.shell import kept, view

KEY = "lecture"


def stops() -> list[Stop]:
    try:
        return read_stops(kept.lasting().get(KEY, ""))
    except InputError:
        return []


def keep(collected: Sequence[Stop]) -> None:
    kept.lasting()[KEY] = write_stops(collected[:MAX_VIEWS])
    view.current().entered.pop((KEY, "views"), None)  # The page then shows these, and not those of its last link.
