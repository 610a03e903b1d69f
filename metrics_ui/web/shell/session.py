"""What the server holds for one visitor, until they close or reload the page."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

import streamlit as st

T = TypeVar("T")


@dataclass(frozen=True)
class Slot(Generic[T]):
    """A typed place in the session, as in `_TALLY: Slot[Counter[str]] = Slot("tally", Counter)`."""

    name: str
    at_first: Callable[[], T]

    def get(self) -> T:
        try:
            value: T = st.session_state[self.name]
        except KeyError:
            self.set(value := self.at_first())
        return value

    def set(self, value: T) -> None:
        st.session_state[self.name] = value
