"""What is said about a learner's answers, as notes to go under their working."""

from collections.abc import Mapping
from urllib.parse import urlencode

from metrics_core.tools.homework.kinds.comparison import ComparisonQuestion
from metrics_core.tools.homework.questions import Question
from metrics_core.tools.homework.verdicts import UNREADABLE, WRONG, Checked
from metrics_ui import links
from metrics_ui.formats import number
from metrics_ui.homework import wording
from metrics_ui.homework.boxes import button
from metrics_ui.homework.presentation import place_of
from metrics_ui.i18n import language, t
from metrics_ui.scenes.kit.html import Node, el


def first(verdict: str, checked: Mapping[str, Checked]) -> str | None:
    return next((name for name, found in checked.items() if found.verdict == verdict), None)


def comments(question: Question, checked: Mapping[str, Checked]) -> list[Node]:
    """Only the first wrong step is explained, since the later ones may come right with it."""
    steps, notes = question.sheet.steps, []
    if unreadable := first(UNREADABLE, checked):
        reason = "homework.two_readings" if checked[unreadable].is_ambiguous else "homework.cannot_read"
        notes.append(el("p.note", t(reason, step=wording.step_name(steps[unreadable]))))
    if wrong := first(WRONG, checked):
        notes.append(mistake(question, wrong, checked[wrong]))
    elif checked and not unreadable:
        is_finished = question.main_steps[-1] in checked
        notes.append(el("p.note.good", t("homework.all_right" if is_finished else "homework.so_far")))
    alike = [(steps[name], found) for name, found in checked.items() if found.look_alikes]
    return notes + [el("p.muted", f"{wording.step_name(step)}: {wording.look_alike(found)}") for step, found in alike]


def mistake(question: Question, name: str, found: Checked, has_link: bool = True) -> Node:
    """The link opens a lesson that works the question out, answers and all."""
    step = question.sheet.steps[name]
    lines = wording.diagnoses(found) if found.explanations or not step.words else []
    opening = "homework.first_wrong" if len(question.sheet.steps) > 1 else "homework.not_right"
    lead = el("p", el("strong", t(opening, step=wording.step_name(step))))
    if len(lines) > 1:
        lead.add(" ", t("homework.one_of"))
    if not found.explanations and not found.is_near:
        lines.append(wording.step_hint(step))
    link = lesson_link(question, name) if has_link else None
    return el("div.note.bad", lead, el("ul", [el("li", line) for line in lines]), link)


def hint(question: Question, name: str) -> Node:
    step = question.sheet.steps[name]
    return el("p.note", el("strong", t("homework.hint_for", step=wording.step_name(step))), wording.step_hint(step))


def solution(question: Question, *also: str) -> Node:
    sheet, names = question.sheet, dict.fromkeys([*also, *question.main_steps])
    values = [f"{wording.step_name(sheet.steps[name])} = {wording.expected(sheet.expected(name))}" for name in names]
    if isinstance(question, ComparisonQuestion):
        values = [
            question.higher,
            *(f"{name}: {number(score)}" for name, score in zip("AB", question.scores, strict=True)),
        ]
    return el("p.note.solution", el("strong", t("homework.answers")), " · ".join(values))


def recurring(cause: str, count: int) -> Node:
    said = el("p", t("homework.recurring", mistake=wording.cause_name(cause), count=count))
    return el("div.note", said, el("div.buttons", button("remedy", t("homework.remedy"))))


def lesson_link(question: Question, name: str) -> Node | None:
    """In a new tab, so that the working stays beside it. A question too large for a link has none."""
    place = place_of(question, name)
    if (query := links.to_query(place.inputs)) is None:
        return None
    address = f"{place.lesson}?{urlencode(query | {'step': place.anchor, 'lang': language.get()})}"
    label = t("homework.open_step", lesson=t(f"{place.lesson}.name"))
    return el("p", el("a", label, href=address, target="_blank", rel="noreferrer"))
