"""A learner's own working of one question, checked when they ask."""

from collections.abc import Mapping, Sequence

from metrics_core.tools.homework.checking import Checker
from metrics_core.tools.homework.questions import Question
from metrics_core.tools.homework.verdicts import WRONG
from metrics_ui import costs
from metrics_ui.homework import feedback
from metrics_ui.homework.boxes import Boxes, Contents, button, ending
from metrics_ui.homework.presentation import place_of, working_of
from metrics_ui.i18n import t
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.web.sections.answer_keeping import CHECKED, DRAFT, fingerprint
from metrics_ui.web.shell import jobs, navigation, view
from metrics_ui.web.shell.session import Slot
from metrics_ui.web.widgets import fields, form, show

_LAST_DRAWN = Slot("form/question", lambda: ("", ""))


class AnswerForm:
    """Making one takes in what the browser has sent, so that a page can act on `pressed` before it draws."""

    def __init__(self, question: Question, also: fields.AlsoEnter | None, may_be_edited: bool = False) -> None:
        """An answer that arrives with an edit of its question stays with the question as edited."""
        self.question, self.owner, self.pressed = question, f"{view.current().lesson}/{fingerprint(question)}", ""
        self._steps = question.sheet.upstream_of_all(question.main_steps)
        topic_before, owner_before = _LAST_DRAWN.get()
        is_edit = may_be_edited and topic_before == question.topic
        if sent := form.report(self.owner, owner_before if is_edit else self.owner):
            self.pressed = sent.action
            view.current().enter(**{**(also("") if also else {}), **self._entries(sent)})
            form.acknowledge(sent)
        self.answers, self._drafts = self._entered(CHECKED), self._entered(DRAFT)
        self.checked = jobs.remembered(
            "checked",
            repr((question.record, self.answers)),
            t("assignments.marking"),
            lambda _: Checker(question).check(self.answers),
            costs.of_checking(question.record, len(self._steps)) if self.answers else costs.FREE,
        )

    def _entries(self, sent: form.Report) -> dict[str, str | None]:
        entries: dict[str, str | None] = {}
        for name in self._steps:
            if sent.action == "check":
                entries |= {CHECKED + name: sent.texts.get(name) or None, DRAFT + name: None}
            elif name in sent.texts:
                is_as_checked = sent.texts[name] == (view.current().peek(CHECKED + name) or "")
                entries[DRAFT + name] = None if is_as_checked else sent.texts[name]
        return entries

    def _entered(self, prefix: str) -> dict[str, str]:
        return {name: text for name in self._steps if (text := view.current().get(prefix + name)) is not None}

    @property
    def next_step(self) -> str:
        """Where help is most use: the first wrong step, or else the first that is asked for and has no answer."""
        main = self.question.main_steps
        return feedback.first(WRONG, self.checked) or next((s for s in main if s not in self.checked), main[-1])

    def draw(self, above: Sequence[Node] = (), buttons: Mapping[str, str] = {}, notes: Sequence[Node] = ()) -> None:
        all_buttons = [button("check", t("homework.check"), "primary.usual"), *map(button, buttons, buttons.values())]
        boxes = Boxes(self.question, filled=self.answers | self._drafts)
        article = el("article", above, working_of(boxes), ending("", all_buttons))
        verdicts = {name: (self.answers[name], found.verdict) for name, found in self.checked.items()}
        said = [*feedback.comments(self.question, self.checked), *notes]
        if not self.checked:
            said.append(el("p.muted", t("homework.how_to_answer")))
        contents = Contents(el("div", article), self.answers | self._drafts, verdicts, {"": said})
        _LAST_DRAWN.set((self.question.topic, self.owner))
        form.draw(self.owner, contents, {"waiting": t("homework.waiting")})


def lesson_at(question: Question, step: str) -> None:
    """The lesson's own player, opened at this step."""
    place = place_of(question, step)
    show.player(place.scene(), "working", start=place.anchor)
    label = t("homework.open_step", lesson=navigation.title(place.lesson))
    navigation.link_to(place.lesson, label, place.link, icon=":material/arrow_forward:")
