"""The worksheet and the answer key: one HTML file each, needing nothing else, and laid out for print."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import starmap

from metrics_core.tools.homework.assignments import Assignment, Item
from metrics_core.tools.homework.kinds.written import WRITTEN
from metrics_core.tools.homework.questions import Question
from metrics_core.tools.homework.sheet import Form
from metrics_ui.homework import wording
from metrics_ui.homework.presentation import place_of, statement_of
from metrics_ui.i18n import speaking, t
from metrics_ui.paths import asset
from metrics_ui.scenes.kit.html import Child, Node, Written, el
from metrics_ui.scenes.output.document import document, document_of, encoded
from metrics_ui.scenes.output.tables import tables_of

MOST_CAPTIONS = 8


def statement(item: Item, question: Question) -> list[Node]:
    """With the teacher's own wording and source sentence."""
    stated = statement_of(question)
    givens = [(t("papers.source"), item.source), *stated.givens] if item.source else stated.givens
    rows = [el("tr", el("th", label), el("td", text, dir="auto")) for label, text in givens]
    return [*(el("p", text, dir="auto") for text in (item.wording, stated.task) if text), el("table.givens", rows)]


def _blanks(number: int, question: Question) -> Child:
    names = {name: wording.step_name(step) for name, step in question.asked.items()}
    boxes = [
        el("div", el("small", f"Q{number} {step}"), None if name.lower() == step else name)
        for step, name in names.items()
    ]
    return [el("div.room"), el("div.boxes", boxes)]


def _solution(number: int, question: Question) -> Child:
    sheet, steps = question.sheet, question.main_steps
    if question.topic == WRITTEN:
        return el("p", t("papers.by_hand"))
    working: list[Node] = []
    places = (place_of(question, step) for step in steps)
    for lesson, place in {place.lesson: place for place in places}.items():
        scene = place.scene()
        for grid in tables_of(scene) if lesson != "brevity-penalty" else ():
            working.append(el("table.grid", [el("tr", [el("td", cell) for cell in row]) for row in grid]))
        told = sorted(
            {
                scene.anchors[name]
                for name in sheet.steps
                if name in scene.anchors and sheet.steps[name].form is not Form.CELL
            }
        )
        working.append(el("ul", [el("li", scene.captions[at]) for at in told[-MOST_CAPTIONS:]]))
    values = {step: wording.expected(sheet.expected(step)) for step in steps}
    return [
        working,
        el("div.boxes", [el("div", el("small", f"Q{number} {step}"), el("strong", values[step])) for step in steps]),
    ]


def _question(number: int, label: str, item: Item, question: Question, rest: Callable[[int, Question], Child]) -> Node:
    heading = el(
        "h2",
        f"{label}. {wording.topic_name(question.topic)} ",
        el("small", t("papers.points", points=float(item.points))),
    )
    return el("section", heading, statement(item, question), rest(number, question))


def worksheet(assignment: Assignment, only: str | None = None) -> bytes:
    """With variants, a sheet for each student, each on a new page; or the one for the student with that ID."""

    @cache
    def drawn(number: int, question: Question) -> bytes:
        return encoded(_question(number, str(number), assignment.items[number - 1], question, _blanks))

    def sheets() -> Iterator[bytes]:
        for place, student in enumerate(assignment.students if assignment.has_variants or only else [""]):
            if only not in (None, student):
                continue
            person = {t("papers.student"): student, t("papers.name"): assignment.names.get(student, "")}
            who = el("p.who", [el("span", f"{label}: {text}") for label, text in person.items()])
            yield b"<article>" + encoded(el("h1", assignment.title), who, el("p", t("papers.instructions")))
            yield from starmap(drawn, enumerate(assignment.questions_for(place), 1))
            yield b"</article>"

    with speaking(assignment.language):
        return document_of(assignment.title, asset("paper.css"), [b"<main>", *sheets(), b"</main>"])


def answer_key(assignment: Assignment) -> bytes:
    with speaking(assignment.language):
        title, body = t("papers.key", title=assignment.title), []
        if assignment.has_variants:
            rows = [[t("papers.student"), *(f"Q{number + 1}" for number in range(len(assignment.items)))]]
            for place, student in enumerate(assignment.students):
                pairs = zip(assignment.items, assignment.questions_for(place), strict=True)
                who = f"{student} {assignment.names.get(student, '')}".strip()
                rows.append([who, *(str(item.variants.index(question) + 1) for item, question in pairs)])
            written = [Written(el("tr", [el("td", cell) for cell in row])) for row in rows]
            body += [el("p", t("papers.variants")), el("table.grid", written)]
        for number, item in enumerate(assignment.items, 1):
            for variant, question in enumerate(item.variants, 1):
                label = f"{number}-{variant}" if len(item.variants) > 1 else str(number)
                body.append(_question(number, label, item, question, _solution))
        return document(title, asset("paper.css"), el("article", el("h1", title), body))
