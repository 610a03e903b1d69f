"""A student's paper as one form. It draws only what the `Paper` holds, so no answer leaves before its time."""

from collections.abc import Mapping
from functools import lru_cache

from metrics_classes.marking import HELD
from metrics_classes.papers import HandedIn, Paper, Task, Turn
from metrics_classes.records import now
from metrics_classes.results import WHOLE
from metrics_core.tools.homework.questions import Question
from metrics_ui.classes import returned_work
from metrics_ui.classes.turns import action_of, prefix_of
from metrics_ui.homework.boxes import Boxes, Contents, button, ending, said, stated
from metrics_ui.homework.presentation import statement_of, working_of
from metrics_ui.homework.statements import Statement
from metrics_ui.i18n import language, t
from metrics_ui.scenes.kit.html import Node, Written, el

WHOLE_PAPER = str(WHOLE)
"""The place for what is said about the paper. That for a question is its number, as in a turn."""


def contents_of(paper: Paper) -> Contents:
    contents = Contents(el("div"))
    quiz_turn = next((task.turn for task in paper.tasks if task.turn), None) if paper.mode == "quiz" else None
    contents.html.add(el("header", el("h2", paper.title), _terms(paper), None if quiz_turn else said(WHOLE_PAPER)))
    contents.said[WHOLE_PAPER] = _standing(paper)
    for task in paper.tasks:
        _add_task(contents, paper, task)
    if quiz_turn:
        contents.html.add(ending(WHOLE_PAPER, _hand_in(quiz_turn, t("desk.hand_in"), t("desk.unfinished"))))
    return contents


def _terms(paper: Paper) -> list[Node]:
    lines = []
    if paper.due:
        due = t(
            "desk.due_extended" if paper.is_extended else "desk.due",
            time=f"{paper.due:%Y-%m-%d %H:%M}",
            zone=paper.zone,
        )
        lines.append(
            el("p", el("strong", due), f" {t('desk.overdue')}" if paper.due < now() and not paper.is_done else None)
        )
    if not paper.is_done:
        lines.append(el("p.muted", t(f"desk.{paper.mode}"), " ", t("desk.what_counts")))
    return lines


def _standing(paper: Paper) -> list[Node]:
    if not paper.is_done:
        return []
    if paper.mode == "quiz":
        notes = [returned_work.receipt_note(receipt, paper.zone) for receipt in paper.receipts[-1:]]
    else:
        notes = [el("p.note.good", t("desk.all_done"))]
    if paper.earned is None:
        return [*notes, el("p.muted", t("desk.awaiting_release"))]
    last_verdicts = (returned_work.verdicts(task.handed_in[-1]) for task in paper.tasks if task.handed_in)
    held = t("desk.some_held") if any(HELD in verdicts.values() for verdicts in last_verdicts) else None
    return [*notes, el("p.note", el("strong", _points(paper.points, paper.earned)), held)]


def _points(points: float, earned: float | None) -> str:
    if earned is None:
        return t("desk.points", points=float(points))
    return t("desk.earned", earned=round(float(earned), 2), points=float(points))


def _add_task(contents: Contents, paper: Paper, task: Task) -> None:
    """The last attempt with what is said about it, then any fresh version. The same one is corrected in place."""
    last, place = task.handed_in[-1] if task.handed_in else None, str(task.number)
    earned = task.earned if last or task.comment else None
    heading = el("h3", t("desk.heading", number=task.number + 1), " ", el("small", _points(task.points, earned)))
    notes = returned_work.notes(last) if last else []
    if task.comment:
        notes.append(returned_work.teachers_note(t("desk.teacher_says"), task.comment))
    if last and paper.mode == "mastery":
        notes.append(returned_work.receipt_note(last.receipt, paper.zone, "muted"))

    if last and not (task.turn and last.question is task.question):
        working = _filled(contents, task, last.question, f"done/{task.number}/", last.written, last, is_locked=True)
        contents.html.add(el("article", heading, working, said(f"{place}/done")))
        contents.said[f"{place}/done"], last, notes = notes, None, []
        heading = el("h3", t("desk.again", number=task.number + 1, attempt=len(task.handed_in) + 1))
    if task.turn:
        texts = {**(last.written if last else {}), **task.draft}
        working = _filled(contents, task, task.question, prefix_of(task.turn, task.number), texts, last)
        hand_in = _hand_in(task.turn, t("desk.hand_in_question"), t("desk.unfinished_question"))
        contents.html.add(
            el("article", heading, working, said(place) if paper.mode == "quiz" else ending(place, hand_in))
        )
        contents.said[place] = notes


def _hand_in(turn: Turn, label: str, unfinished: str) -> Node:
    return button(action_of(turn), label, "primary", data_unfinished=unfinished)


def _filled(
    contents: Contents,
    task: Task,
    question: Question,
    prefix: str,
    texts: Mapping[str, str],
    judged: HandedIn | None,
    is_locked: bool = False,
) -> Written:
    contents.texts |= {prefix + step: text for step, text in texts.items()}
    if judged:
        for step, verdict in returned_work.verdicts(judged).items():
            contents.verdicts[prefix + step] = judged.written.get(step, ""), verdict
    return _empty(question, task.wording, task.source, prefix, is_locked, language.get())


@lru_cache(maxsize=1_000)
def _empty(question: Question, wording: str, source: str, prefix: str, is_locked: bool, lang: str) -> Written:
    """A class shares these, and each student's page is drawn again at every pause in their typing."""
    own = statement_of(question)
    givens = [(t("desk.source"), source), *own.givens] if source else own.givens
    statement = Statement("\n".join(filter(None, [wording, own.task])), givens)
    return Written(*stated(statement), working_of(Boxes(question, prefix, is_locked)))
