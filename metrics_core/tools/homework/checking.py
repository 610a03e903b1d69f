"""Marks each step of a learner's working as right, wrong, or following from their own earlier error."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice, product
from typing import Any

from metrics_core.support.messages import InputError, excerpt
from metrics_core.support.numerals import MAX_LENGTH
from metrics_core.support.rules import OneOf, listed
from metrics_core.text.segments import Segments
from metrics_core.tools.homework.answers import Answer, read_answer
from metrics_core.tools.homework.diagnosis import Mistakes, Outcomes, code_of
from metrics_core.tools.homework.questions import OTHER_CONVENTION, OTHER_TOPICS, TOPICS, Question

RIGHT, FOLLOWS, WRONG, UNREADABLE = "right", "follows", "wrong", "unreadable"
MOST_ROUTES = 64


@dataclass(frozen=True)
class Checked:
    verdict: str
    expected: float | str
    explanations: tuple[Mistakes, ...] = ()
    """Each is one mistake, or two made together."""
    is_near: bool = False
    """Wrong, but only by too few digits or by cutting digits off in place of rounding."""

    @property
    def causes(self) -> list[str]:
        return list(dict.fromkeys(code_of(mistake) for mistakes in self.explanations for mistake in mistakes))

    @property
    def conventions(self) -> list[str]:
        """The presets under which the answer would be right."""
        return [m.partition("/")[2] for (m, *_) in self.explanations if code_of(m) == OTHER_CONVENTION]

    @property
    def is_credited(self) -> bool:
        return self.verdict in (RIGHT, FOLLOWS)


@dataclass(frozen=True, eq=False)
class Checker:
    """Checks any number of learners against one question, sharing the diagnoses among them."""

    question: Question
    _outcomes: dict[object, Outcomes] = field(default_factory=dict)

    def check(self, answers: Mapping[str, object]) -> dict[str, Checked]:
        """In the order of working. Blank answers are left out."""
        steps = self.question.sheet.steps
        written = {
            self._step_named(name): str(text)
            for name, text in answers.items()
            if text is not None and str(text).strip()
        }
        checked: dict[str, Checked] = {}
        # What the learner may have carried forward from each step: the number written, or what it was rounded from.
        carried: dict[str, list[float]] = {}
        for name in (name for name in steps if name in written):
            checked[name], values = self._check_step(name, written[name], checked, carried)
            if values:
                carried[name] = list(dict.fromkeys(values))
        return checked

    def _step_named(self, name: str) -> str:
        steps = self.question.sheet.steps
        if name in steps:
            return name
        same = {"score": self.question.main_steps[-1], "f": "f_measure", "f1": "f_measure", "brevity_penalty": "bp"}
        lowered = str(name).strip().lower()
        if (step := same.get(lowered, lowered)) not in steps:
            options = ", ".join(known for known in steps if steps[known].kind != "cell")
            raise InputError("unknown_step", name=excerpt(name), options=options)
        return step

    def _check_step(
        self, name: str, text: str, checked: Mapping[str, Checked], carried: Mapping[str, list[float]]
    ) -> tuple[Checked, list[float]]:
        sheet = self.question.sheet
        step, truth = sheet.steps[name], sheet.truth[name]
        if step.judge:
            if len(text) > 10 * MAX_LENGTH:
                return Checked(UNREADABLE, step.words), []
            right, number, causes = step.judge(text)
            return Checked(RIGHT if right else WRONG, step.words, () if right else tuple((c,) for c in causes)), [
                number
            ]
        if not (answer := read_answer(text)):
            return Checked(UNREADABLE, truth), []
        readings = [answer]
        if step.kind in ("score", "share") and 1 < answer.value <= 100 and "%" not in text:
            readings.insert(0, answer.scaled(0.01))
        if reading := _reading_of(truth, readings):
            return Checked(RIGHT, truth), [reading.value, truth]

        earlier = sheet.upstream(name, carried)[0]
        routes = [
            dict(zip(earlier, values, strict=True))
            for values in islice(product(*(carried[e] for e in earlier)), MOST_ROUTES)
        ]
        for given in routes if earlier else ():
            if reading := _reading_of(own := sheet.working(given, ())(name), readings):
                only_rounding = all(checked[step].verdict == RIGHT for step in earlier)
                return Checked(RIGHT if only_rounding else FOLLOWS, truth), [reading.value, own]

        for given in ({step: carried[step][-1] for step in earlier}, routes[0]):
            outcomes = self._outcomes.setdefault((name, *given.items()), Outcomes(self.question, name, given))
            for reading in readings:
                if found := outcomes.explanations(reading):
                    return Checked(WRONG, truth, tuple(found)), [reading.value, outcomes.under(*found[0])]
        return Checked(WRONG, truth, is_near=step.kind not in ("count", "cell") and _is_near(readings[0], truth)), [
            readings[0].value
        ]


def _reading_of(value: float, readings: Iterable[Answer]) -> Answer | None:
    return next((reading for reading in readings if reading.stands_for(value)), None)


def _is_near(answer: Answer, truth: float) -> bool:
    return f"{truth:.1g}" == f"{answer.value:g}" or 0 < abs(truth) - abs(answer.value) < 2 * answer.leeway


def check_answers(
    metric: str,
    candidate: Any,
    references: Any,
    answers: Mapping[str, object],
    preset: str = "textbook",
    **settings: Any,
) -> dict[str, Checked]:
    """For the chain rule, `candidate` is the probabilities and `references` is None.

    >>> checked = check_answers("bleu", "the the the", "the cat", {"p1": "3/3", "bleu": "1"}, max_order=1)
    >>> checked["p1"].verdict, "no_clipping" in checked["p1"].causes, checked["bleu"].verdict
    ('wrong', True, 'follows')
    """
    if not isinstance(answers, Mapping):
        raise InputError("not_a_mapping", name="answers", type=type(answers).__name__)
    topic = OneOf(TOPICS).spelled("metric", metric)
    if topic in OTHER_TOPICS:
        texts = [
            _as_text(candidate),
            *map(_as_text, [references] if isinstance(references, str) else listed("references", references or [])),
        ]
    else:
        texts = Segments.of_sentence(candidate, references).texts
    return Checker(Question(topic, texts[0], tuple(texts[1:]), preset, settings)).check(answers)


def _as_text(numbers: Any) -> str:
    return str(numbers) if isinstance(numbers, str | int) else " ".join(map(str, listed("candidate", numbers)))
