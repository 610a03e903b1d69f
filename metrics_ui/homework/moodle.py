"""Moodle XML: a numerical question for each final answer, whose likely wrong answers carry their diagnoses.

Moodle takes the first answer within whose absolute <tolerance> the response lies, and `*` matches any.
"""

import math
import re
from xml.etree import ElementTree as xml

from metrics_core.tools.homework.assignments import Assignment
from metrics_core.tools.homework.diagnosis import Outcomes
from metrics_core.tools.homework.questions import Question
from metrics_ui.homework import wording
from metrics_ui.homework.papers import statement
from metrics_ui.i18n import speaking, t
from metrics_ui.scenes.kit.html import Child, el

DIGITS = 3


def _text(parent: xml.Element, tag: str, text: str, **attributes: str) -> xml.Element:
    element = xml.SubElement(parent, tag, attributes)
    xml.SubElement(element, "text").text = re.sub(
        "[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", " ", text
    )  # XML bars these.
    return element


def _html(parent: xml.Element, tag: str, *content: Child) -> None:
    # Moodle's filters would read $$…$$ as a formula; they leave a nolink span alone.
    _text(parent, tag, el("div.nolink", *content).html(), format="html")


def _tolerance(value: float) -> float:
    """Half a unit of the last digit asked for."""
    return 0.5001 * 10 ** (math.floor(math.log10(abs(value))) - DIGITS + 1) if value else 0


def _answer(question: xml.Element, value: float | None, fraction: int, feedback: list[str]) -> None:
    answer = _text(question, "answer", "*" if value is None else f"{value:.12g}", fraction=str(fraction))
    _html(answer, "feedback", [el("p", line) for line in feedback])
    xml.SubElement(answer, "tolerance").text = f"{_tolerance(value or 0):.6g}"


def _question(quiz: xml.Element, name: str, points: float, question: Question) -> None:
    sheet = question.sheet
    step = next(step for step in reversed(question.main_steps) if sheet.steps[step].kind != "words")
    truth = sheet.truth[step]
    if not math.isfinite(truth):
        step, truth = "probability", sheet.truth["probability"]  # Moodle has no way to type an infinite perplexity.
    element = xml.SubElement(quiz, "question", type="numerical")
    _text(element, "name", name)
    _html(
        element,
        "questiontext",
        statement(question),
        el("p", t("papers.moodle_ask", step=wording.step_name(step), digits=DIGITS)),
    )
    solved = (
        f"{wording.step_name(s)} = {wording.expected(sheet.steps[s].words or sheet.truth[s])}"
        for s in question.main_steps
    )
    _html(element, "generalfeedback", el("p", "; ".join(solved)))
    xml.SubElement(element, "defaultgrade").text = f"{points:g}"
    _answer(element, truth, 100, [t("homework.right")])
    wrong: dict[str, tuple[float, list[str]]] = {}
    for mistakes, value in Outcomes(question, step, {}).single.items():
        if math.isfinite(value) and abs(value - truth) > _tolerance(truth):
            wrong.setdefault(f"{value:.{DIGITS}g}", (value, []))[1].append(wording.explanation(mistakes))
    for value, feedback in wrong.values():
        _answer(element, value, 0, list(dict.fromkeys(feedback)))
    _answer(element, None, 0, [t("homework.no_cause"), wording.step_hint(step)])


def moodle_xml(assignment: Assignment) -> bytes:
    """Each question's variants share a category, from which a quiz can draw one at random."""
    quiz = xml.Element("quiz")
    with speaking(assignment.language):
        for number, item in enumerate(assignment.items, 1):
            # In a category's path, a slash of its own is written twice.
            path = f"$course$/top/{assignment.title.strip('/ ').replace('/', '//') or 'Metrics Lab'}/Q{number}"
            _text(xml.SubElement(quiz, "question", type="category"), "category", path)
            for variant, question in enumerate(item.variants, 1):
                _question(quiz, f"Q{number}-{variant} {wording.topic_name(question.topic)}", item.points, question)
    xml.indent(quiz)
    return bytes(xml.tostring(quiz, encoding="utf-8", xml_declaration=True))
