"""When a response was sent, from a date written in any of the usual ways."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta, timezone, tzinfo

from metrics_core.tools.homework.headings import plain

DATE_ORDERS = {"month-first": "mdy", "day-first": "dmy", "year-first": "ymd"}
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
EARLIEST_YEAR = 2020
"""So that 27.01.13 is not taken for a day in 2013."""

_CLOCK = re.compile(r"(\d\d?)(?::|시 ?)(\d\d?)(?:(?::|분 ?)(\d\d?))?")
_OFFSET = re.compile(r"(?:(?:gmt|utc) ?|(?<=:\d\d)(?:\.\d+)? ?)([-+−])(\d\d?):?(\d\d)?\)?$|(?:gmt|utc|(?<=\d)z)\)?$")
_SPREADSHEET_DAY_0 = datetime(1899, 12, 30)


def read_time(stamp: str, order: str) -> datetime | None:
    """The order matters only where the date itself leaves it open. All of a table is taken to be in one time zone.

    >>> [str(read_time(stamp, "day-first")) for stamp in ["1/2/2027 9:05 PM", "2027. 1. 2 오후 9:05", "1/13/2027"]]
    ['2027-02-01 21:05:00', '2027-01-02 21:05:00', 'None']
    """
    text = plain(stamp)
    if re.fullmatch(r"[45]\d{4}(?:[.,]\d+)?", text):
        return _SPREADSHEET_DAY_0 + timedelta(days=float(text.replace(",", ".")))
    clock = _CLOCK.search(text)
    hour, minute, second = (int(part or 0) for part in clock.groups()) if clock else (0, 0, 0)
    if half := re.search(r"(p\.?m\b|오후)|a\.?m\b|오전", text):
        hour = hour % 12 + 12 * bool(half[1])
    numbers = re.findall(r"[0-9]+", _CLOCK.sub(" ", text, count=1))[:3]
    letters = "ymd" if numbers and len(numbers[0]) == 4 else DATE_ORDERS[order]
    if month := re.search("|".join(MONTHS), text):
        letters, numbers = "myd" if letters == "ymd" else "mdy", [str(MONTHS.index(month[0]) + 1), *numbers[:2]]
    if len(numbers) < 3:
        return None
    parts = dict(zip(letters, numbers, strict=True))
    year = int(parts["y"]) + (2000 if len(parts["y"]) < 4 else 0)
    try:
        time = datetime(year, int(parts["m"]), int(parts["d"]), hour, minute, second)
    except (ValueError, OverflowError):
        return None
    return time if year >= EARLIEST_YEAR or len(parts["y"]) == 4 else None


def read_instant(stamp: str, order: str, zone: tzinfo) -> datetime | None:
    """In `zone`, unless the stamp states its own offset, as Google's and Canvas's do.

    >>> str(read_instant("2027/01/13 9:05:00 PM GMT+9", "month-first", timezone.utc))
    '2027-01-13 21:05:00+09:00'
    """
    time = read_time(stamp, order)
    if found := _OFFSET.search(plain(stamp)):
        offset = timedelta(hours=int(found[2] or 0), minutes=int(found[3] or 0))
        if offset >= timedelta(days=1):
            return None
        zone = timezone(offset if found[1] == "+" else -offset)
    return time.replace(tzinfo=zone) if time and EARLIEST_YEAR <= time.year < 3000 else None


def possible_orders(stamps: Sequence[str]) -> list[str]:
    """Those that make sense of the most dates. One 1/13/2027 settles it for the whole table.

    >>> possible_orders(["1/2/2027", "1/13/2027"]), possible_orders(["1/2/2027"])
    (['month-first'], ['month-first', 'day-first'])
    """
    readable = {order: sum(read_time(stamp, order) is not None for stamp in stamps) for order in DATE_ORDERS}
    return [order for order, count in readable.items() if count == max(readable.values())]
