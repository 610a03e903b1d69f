"""Moodle XML: a numerical question for each final answer, whose likely wrong answers carry their diagnoses.

Moodle takes the first answer within whose absolute <tolerance> the response lies, and `*` matches any.
"""

import math
import re
from collections.abc import Iterable
from xml.etree import ElementTree as xml

from metrics_core.support.numerals import Rounded
from metrics_core.tools.homework.assignments import Assignment, Item
from metrics_core.tools.homework.calculator import USUAL_DIGITS
from metrics_core.tools.homework.diagnosis import Outcomes
from metrics_core.tools.homework.kinds.comparison import CHOICES
from metrics_core.tools.homework.mistakes import Mistakes
from metrics_core.tools.homework.questions import Question
from metrics_core.tools.homework.rounding import rounded_to, tolerance
from metrics_ui.homework import wording
from metrics_ui.homework.papers import statement
from metrics_ui.i18n import speaking, t
from metrics_ui.scenes.kit.html import Child, el


def _text(parent: xml.Element, tag: str, text: str, **attributes: str) -> xml.Element:
    element = xml.SubElement(parent, tag, attributes)
    xml.SubElement(element, "text").text = re.sub(
        "[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", " ", text
    )  # XML bars these.
    return element


def _html(parent: xml.Element, tag: str, *content: Child) -> None:
    # Moodle's filters would read $$…$$ as a formula; they leave a nolink span alone.
    _text(parent, tag, el("div.nolink", *content).html(), format="html")


def _answer(question: xml.Element, text: str, within: float, fraction: int, feedback: list[str]) -> None:
    answer = _text(question, "answer", text, fraction=str(fraction))
    _html(answer, "feedback", [el("p", line) for line in feedback])
    xml.SubElement(answer, "tolerance").text = f"{within * 1.0001:.6g}"  # A tie must not hang on a float's last bit.


def _asked_step(question: Question) -> str:
    """The final answer, or the first step where that is infinite, which Moodle has no way to type."""
    sheet = question.sheet
    usable = [name for name in question.main_steps if not sheet.steps[name].words and math.isfinite(sheet.truth[name])]
    return usable[-1] if question.main_steps[-1] in usable else usable[0]


def _wrong_answers(question: Question, step: str) -> dict[float, list[Mistakes]]:
    """Those that the digits asked for can tell from the right one, and from each other."""
    right = rounded_to(question.sheet.truth[step], USUAL_DIGITS)
    by_digits: dict[Rounded, tuple[float, list[Mistakes]]] = {}
    for mistakes, value in Outcomes(question, step, {}).single.items():
        if math.isfinite(value) and (written := rounded_to(value, USUAL_DIGITS)) != right:
            by_digits.setdefault(written, (value, []))[1].append(mistakes)
    return dict(by_digits.values())


def _short_of(others: Iterable[float], value: float, wanted: float) -> float:
    """The tolerance wanted, less what would take in another answer; but never less than the value's own rounding."""
    gaps = [abs(other - value) - 1.01 * rounded_to(other, USUAL_DIGITS).leeway for other in others if other != value]
    return max(min([wanted, *gaps]), rounded_to(value, USUAL_DIGITS).leeway if value else 0)


def _question(quiz: xml.Element, kind: str, name: str, item: Item, *text: Child) -> xml.Element:
    element = xml.SubElement(quiz, "question", type=kind)
    _text(element, "name", name)
    _html(element, "questiontext", *text)
    xml.SubElement(element, "defaultgrade").text = f"{item.points:g}"
    return element


def _essay(quiz: xml.Element, name: str, item: Item, question: Question) -> None:
    element = _question(quiz, "essay", name, item, statement(item, question))
    xml.SubElement(element, "responseformat").text = "plain"


def _choice(quiz: xml.Element, name: str, item: Item, question: Question) -> None:
    element = _question(quiz, "multichoice", name, item, statement(item, question))
    for tag, value in {"single": "true", "shuffleanswers": "false", "answernumbering": "none"}.items():
        xml.SubElement(element, tag).text = value
    for choice in CHOICES:
        _text(element, "answer", choice, fraction="100" if choice == question.sheet.expected("higher") else "0")


def _numerical(quiz: xml.Element, name: str, item: Item, question: Question) -> None:
    sheet, asked = question.sheet, _asked_step(question)
    step, truth = sheet.steps[asked], sheet.truth[asked]
    request = t("papers.moodle_ask", step=wording.step_name(step), digits=USUAL_DIGITS)
    element = _question(quiz, "numerical", name, item, statement(item, question), el("p", request))
    solved = (
        f"{wording.step_name(sheet.steps[s])} = {wording.expected(sheet.expected(s))}" for s in question.main_steps
    )
    _html(element, "generalfeedback", el("p", "; ".join(solved)))

    wrong, allowed = _wrong_answers(question, asked), tolerance(sheet, asked)
    _answer(element, f"{truth:.12g}", _short_of(wrong, truth, allowed), 100, [t("homework.right")])
    for value, mistakes in wrong.items():
        in_proportion = allowed * abs(value / truth) if truth else 0
        _answer(element, f"{value:.12g}", _short_of(wrong, value, in_proportion), 0, wording.explanations(mistakes))
    _answer(element, "*", 0, 0, [t("homework.no_cause"), wording.step_hint(step)])


def moodle_xml(assignment: Assignment) -> bytes:
    """Each question's variants share a category, from which a quiz can draw one at random."""
    quiz = xml.Element("quiz")
    with speaking(assignment.language):
        for number, item in enumerate(assignment.items, 1):
            # In a category's path, a slash of its own is written twice.
            path = f"$course$/top/{assignment.title.strip('/ ').replace('/', '//') or 'Metrics Lab'}/Q{number}"
            _text(xml.SubElement(quiz, "question", type="category"), "category", path)
            for variant, question in enumerate(item.variants, 1):
                write = {"comparison": _choice, "written": _essay}.get(question.topic, _numerical)
                write(quiz, f"Q{number}-{variant} {wording.topic_name(question.topic)}", item, question)
    xml.indent(quiz)
    return bytes(xml.tostring(quiz, encoding="utf-8", xml_declaration=True))
