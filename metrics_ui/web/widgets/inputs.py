"""The inputs that most lessons open with."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass

import streamlit as st

from metrics_core.scoring.settings import RULES
from metrics_core.support.messages import InputError, excerpt
from metrics_ui.i18n import literal, t
from metrics_ui.scenes.kit.parts import reference_label
from metrics_ui.web.shell import view
from metrics_ui.web.widgets import examples, fields

MAX_REFERENCES = 50
OTHER_SETTINGS: tuple[str, ...] = (
    "n",
    "weights",
    "lm_preset",
    "k",
    "discount",
    "padding",
    "vocabulary",
    "min_count",
    "lambdas",
)
OTHER_SETTINGS += ("normalization", "alpha", "shrink", "max_length")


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
        """A summary typed with a sentence to a line will have its reference typed that way too."""
        return "\n" in self.candidate.strip()

    @property
    def references(self) -> list[str]:
        """Checked on use, so that the whole form is on the page before any refusal."""
        fields.refuse_long(self.candidate, self.written_references, self.rival)
        references = fields.lines_of(self.written_references)
        if len(references) > MAX_REFERENCES:
            raise InputError("too_many_references", count=len(references), limit=MAX_REFERENCES)
        return references


def pair(*, rival: bool = False) -> Pair:
    current = view.current()
    usual = {key: examples.default(key) for key in ("candidate", "references")}
    if current.peek("candidate") is None and examples.default("rival"):
        usual["rival"] = examples.default("rival")
    # Editing either text makes the pair the learner's own, and both then follow them.
    keep = fields.keeping(**usual)
    widths = {"candidate": 3, "references": 4, **({"rival": 3} if rival else {})}
    texts = []
    for key, box in zip(widths, st.columns(list(widths.values())), strict=True):
        with box:
            texts.append(fields.text(key, t(f"site.{key}"), usual.get(key, ""), area=True, also=keep))
    return Pair(*texts)


def sentence() -> str:
    candidate = view.current().peek("candidate")
    default = examples.default("sentence") if candidate is None else candidate
    return fields.text("sentence", t("site.sentence"), default, also=lambda text: {"candidate": text})


def reference_on_show(count: int, best: int) -> int:
    """Which of several references to step through."""
    if count == 1:
        return 0
    numbers = [str(number) for number in range(1, count + 1)]
    names = {number: reference_label(int(number) - 1, count) for number in numbers}
    fields.lapse_beyond("against", count)
    label, name_of = t("site.against"), names.__getitem__
    return (
        int(
            fields.choice("against", label, numbers, numbers[best], name_of, buttons=True, label_visibility="collapsed")
        )
        - 1
    )


def examples_only() -> None:
    with st.container(horizontal=True):
        examples.example_row()


@contextmanager
def examples_and_settings() -> Iterator[None]:
    """The row under the inputs. Widgets made inside the block go behind its one disclosure."""
    with st.container(horizontal=True, vertical_alignment="top"):
        examples.example_row()
        with settings_button():
            yield


def settings_button() -> AbstractContextManager[None]:
    """Beside it stands whatever has been changed, so that no setting is at work unseen."""
    current = view.current()
    changed = [f"{key}={value}" for key in (*RULES, *OTHER_SETTINGS) if (value := current.peek(key))]
    if (preset := current.peek("preset")) not in (None, "textbook"):
        changed.insert(0, str(preset))
    button = st.popover(t("site.settings"), icon=":material/tune:", key=f"{current.lesson}/settings", on_change="rerun")
    if changed:  # Not in the label: a new label would close the panel.
        st.badge(literal(excerpt(", ".join(changed), 32)))
    return fields.behind(button)
