"""A file of students, as the text that pasting it would have given."""

from metrics_core.support.messages import InputError
from metrics_core.tools.files.tables import read_table
from metrics_core.tools.files.text import File
from metrics_core.tools.files.workbooks import is_workbook
from metrics_core.tools.homework.headings import role_of


def list_text(file: File, sheet: str | None = None) -> str:
    if not is_workbook(file):
        if not file.text.strip():
            raise InputError("empty_file", name=file.name)
        return file.text
    rows = read_table(file, role_of, sheet=sheet, has_header=False).rows
    return "\n".join("\t".join(" ".join(cell.split()) for cell in row) for row in rows)
