"""What the learner has entered, kept in step with the address bar. Every value is a string, as in a link."""

import zlib
from collections.abc import Collection, Iterator, Mapping, MutableMapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

import streamlit as st

from metrics_ui import links
from metrics_ui.web.shell import drafts, edits
from metrics_ui.web.shell.session import Slot
from metrics_ui.web.shell.undocumented.sessions import came_by_back_or_forward

SENTENCES = frozenset({"candidate", "references", "rival", "sentence"})
FOLLOWING = {*SENTENCES, "preset", "tokenizer", "lowercase", "stem", "lang"}
"""These go with the learner from lesson to lesson. Every other key belongs to one lesson."""
NOT_INPUT = {"lang", "step"}
PRIVATE = {"students"}
"""Other people's data, which no link may hold."""

Place = tuple[str, str]
"""A lesson and a key. The lesson is blank for a key that follows the learner."""


@dataclass
class View:
    lesson: str = ""
    entered: dict[Place, str] = field(default_factory=dict)
    shown: dict[str, str] = field(default_factory=dict)
    """What the page has used during this run, which is what its link must hold."""
    texts: list[str | None] = field(default_factory=list)
    """Those of this run's values that are the lesson's subject, and not its settings."""
    arrived_at_step: str = ""
    outside_link: frozenset[str] = frozenset()
    """The keys of the link that opened this session, during its first run."""
    not_in_link: set[Place] = field(default_factory=set)
    """A link speaks only for its own page's fields. These lapse if the page asks for them, and otherwise stay."""
    lent: dict[Place, str] = field(default_factory=dict)
    """What came with an example's text, and goes when that text does."""
    set_aside: dict[Place, str] = field(default_factory=dict)
    """The learner's own sentences, while Back has brought them to a page that they had left on its example."""
    is_explained: bool = False
    """Whether the request is known to have a cause, such as an edit or a panel that was closed: see edits.py."""
    published: str = ""
    """A digest of the address as it was last written."""
    overtaken: str = ""
    """The same, from an edit until its run ends. After a reload in between, what the tab kept is newer than it."""

    def _place(self, key: str) -> Place:
        return ("" if key in FOLLOWING else self.lesson, key)

    def _places_here(self, but: Collection[str]) -> set[Place]:
        spared = {"lang", *PRIVATE, *but}
        return {(lesson, key) for lesson, key in self.entered if lesson in ("", self.lesson) and key not in spared}

    def _put(self, key: str, value: str | None) -> None:
        self.not_in_link.discard(place := self._place(key))
        if value is None:
            self.entered.pop(place, None)
        else:
            self.entered[place] = value

    def peek(self, key: str) -> str | None:
        if self._place(key) in self.not_in_link:
            self._put(key, None)
        return self.entered.get(self._place(key))

    def get(self, key: str) -> str | None:
        """The entered value, which the link will then hold."""
        if (value := self.peek(key)) is not None:
            self.shown[key] = value
        return value

    def enter(self, /, **values: str | None) -> None:
        """None forgets a value."""
        self.is_explained = True
        if "candidate" in values:
            values.setdefault("sentence", None)  # The lessons on one sentence take up the new candidate.
            self.set_aside = {}
        for key, value in values.items():
            self._put(key, value)

    def clear_lesson(self, keep: Collection[str] = ()) -> None:
        for place in self._places_here(but=keep):
            del self.entered[place]

    def lend(self, values: Mapping[str, str]) -> None:
        self.lent |= {self._place(key): value for key, value in values.items()}

    def drop_lent(self) -> None:
        """Whatever the learner has changed since is their own, and stays."""
        self.entered = {place: value for place, value in self.entered.items() if self.lent.get(place) != value}
        self.lent = {}

    def stays_on(self, lesson: str) -> bool:
        return lesson == self.lesson and not came_by_back_or_forward()

    def open(self, lesson: str, usual: Collection[Mapping[str, str]]) -> None:
        """Starts a run. Only an arrival reads the address: on other runs the browser's may be an edit behind.

        `usual` holds the values with which the page opens by itself, in each language.
        """
        query = st.query_params.to_dict()
        step = query.pop("step", "")
        is_first, stays, shown_before = not self.lesson, lesson == self.lesson, self.shown
        is_arrival = not self.stays_on(lesson)
        self.lesson, self.shown, self.texts, self.arrived_at_step = lesson, {}, [], ""
        self.outside_link = frozenset()
        if not is_arrival:
            self.overtaken = self.published
            return
        if is_first and self.overtaken == _digest(lesson, query):
            query = {}
        self.overtaken = ""
        edits.forget()
        drafts.forget()
        self.arrived_at_step, self.not_in_link = step, set()
        values = links.from_query(query)
        if is_first:
            self.outside_link = frozenset([*values, *["step"] * bool(step)])
        else:
            values.pop("lang", None)  # The language is no part of what Back undoes.
        if not stays and self.set_aside:
            self.enter(**dict.fromkeys(SENTENCES) | {key: text for (_, key), text in self.set_aside.items()})
        if stays and "sentence" in values and shown_before.get("sentence") == self.entered.get(("", "candidate")):
            values["candidate"] = values["sentence"]  # Typing the sentence made it the candidate too.
        if stays or values.keys() - NOT_INPUT:
            self.not_in_link = self._places_here(but=() if _sentences(values) else SENTENCES)
        own = {place: text for place, text in self.entered.items() if place[1] in SENTENCES}
        self.enter(**values)
        if not stays and _sentences(values) and _sentences(values) in map(_sentences, usual):
            self.set_aside = own

    def publish(self) -> bool:
        """Ends a run by writing the address. False if the view is too large for a link."""
        self.not_in_link, self.is_explained = set(), False
        query = links.to_query({key: value for key, value in self.shown.items() if key not in PRIVATE})
        written = {key: self.shown[key] for key in NOT_INPUT & self.shown.keys()} if query is None else query
        in_address = st.query_params.to_dict()
        step = {"step": in_address.pop("step")} if "step" in in_address else {}
        if in_address != written:
            st.query_params.from_dict(written | step)
        self.published, self.overtaken = _digest(self.lesson, written), ""
        return query is not None

    def _lasting_parts(self) -> dict[str, dict[Place, str]]:
        return {"entered": self.entered, "lent": self.lent, "set_aside": self.set_aside}

    def save(self, store: MutableMapping[str, str]) -> None:
        store["overtaken"] = self.overtaken
        for part, values in self._lasting_parts().items():
            for name in [name for name in store if name.startswith(f"{part}/")]:
                del store[name]
            store.update({f"{part}/{lesson}/{key}": value for (lesson, key), value in values.items()})

    def restore(self, store: Mapping[str, str]) -> None:
        self.overtaken = store.get("overtaken", "")
        for part, values in self._lasting_parts().items():
            for name, value in store.items():
                if name.startswith(f"{part}/"):
                    lesson, _, key = name.removeprefix(f"{part}/").partition("/")
                    values[lesson, key] = value


def _digest(lesson: str, query: Mapping[str, str]) -> str:
    return str(zlib.crc32(ascii((lesson, sorted((key, query[key]) for key in query.keys() - NOT_INPUT))).encode()))


def _sentences(values: Mapping[str, str]) -> dict[str, str]:
    return {key: value for key, value in values.items() if key in SENTENCES}


_VIEW = Slot("view", View)
_borrowed: ContextVar[View | None] = ContextVar("borrowed", default=None)


def current() -> View:
    return _borrowed.get() or _VIEW.get()


def explain() -> None:
    """The callback of a control that enters nothing."""
    current().is_explained = True


@contextmanager
def looking_at(other: View) -> Iterator[None]:
    """Runs a page on another view than the visitor's, which it leaves alone."""
    token = _borrowed.set(other)
    try:
        yield
    finally:
        _borrowed.reset(token)
