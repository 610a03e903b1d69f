"""The inputs that most lessons open with."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import SequenceMatcher

import streamlit as st

from metrics_core.support.messages import InputError, excerpt
from metrics_core.text.sentences import split_sentences
from metrics_ui.i18n import literal, t
from metrics_ui.scenes.kit.parts import reference_label
from metrics_ui.web.shell import page, view
from metrics_ui.web.widgets import examples, fields

MAX_REFERENCES = 50


@dataclass(frozen=True)
class Pair:
    candidate: str
    written_references: str
    rival: str = ""
    """A second candidate, to compare with the first."""

    @property
    def candidates(self) -> list[str]:
        return [self.candidate, self.rival] if self.rival.strip() else [self.candidate]

    @property
    def is_sentence_a_line(self) -> bool:
        """Are the reference's lines one summary? So they seem if the candidate is typed that way too,
        or has several sentences where no line has more than one.
        """
        several = [len(split_sentences(text.strip())) > 1 for text in (self.candidate, *self.references)]
        return "\n" in self.candidate.strip() or (several[0] and not any(several[1:]))

    @property
    def references(self) -> list[str]:
        """Checked on use, so that the whole form is on the page before any refusal."""
        fields.refuse_long(self.candidate, self.written_references, self.rival)
        references = fields.lines_of(self.written_references)
        if len(references) > MAX_REFERENCES:
            raise InputError("too_many_references", count=len(references), limit=MAX_REFERENCES)
        return references


def _starts_afresh(before: str, after: str) -> bool:
    """Changing a word of an example explores it. Replacing most of its words at once begins a text of one's own."""
    return SequenceMatcher(None, before.split(), after.split()).quick_ratio() < 0.5


def _on_edit(key: str, default: str, also: fields.AlsoEnter) -> fields.AlsoEnter:
    """Beside a text of one's own, nothing stays of what an example brought along."""
    current = view.current()

    def enter(text: str) -> dict[str, str | None]:
        others, before = dict(also(text)), current.peek(key)
        if _starts_afresh(default if before is None else before, text):
            current.drop_lent()
            others.pop("rival", None)
        return others

    return enter


def pair(*, rival: bool = False, needs_rival: bool = False) -> Pair:
    current = view.current()
    usual = {key: examples.default(key) for key in ("candidate", "references")}
    if current.peek("candidate") is None and examples.default("rival"):
        usual["rival"] = examples.default("rival")
    # Editing either text makes the pair the learner's own, and both then follow them.
    keep = fields.keeping(**usual)
    texts = []
    with st.container(key="pair"):
        for key in ("candidate", "references", "rival") if rival else ("candidate", "references"):
            default = usual.get(key, "")
            also = keep if key == "rival" else _on_edit(key, default, keep)
            label = t("site.needed_rival" if key == "rival" and needs_rival else f"site.{key}")
            texts.append(fields.text(key, label, default, area=True, also=also))
    return Pair(*texts)


def sentence() -> str:
    """The learner's candidate, until an example or a link gives the lessons on one sentence another."""
    current = view.current()
    candidate = current.peek("candidate") if current.peek("sentence") is None else None
    default = examples.default("sentence") if candidate is None else candidate
    also = _on_edit("sentence", default, lambda text: {"candidate": text})
    return fields.text("sentence", t("site.sentence"), default, also=also)


def synonyms(default: str) -> dict[str, str]:
    """As METEOR's keyword argument, if there are any."""
    typed = fields.text("synonyms", t("settings.synonyms"), default, area=True, placeholder="film, movie; big, large")
    return {"synonyms": typed} if typed.strip() else {}


def reference_on_show(count: int, best: int) -> int:
    """Which of several references to step through."""
    if count == 1:
        return 0
    numbers = [str(number) for number in range(1, count + 1)]
    names = {number: reference_label(int(number) - 1, count) for number in numbers}
    fields.lapse_beyond("against", count)
    label, name_of = t("site.against"), names.__getitem__
    with page.current().controls or st.container():  # A row of its own would push the stage off the screen.
        number = fields.choice(
            "against", label, numbers, numbers[best], name_of, buttons=True, label_visibility="collapsed"
        )
    return int(number) - 1


def examples_only() -> None:
    with st.container(horizontal=True):
        examples.example_row()


@contextmanager
def examples_and_settings() -> Iterator[None]:
    """The row under the inputs. Widgets made inside the block go behind its one disclosure."""
    row = page.current().controls = st.container(horizontal=True, vertical_alignment="top", key="examples")
    with row:
        example = examples.example_row()
        with settings_button() as changed:
            yield
    if example and "candidate" in example.values:
        view.current().lend({key: value for key, value in example.values.items() if key in (*changed, "rival")})


@contextmanager
def settings_button() -> Iterator[dict[str, str]]:
    """Beside it stands whatever has been changed, so that no setting is at work unseen.

    The dictionary holds those changes once the block has ended.
    """
    current = view.current()
    outside, changed = set(current.shown), dict[str, str]()
    button = st.popover(
        t("site.settings"), icon=":material/tune:", key=f"{current.lesson}/settings", on_change=view.explain
    )
    with fields.behind(button):
        yield changed
    changed |= {key: value for key in current.shown if key not in outside and (value := current.peek(key))}
    named = [value if key == "preset" else f"{key}={value}" for key, value in changed.items() if value != "textbook"]
    if named:  # Not in the label: a new label would close the panel.
        st.badge(literal(excerpt(", ".join(named), 32)))
