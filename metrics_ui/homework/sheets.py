"""The blank answer sheet and the gradebook, as rows."""

from typing import Any

from metrics_core.tools.homework.assignments import Assignment
from metrics_core.tools.homework.grading import Entry, Gradebook
from metrics_core.tools.homework.verdicts import WRONG
from metrics_ui.exports import to_xlsx
from metrics_ui.homework import wording
from metrics_ui.i18n import speaking, t, worded


def answer_sheet(assignment: Assignment) -> bytes:
    columns = [f"Q{number} {step}" for number, item in enumerate(assignment.items, 1) for step in item.steps]
    with speaking(assignment.language):
        header = [t("papers.student"), t("papers.name"), *columns, t("papers.code", code=assignment.code)]
    rows = ([student, assignment.names.get(student, "")] for student in assignment.students)
    return to_xlsx({"answers": [header, *rows]}, text_columns=len(header))


def feedback(entry: Entry) -> str:
    """A line for each step that was not simply right. It is empty only if every step was."""
    script = entry.script
    if not script:
        return t(f"assignments.feedback_{entry.status}")
    lines = []
    for number, steps in enumerate(script.checked):
        for step, checked in steps.items():
            if checked.verdict != "right":
                values = {
                    "written": script.submission.answers[number, step][:60],
                    "expected": wording.expected(checked.expected),
                }
                causes = wording.diagnoses(checked) if checked.verdict == WRONG else []
                verdict = t(f"papers.feedback_{checked.verdict}", **values)
                lines.append(f"Q{number + 1} {step}: {verdict} {t('papers.or').join(causes)}".strip())
            if checked.look_alikes:
                lines.append(f"Q{number + 1} {step}: {wording.look_alike(checked)}")
        for step in (step for question, step in script.unanswered if question == number):
            was_asked = (number, step) in script.submission.answers
            reason = t("papers.feedback_blank") if was_asked else t("assignments.feedback_no_column")
            lines.append(f"Q{number + 1} {step}: {reason}")
    return "\n".join(lines)


def mark_rows(book: Gradebook) -> list[list[Any]]:
    items = book.assignment.items
    total = t("papers.total", points=float(sum(item.points for item in items)))
    header = [t("papers.student"), t("papers.name"), total, t("papers.held"), *(f"Q{n + 1}" for n in range(len(items)))]
    rows = [
        [
            entry.student.id,
            entry.student.name,
            *(round(mark, 3) for mark in (entry.total, entry.held, *entry.marks)),
            entry.row,
            feedback(entry),
        ]
        for entry in book.entries
    ]
    return [[*header, t("papers.row"), t("papers.feedback")], *rows]


def flag_rows(book: Gradebook) -> list[list[Any]]:
    rows = [[flag.row, flag.student, worded(flag.notice)] for flag in book.flags]
    return [[t("papers.row"), t("papers.student"), t("papers.flag")], *rows]


def gradebook_xlsx(book: Gradebook) -> bytes:
    mistakes: list[list[Any]] = [
        [t("papers.mistake"), t("papers.students")],
        *([wording.cause_name(code), n] for code, n in book.mistakes),
    ]
    return to_xlsx({"marks": mark_rows(book), "flags": flag_rows(book), "mistakes": mistakes})
