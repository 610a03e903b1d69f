"""A lecture is a list of views. It is stored as their addresses, one to a line, as in `clipping?candidate=a&step=3`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode

from metrics_core.support.messages import InputError
from metrics_ui import links
from metrics_ui.course import LESSONS

MAX_VIEWS = 40


@dataclass(frozen=True)
class Stop:
    """One view, and the step at which the lecture enters it."""

    lesson: str
    values: Mapping[str, str]
    step: str = ""

    @property
    def query(self) -> dict[str, str]:
        return {**self.values, **({"step": self.step} if self.step else {})}

    @property
    def address(self) -> str:
        return f"{self.lesson}?{urlencode(self.query)}"


def stop_at(lesson: str, query: Mapping[str, str]) -> Stop:
    """The lecture has a language of its own."""
    if lesson not in LESSONS or lesson == "lecture":
        raise InputError("damaged_link")
    values = links.from_query(query)
    return Stop(
        lesson, {key: text for key, text in values.items() if key not in ("lang", "step")}, values.get("step", "")
    )


def read_stops(written: str) -> list[Stop]:
    addresses = [line.partition("?") for line in written.split()]
    if len(addresses) > MAX_VIEWS:
        raise InputError("lecture_too_long", limit=MAX_VIEWS)
    return [stop_at(lesson, dict(parse_qsl(query, keep_blank_values=True))) for lesson, _, query in addresses]


def write_stops(stops: Iterable[Stop]) -> str:
    return "\n".join(stop.address for stop in stops)
