"""Marks each step of a learner's working as right, wrong, or following from their own earlier error."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from metrics_core.support.messages import InputError, excerpt
from metrics_core.support.numerals import FEWEST_DIGITS, MAX_LENGTH, Rounded
from metrics_core.tools.homework.answers import read_answer, statements
from metrics_core.tools.homework.calculator import USUAL_DIGITS, Kept
from metrics_core.tools.homework.diagnosis import Outcomes, matching
from metrics_core.tools.homework.questions import Question
from metrics_core.tools.homework.rounding import is_within_drift, kept_in
from metrics_core.tools.homework.sheet import Form, Step, Words
from metrics_core.tools.homework.topics import question_of
from metrics_core.tools.homework.verdicts import FOLLOWS, RIGHT, UNREADABLE, WRONG, Checked

TELLING_DIGITS = 6
"""Rounding does not land on this many of a mistake's digits by chance."""


@dataclass(frozen=True)
class Carried:
    """What the learner may have taken on from a step: the number written, or what it was rounded from."""

    written: Rounded
    exact: float
    is_right: bool

    @property
    def is_exact(self) -> bool:
        return Rounded(self.written.value).stands_for(self.exact)

    @property
    def values(self) -> list[float]:
        """The exact one first. Unless it was that, their calculator may have held anything that rounds the same."""
        written = self.written
        is_known = written.stands_for(self.exact) and (self.is_right or not self.is_exact)
        leeway = 0 if is_known else written.leeway
        return [self.exact, written.value - leeway, written.value + leeway]


@dataclass(frozen=True, eq=False)
class Checker:
    """Checks any number of learners against one question, sharing the work among them."""

    question: Question
    _outcomes: dict[object, Outcomes] = field(default_factory=dict)
    _seen: dict[object, tuple[Checked, Carried | None]] = field(default_factory=dict)

    def check(self, answers: Mapping[str, object]) -> dict[str, Checked]:
        """In the order of working. Blank answers are left out."""
        sheet = self.question.sheet
        given = {name: str(text) for name, text in answers.items() if text is not None and str(text).strip()}
        written = {self._step_named(name): text for name, text in given.items()}
        checked: dict[str, Checked] = {}
        carried: dict[str, Carried] = {}
        for name in (name for name in sheet.steps if name in written):
            earlier = {step: carried[step] for step in sheet.upstream(name, carried) if step in carried}
            if (case := (name, written[name], *earlier.items())) not in self._seen:
                self._seen[case] = self._check_step(sheet.steps[name], written[name], earlier)
            checked[name], onward = self._seen[case]
            if onward:
                carried[name] = onward
        return checked

    def _step_named(self, name: str) -> str:
        steps = self.question.sheet.steps
        if name in steps:
            return name
        same = {"score": self.question.main_steps[-1], "f": "f_measure", "f1": "f_measure", "brevity_penalty": "bp"}
        lowered = str(name).strip().lower()
        if (step := same.get(lowered, lowered)) not in steps:
            options = ", ".join(known for known in steps if steps[known].form is not Form.CELL)
            raise InputError("unknown_step", name=excerpt(name), options=options)
        return step

    def _check_step(self, step: Step, text: str, earlier: Mapping[str, Carried]) -> tuple[Checked, Carried | None]:
        if step.words:
            return _check_words(step.words, text)
        if not (answer := read_answer(text)):
            truth = self.question.sheet.truth[step.name]
            return Checked(UNREADABLE, truth, is_ambiguous=len(statements(text)) > 1), None
        readings = _readings(answer, text, step)
        return self._credit(step, readings, earlier) or self._diagnose(step, readings, earlier)

    def _credit(
        self, step: Step, readings: list[Rounded], earlier: Mapping[str, Carried]
    ) -> tuple[Checked, Carried] | None:
        """The true value, then the learner's own; each as it is, and only then as rounding on the way can leave it."""
        sheet, name = self.question.sheet, step.name
        starts: list[Mapping[str, Carried]] = [{}, earlier] if earlier else [{}]
        for by_routes, start, reading in product((False, True), starts, readings):
            results = [sheet.working(given)(name) for given in _ways_on(start)]
            if by_routes:
                kept = _kept(reading, earlier)
                fits = is_within_drift(reading, *results) and self._is_reached(step, reading, start, kept)
            else:
                fits = any(map(reading.stands_for, results))
            if not fits:
                continue
            alike = tuple(matching(reading, self._outcomes_of(name, _ways_on(earlier)[0]).slips))
            if by_routes and alike and (reading.digits or 0) >= TELLING_DIGITS:
                return None
            is_right = all(carried.is_right for carried in start.values())
            checked = Checked(
                RIGHT if is_right else FOLLOWS, sheet.truth[name], look_alikes=alike, read_as=reading.value
            )
            return checked, Carried(reading, results[0], is_right)
        return None

    def _is_reached(self, step: Step, reading: Rounded, start: Mapping[str, Carried], kept: Kept) -> bool:
        if step.is_counted or not reading.leeway:
            return False
        given = {name: carried.values for name, carried in start.items()}
        return self.question.sheet.reach(step.name, given, kept).meets(reading)

    def _diagnose(self, step: Step, readings: list[Rounded], earlier: Mapping[str, Carried]) -> tuple[Checked, Carried]:
        truth, first = self.question.sheet.truth[step.name], readings[0]
        for given, reading in product(_ways_on(earlier), readings):
            outcomes = self._outcomes_of(step.name, given)
            if found := outcomes.explanations(reading, _kept(reading, earlier)):
                checked = Checked(WRONG, truth, tuple(found), read_as=reading.value)
                return checked, Carried(reading, outcomes.under(*found[0]), False)
        is_coarse = self._is_reached(step, first, {}, Kept(FEWEST_DIGITS, FEWEST_DIGITS))
        is_near = not step.is_counted and (is_coarse or _is_cut_short(first, truth))
        return Checked(WRONG, truth, is_near=is_near, read_as=first.value), Carried(first, first.value, False)

    def _outcomes_of(self, name: str, given: Mapping[str, float]) -> Outcomes:
        return self._outcomes.setdefault((name, *given.items()), Outcomes(self.question, name, given))


