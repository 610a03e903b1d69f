"""The parts of a form of answers. Nothing here knows an answer, or what was typed."""

import hashlib
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from metrics_core.support.numerals import MAX_LENGTH
from metrics_core.tools.homework.questions import Question
from metrics_core.tools.homework.sheet import Step
from metrics_ui.homework.statements import Statement
from metrics_ui.homework.wording import step_name
from metrics_ui.scenes.kit.html import Child, Node, el

MAX_WRITTEN = 5_000
"""Characters in an answer that is written out in words."""
MOST_GIVEN_IN_VIEW = 260
"""A question's texts stay in view while the working scrolls, unless they have more characters than this."""


@dataclass
class Contents:
    html: Node
    texts: dict[str, str] = field(default_factory=dict)
    """By the box's name, as are the verdicts."""
    verdicts: dict[str, tuple[str, str]] = field(default_factory=dict)
    """The text that was judged, and its verdict."""
    said: dict[str, list[Node]] = field(default_factory=dict)
    """What goes in each element that has `data-said`."""


@dataclass
class Boxes:
    """Makes the boxes for one question's steps, each once."""

    question: Question
    prefix: str = ""
    """Before a step's name it makes the box's, on a page that has several questions."""
    is_locked: bool = False
    filled: Collection[str] = ()
    """The steps that have an answer, and so need a box even in a table that is too long to lay out."""
    made: set[str] = field(default_factory=set)

    @property
    def remaining(self) -> list[Step]:
        """Of the steps that the answers rest on, those that have no box yet."""
        sheet = self.question.sheet
        return [sheet.steps[name] for name in sheet.upstream_of_all(self.question.main_steps) if name not in self.made]

    def cell(self, name: str) -> Node:
        """Its row and column say what it is."""
        return el("td", self._box(self.question.sheet.steps[name], "label.spoken"))

    def labelled(self, steps: Iterable[Step]) -> Node:
        return el("div.boxes", [self._box(step, "label") for step in steps])

    def choice(self, step: Step, choices: Iterable[str]) -> Node:
        flags = self._flags(required=True, disabled=self.is_locked)
        options = [
            el("label", el("input", type="radio", name=self.prefix + step.name, value=choice, **flags), choice)
            for choice in choices
        ]
        return el("fieldset.box.choices", el("legend.spoken", step_name(step)), options, el("span.verdict"))

    def prose(self, step: Step) -> Node:
        return self._holding("textarea", step, "label", maxlength=MAX_WRITTEN, rows=5)

    def _box(self, step: Step, label: str) -> Node:
        typing = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}
        mode, most = "decimal" if step.is_counted else "text", MAX_WRITTEN if step.words else MAX_LENGTH
        return self._holding("input", step, label, inputmode=mode, maxlength=most, **typing)

    def _holding(self, tag: str, step: Step, label: str, **more: object) -> Node:
        self.made.add(step.name)
        name, is_main = self.prefix + step.name, step.name in self.question.main_steps
        mark = "b" + hashlib.sha256(name.encode()).hexdigest()[:10]  # An n-gram may hold anything, and an id may not.
        flags = self._flags(required=is_main, readonly=self.is_locked)
        box = el(tag, id=mark, name=name, aria_describedby=f"{mark}-verdict", **flags, **more)
        classes = "div.box" + (".main" if is_main else "") + (".long" if step.words else "")
        return el(classes, el(label, step_name(step), **{"for": mark}), box, el("span.verdict", id=f"{mark}-verdict"))

    @staticmethod
    def _flags(**flags: bool) -> dict[str, str]:
        return {flag: "" for flag, is_set in flags.items() if is_set}


def stated(statement: Statement) -> list[Node]:
    rows = [[el("dt", label) if label else None, el("dd", text)] for label, text in statement.givens]
    is_brief = len(rows) <= 4 and sum(len(text) for _, text in statement.givens) <= MOST_GIVEN_IN_VIEW
    return [el("p.task", statement.task), *([el("dl.givens.brief" if is_brief else "dl.givens", rows)] if rows else [])]


def button(action: str, label: str, classes: str = "", **more: str) -> Node:
    """The class `usual` marks the one that Enter presses from a question's last box."""
    return el(f"button.{classes}", label, type="button", name=f"!{action}", data_action=action, **more)


def ending(place: str, *buttons: Child) -> Node:
    """What is said comes last, so that it moves nothing."""
    return el("div.ending", el("div.buttons", buttons), said(place))


def said(place: str) -> Node:
    return el("div", data_said=place, role="status")
