"""The parts of a form of answers. Nothing here knows an answer, or what was typed."""

import hashlib
from collections.abc import Iterable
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
class Boxes:
    """Makes the boxes for one question's steps, each once."""

    question: Question
    prefix: str = ""
    """Before a step's name it makes the box's, on a page that has several questions."""
    is_locked: bool = False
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

    def _box(self, step: Step, label: str) -> Node:
        self.made.add(step.name)
        name, is_main = self.prefix + step.name, step.name in self.question.main_steps
        mark = "b" + hashlib.sha256(name.encode()).hexdigest()[:8]  # An n-gram may hold anything, and an id may not.
        flags = {"required": is_main, "readonly": self.is_locked}
        box = el(
            "input",
            id=mark,
            name=name,
            inputmode="decimal" if step.is_counted else "text",
            maxlength=MAX_WRITTEN // 10 if step.words else MAX_LENGTH,
            autocomplete="off",
            autocapitalize="off",
            spellcheck="false",
            aria_describedby=f"{mark}-verdict",
            **{flag: "" for flag, is_set in flags.items() if is_set},
        )
        classes = "div.box" + (".main" if is_main else "") + (".long" if step.words else "")
        return el(classes, el(label, step_name(step), **{"for": mark}), box, el("span.verdict", id=f"{mark}-verdict"))


def stated(statement: Statement) -> list[Node]:
    rows = [[el("dt", label) if label else None, el("dd", text)] for label, text in statement.givens]
    is_brief = len(rows) <= 4 and sum(len(text) for _, text in statement.givens) <= MOST_GIVEN_IN_VIEW
    return [el("p.task", statement.task), el("dl.givens.brief" if is_brief else "dl.givens", rows)]


def button(action: str, label: str, classes: str = "", **more: str) -> Node:
    """The class `usual` marks the one that Enter presses from a question's last box."""
    return el(f"button.{classes}", label, type="button", name=f"!{action}", data_action=action, **more)


def ending(place: str, *buttons: Child) -> Node:
    """What is said comes last, so that it moves nothing."""
    status = el("p.status")
    return el("div.ending", el("div.buttons", buttons), status, el("div", data_said=place, role="status"))