def _check_words(words: Words, text: str) -> tuple[Checked, Carried | None]:
    if len(text) > 10 * MAX_LENGTH or not (judged := words.judge(text)):
        return Checked(UNREADABLE, words.example), None
    explanations = () if judged.is_right else tuple((slip,) for slip in judged.slips)
    checked = Checked(RIGHT if judged.is_right else WRONG, words.example, explanations)
    return checked, Carried(Rounded(judged.value), judged.value, judged.is_right)


def _readings(answer: Rounded, text: str, step: Step) -> list[Rounded]:
    """The likeliest first."""
    if answer.digits == 1 and answer.value and not answer.leeway and not step.is_counted:
        # A calculator shows 0.300 as 0.3.
        last_place = math.floor(math.log10(abs(answer.value))) - USUAL_DIGITS + 1
        answer = Rounded(answer.value, 10.0**last_place / 2, USUAL_DIGITS)
    readings = [answer]
    if step.form in (Form.SHARE, Form.SCORE) and answer.value > 1 and "%" not in text:  # An error rate can pass 100.
        readings.insert(0, answer.scaled(0.01))
    elif re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", text.strip()):  # The comma of 1,024 may be for thousands.
        readings.append(answer.scaled(1000))
    return readings


def _ways_on(earlier: Mapping[str, Carried]) -> list[dict[str, float]]:
    """Going on from the exact values, and from those written down."""
    exact = {name: carried.exact for name, carried in earlier.items()}
    written = {name: carried.written.value for name, carried in earlier.items()}
    return [exact] if exact == written else [exact, written]


def _kept(reading: Rounded, earlier: Mapping[str, Carried]) -> Kept:
    # 0.25 for 1/4 says nothing of how many digits its writer keeps.
    return kept_in([reading, *(carried.written for carried in earlier.values() if not carried.is_exact)])


def _is_cut_short(answer: Rounded, truth: float) -> bool:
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
    return Checker(question_of(metric, candidate, references, preset, **settings)).check(answers)
