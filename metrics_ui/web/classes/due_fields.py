"""A due date and time, as a clock shows them."""

from contextlib import suppress
from datetime import date, datetime, time

import streamlit as st

from metrics_ui.i18n import t
from metrics_ui.web.shell import edits, view

END_OF_DAY = time(23, 59)


def as_entered(due: datetime | None) -> dict[str, str]:
    return {"due_day": f"{due:%Y-%m-%d}", "due_time": f"{due:%H:%M}"} if due else {}


def boxes(label: str, key: str, day: date | None, clock: time = END_OF_DAY) -> datetime | None:
    with st.container(horizontal=True, width="content"):
        # Only a box that starts empty can be emptied.
        st.session_state.setdefault(f"{key}/day", day)
        chosen = st.date_input(
            label,
            None,
            key=f"{key}/day",
            min_value=date(2000, 1, 1),
            max_value=date(2200, 1, 1),
            format="YYYY-MM-DD",
            width=170,
        )
        at = st.time_input(t("classes.time"), clock, key=f"{key}/time", width=100)
    return datetime.combine(chosen, at) if chosen else None


def entered() -> datetime | None:
    """Kept in the view."""
    current, day, clock = view.current(), None, END_OF_DAY
    with suppress(ValueError):
        clock = time.fromisoformat(current.peek("due_time") or f"{END_OF_DAY:%H:%M}")
        day = date.fromisoformat(current.peek("due_day") or "")
    edits.give("due/day", day, lambda new: current.enter(due_day=new and new.isoformat()))
    edits.give("due/time", clock, lambda new: current.enter(due_time=f"{new:%H:%M}"))
    return boxes(t("classes.due"), "due", day, clock)
