"""One submission, marked. Each step earns an equal share of its question; one that follows is credited."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from metrics_core.support.messages import Notice, excerpt, notice
from metrics_core.tools.homework.assignments import Assignment
from metrics_core.tools.homework.checking import Checker
from metrics_core.tools.homework.columns import Box
from metrics_core.tools.homework.kinds.written import WRITTEN
from metrics_core.tools.homework.sheet import Sheet
from metrics_core.tools.homework.submissions import Submission
from metrics_core.tools.homework.verdicts import FOLLOWS, UNREADABLE, WRONG, Checked

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"\d{{4}}([-/.]) ?\d\d?\1 ?\d\d?\.?(?:[ t].*)?|\d\d?([-/.])\d\d?\2\d{{2,4}}(?: .*)?"
    rf"|\d\d?[-/. ]+{_MONTH}(?:[-/ ]\d{{2,4}})?|{_MONTH}[-/ ]\d\d?(?:,? \d{{4}})?|(?:\d{{4}}년 ?)?\d\d?월 ?\d\d?일"
    r"|4[3-9]\d{3}"  # A date that was then formatted as a number: its count of days since 1900.
)


@dataclass(frozen=True)
class Script:
    submission: Submission
    checked: list[dict[str, Checked]]
    """By question, then by step."""
    marks: list[float]
    held: float
    """Points that were neither given nor lost, because a person must look at the answer."""
    notices: list[Notice]
    """Why they should."""
    unanswered: list[Box]
    """Left blank, or with no column in the table."""

    @property
    def total(self) -> float:
        return sum(self.marks)


def mark(assignment: Assignment, checkers: Sequence[Checker], submission: Submission) -> Script:
    """With a checker for each of the questions that this student was asked."""
    all_checked, marks, held, notices, unanswered = [], [], 0.0, [], []
    for number, (item, checker) in enumerate(zip(assignment.items, checkers, strict=True)):
        steps = checker.question.main_steps
        written = {step: submission.answers.get((number, step)) for step in steps}
        truth = checker.question.sheet.truth
        dates = {
            step for step, text in written.items() if text and looks_like_date(text) and not 4e4 < truth[step] < 5e4
        }
        checked = checker.check({step: text for step, text in written.items() if step not in dates})
        doubts = {
            step: doubt for step in steps if (doubt := _doubt(checker.question.sheet, step, written, checked, dates))
        }
        for step, code in doubts.items():
            checked[step] = Checked(UNREADABLE, checker.question.sheet.expected(step))
            notices.append(notice(code, column=f"Q{number + 1} {step}", text=excerpt(written[step])))
        for step, found in checked.items():
            if found.verdict == FOLLOWS and not found.shows_method:
                checked[step] = Checked(WRONG, found.expected)
        share = item.points / len(steps)
        held += share * (len(doubts) + list(written.values()).count(None))
        marks.append(share * sum(step.is_credited for step in checked.values()))
        all_checked.append(checked)
        unanswered += [(number, step) for step, text in written.items() if not text]
    return Script(submission, all_checked, marks, held, notices, unanswered)


def looks_like_date(text: str) -> bool:
    """
    >>> [looks_like_date(text) for text in ["5-Mar", "03월 05일", "2027-03-05", "3/5"]]
    [True, True, True, False]
    """
    return bool(_DATE.fullmatch(text.strip().lower()))


def _doubt(
    sheet: Sheet, step: str, written: Mapping[str, str | None], checked: Mapping[str, Checked], dates: set[str]
) -> str | None:
    """Why a person should look at this answer, if they should."""
    if step in dates:
        return "answer_is_date"
    if step not in checked or checked[step].is_credited:
        return None
    if step == WRITTEN:
        return "answer_is_written"
    if checked[step].verdict == UNREADABLE:
        return "answer_two_readings" if checked[step].is_ambiguous else "answer_unreadable"
    earlier = sheet.upstream_of_all([step])
    if any(name in dates or (name in checked and checked[name].verdict == UNREADABLE) for name in earlier):
        return "answer_rests_on_held"
    return "answer_lost_a_zero" if written[step] == f"{sheet.truth[step]:.2g}" else None
