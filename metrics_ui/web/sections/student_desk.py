"""A student's homework: what their browser sends is stored, and then their paper is drawn as the database has it."""

from dataclasses import dataclass, field

import streamlit as st

from metrics_classes.database import StorageError
from metrics_classes.desk import Desk, Seat
from metrics_classes.papers import Paper, Turn
from metrics_core.support.messages import InputError
from metrics_core.tools.homework.columns import Box
from metrics_ui.classes.student_paper import WHOLE_PAPER, contents_of
from metrics_ui.classes.turns import by_turn, turn_in
from metrics_ui.homework.boxes import Contents
from metrics_ui.i18n import t, t_markdown, worded
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.web.shell import view
from metrics_ui.web.shell.session import Slot
from metrics_ui.web.widgets import fields, form

_NOT_WORTH_RESENDING = ("homework_changed", "nothing_to_hand_in")


@dataclass
class Sitting:
    """What was last drawn. It stays on the page, with what was typed, while the database cannot be reached."""

    desk: Desk
    seat: Seat
    paper: Paper | None = None
    texts: dict[str, str] = field(default_factory=dict)
    refusal: tuple[str, InputError] | None = None
    """Why the last hand-in was not taken, and its place in the form."""
    handed_in: tuple[Turn, dict[Box, str]] | None = None
    """The last one from this tab."""
    follows_newest: bool = True
    """In a lecture, the next question is what one looks for. Whoever opened an older piece means to stay with it."""

    @property
    def owner(self) -> str:
        return f"homework/{self.seat.student.id}/{self.paper and self.paper.id}"


_SITTING: Slot[Sitting | None] = Slot("homework/sitting", lambda: None)


def sit_at(desk: Desk) -> Sitting:
    """Every run asks the database, so a key that has been replaced opens nothing from then on."""
    sitting = _SITTING.get()
    if not sitting or sitting.desk != desk:
        _SITTING.set(sitting := Sitting(desk, desk.seat()))
        return sitting
    if sitting.paper and (sent := form.report(sitting.owner)):
        form.acknowledge(sent, _store(sitting, sitting.paper.id, sent))
        # Unfinished, it reopens on a reload.
        view.current().enter(homework=None if sent.action and sitting.follows_newest else sitting.paper.id)
    try:
        sitting.seat = desk.seat()
    except StorageError:
        if not sitting.paper:
            raise
    return sitting


def _store(sitting: Sitting, homework: str, sent: form.Report) -> bool:
    """False if the browser must hold on to what it sent."""
    turn = turn_in(sent.action, homework)
    # A button sends every box, and those that were not edited here may have been on another device.
    edits = {name: text for name, text in sent.texts.items() if not turn or text != sitting.texts.get(name)}
    try:
        for edited, answers in by_turn(edits, homework).items():
            if edited != turn or not any(map(str.strip, answers.values())):
                sitting.desk.save_draft(edited, answers)
        if turn:
            answers = by_turn(sent.texts, homework).get(turn, {})
            sitting.desk.hand_in(turn, answers)
            sitting.refusal, sitting.handed_in = None, (turn, answers)
    except InputError as error:
        if turn or not isinstance(error, StorageError):
            sitting.refusal = str(turn.part) if turn else WHOLE_PAPER, error
        return error.code in _NOT_WORTH_RESENDING
    return True


def homework(sitting: Sitting) -> None:
    titles = sitting.seat.titles
    with st.container(horizontal=True, vertical_alignment="center"):
        chosen = _chosen(titles, sitting.paper.id if sitting.paper else "")
        is_asked = st.button(t("desk.refresh"), icon=":material/refresh:")
        if is_asked and sitting.follows_newest and sitting.paper and sitting.paper.is_done:
            sitting.paper = None
            view.current().enter(homework=None)
            st.rerun()
    if not chosen:
        st.info(t("desk.nothing_set"))
        return
    newest, problems = next(iter(titles)), st.container()
    if chosen != newest:
        label, enter = t_markdown("desk.newer", title=titles[newest]), view.current().enter
        problems.button(
            label, "homework-newer", icon=":material/notifications:", on_click=enter, kwargs={"homework": newest}
        )
    if sitting.paper and sitting.paper.id != chosen:
        sitting.paper = sitting.refusal = sitting.handed_in = None
    if not sitting.paper:
        sitting.follows_newest = chosen == newest
    try:
        sitting.paper = sitting.desk.paper(chosen)
    except StorageError as error:
        if not sitting.paper:
            raise
        problems.error(worded(error, markdown=True))
    contents = contents_of(sitting.paper)
    _add_remarks(contents, sitting, sitting.paper)
    sitting.texts = contents.texts
    words = {state: t(f"desk.{state}") for state in ("saving", "saved", "acting", "waiting")}
    form.draw(sitting.owner, contents, words, "localStorage")


def _chosen(titles: dict[str, str], on_show: str) -> str:
    """The newest at first. One that is handed out meanwhile does not take the place of the one on show."""
    usual = on_show if on_show in titles else next(iter(titles), "")
    if view.current().peek("homework") not in titles:
        view.current().enter(homework=None)
    if len(titles) < 2:
        return usual
    names = {key: f"{len(titles) - at}. {title}" for at, (key, title) in enumerate(titles.items())}
    return fields.choice(
        "homework", t("desk.which"), list(names), usual, names.__getitem__, label_visibility="collapsed", width=230
    )


def _add_remarks(contents: Contents, sitting: Sitting, paper: Paper) -> None:
    def add(place: str, note: Node) -> None:
        contents.said.get(f"{place}/done" if place not in contents.said else place, []).insert(0, note)

    if sitting.refusal and not paper.is_done:
        place, error = sitting.refusal
        add(place, el("p.note.bad", el("strong", t("desk.not_handed_in")), worded(error)))
    if sitting.handed_in and _was_beaten_to_it(paper, *sitting.handed_in):
        add(str(sitting.handed_in[0].part), el("p.note.bad", t("desk.handed_in_before")))


def _was_beaten_to_it(paper: Paper, turn: Turn, answers: dict[Box, str]) -> bool:
    """Whether the answers that are stored for this turn are other than these."""
    attempts = {task.number: task.handed_in[turn.attempt] for task in paper.tasks if len(task.handed_in) > turn.attempt}
    return any(attempts[at].written.get(step, "") != text for (at, step), text in answers.items() if at in attempts)
