"""What a student is told about one question that they have handed in."""

from collections.abc import Mapping
from functools import lru_cache

from metrics_classes.marking import BLANK, HELD
from metrics_classes.papers import Feedback, HandedIn
from metrics_classes.results import Receipt
from metrics_core.tools.homework.checking import Checker
from metrics_core.tools.homework.kinds.written import WrittenQuestion
from metrics_core.tools.homework.questions import Question
from metrics_core.tools.homework.verdicts import RIGHT, WRONG, Checked
from metrics_ui.homework import wording
from metrics_ui.homework.feedback import lesson_link, mistake, solution
from metrics_ui.i18n import t
from metrics_ui.scenes.kit.html import Node, el


def receipt_note(receipt: Receipt, zone: str, classes: str = "note.good") -> Node:
    when = {"time": f"{receipt.at:%Y-%m-%d %H:%M:%S}", "zone": zone}
    key = "desk.receipt" if receipt.code else "desk.uploaded_dated" if receipt.is_dated else "desk.uploaded"
    said = t(key, code=receipt.code, **when)
    return el(
        f"p.receipt.{classes}",
        el("strong", t("desk.handed_in_late" if receipt.is_late else "desk.handed_in")),
        " ",
        said,
    )


def teachers_note(lead: str, comment: str) -> Node:
    return el("p.note", el("strong", lead), comment)


@lru_cache(maxsize=2_000)
def _whole_working(question: Question, written: tuple[tuple[str, str], ...]) -> dict[str, Checked]:
    return Checker(question).check(dict(written))


def _checked(work: HandedIn, feedback: Feedback) -> dict[str, Checked]:
    """The marked steps as they were marked, among the rest of the working."""
    found = _whole_working(work.question, tuple(work.written.items())) | dict(feedback.checked)
    return {step: found[step] for step in work.question.sheet.steps if step in found}


def verdicts(work: HandedIn) -> dict[str, str]:
    if not (feedback := work.feedback):
        return {}
    shares = {step: made.share for step, made in feedback.settled.items() if made.share is not None}
    settled = {step: RIGHT if share == 1 else "partly" if share else WRONG for step, share in shares.items()}
    return {step: found.verdict for step, found in _checked(work, feedback).items()} | dict(feedback.verdicts) | settled


def notes(work: HandedIn) -> list[Node]:
    if not (feedback := work.feedback):
        return []
    question, judged = work.question, verdicts(work)
    marked = {judged[step] for step in question.main_steps}
    can_be_worked = feedback.shows_answers and not isinstance(question, WrittenQuestion)
    said = [el("p.note.good", t("desk.all_credited"))] if feedback.share == 1 else []
    if WRONG in marked:
        said += _mistake(question, _checked(work, feedback), judged, can_be_worked)
    if BLANK in marked:
        blank = next(step for step in question.main_steps if judged[step] == BLANK)
        link = lesson_link(question, blank) if can_be_worked else None
        said.append(el("div.note.bad", el("p", t("desk.some_blank")), link))
    if HELD in marked:
        said.append(el("p.note", t("desk.awaiting_teacher")))
    for step, made in feedback.settled.items():
        if made.comment and step in question.sheet.steps:
            lead = t("desk.teacher_on", step=wording.step_name(question.sheet.steps[step]))
            said.append(teachers_note(lead if question.main_steps[1:] else t("desk.teacher_says"), made.comment))
    if can_be_worked and feedback.share < 1:
        said.append(solution(question))
    return said


def _mistake(question: Question, checked: Mapping[str, Checked], judged: Mapping[str, str], links: bool) -> list[Node]:
    """Where the working first went wrong. A step that only the teacher found wrong has no diagnosis."""
    wrong = [step for step, found in checked.items() if found.verdict == judged[step] == WRONG]
    return [mistake(question, step, checked[step], links) for step in wrong[:1]]
