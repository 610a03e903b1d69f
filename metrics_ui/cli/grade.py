"""`metrics-lab grade`."""

import json
from pathlib import PurePath

import click

from metrics_core.support.messages import InputError
from metrics_core.support.rules import OneOf
from metrics_core.tools.homework.assignments import read_assignment
from metrics_core.tools.homework.grading import grade as grade_class
from metrics_core.tools.homework.submissions import open_answers
from metrics_core.tools.homework.timestamps import DATE_ORDERS
from metrics_ui.cli import refusal
from metrics_ui.cli.options import opened, print_table, save
from metrics_ui.exports import to_csv
from metrics_ui.homework.sheets import feedback, flag_rows, gradebook_xlsx, mark_rows
from metrics_ui.i18n import speaking, t, worded


@click.command()
@click.argument("assignment")
@click.argument("answers")
@click.option("--output", "-o", metavar="FILE", help="Write the gradebook, with feedback, to a new .xlsx or .csv.")
@click.option("--sheet", help="The workbook's sheet.")
@click.option("--student-column", help="The column that identifies students, by name or number.")
@click.option("--dates", type=click.Choice(list(DATE_ORDERS)), help="How to read a date such as 1/2/2027.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def grade(
    assignment: str,
    answers: str,
    output: str | None,
    sheet: str | None,
    student_column: str | None,
    dates: str | None,
    as_json: bool,
) -> None:
    """Mark a class's answers (CSV, XLSX or a form's ZIP) against an assignment file made on /assignments."""
    kind = output and OneOf(("xlsx", "csv")).check("--output", PurePath(output).suffix.lower().lstrip("."))
    task = read_assignment(opened(assignment))
    click.get_current_context().with_resource(speaking(task.language))
    table = open_answers(opened(answers), sheet)
    column = table.index_of(student_column) if student_column else None
    try:
        book = grade_class(task, table, student_column=column, date_order=dates)
    except InputError as error:
        raise refusal(worded(error), error.code) from None
    heading = table.header[book.student_column]
    if output:
        save(output, gradebook_xlsx(book) if kind == "xlsx" else to_csv(mark_rows(book)))
    if as_json:
        students = [
            {"student": e.student.id, "name": e.student.name, "status": e.status}
            | {"total": e.total, "held": e.held, "marks": e.marks, "feedback": feedback(e)}
            for e in book.entries
        ]
        flags = [
            {"row": f.row, "student": f.student, "code": f.notice.code, "text": worded(f.notice)} for f in book.flags
        ]
        click.echo(
            json.dumps({"student_column": heading, "students": students, "flags": flags}, indent=2, ensure_ascii=False)
        )
        return
    click.echo(t("assignments.identified_by", number=book.student_column + 1, column=heading), err=True)
    print_table(
        [[f"{cell:g}" if isinstance(cell, float) else str(cell) for cell in row[:-2]] for row in mark_rows(book)]
    )
    if book.flags:
        click.echo()
        print_table([[str(cell or "") for cell in row] for row in flag_rows(book)])
