"""Building an assignment, handing it out, and marking the class."""

import json
import re
from collections.abc import Hashable

import pandas as pd
import streamlit as st

from metrics_core.support.messages import InputError
from metrics_core.support.progress import Progress
from metrics_core.support.rules import Whole
from metrics_core.tools.homework.assignments import (
    MAX_QUESTIONS,
    MAX_VARIANTS,
    Assignment,
    Item,
    question_record,
    read_assignment,
)
from metrics_core.tools.homework.exercises import DIFFICULTIES, RECIPES, exercise
from metrics_core.tools.homework.grading import grade
from metrics_core.tools.homework.questions import Question
from metrics_core.tools.homework.submissions import open_answers
from metrics_ui import exports
from metrics_ui.homework import moodle, papers, sheets, wording
from metrics_ui.i18n import LANGUAGES, language, t
from metrics_ui.web.charts import score_charts
from metrics_ui.web.sections import question_form
from metrics_ui.web.shell import jobs, view
from metrics_ui.web.widgets import fields, settings, show, uploads

LIGHT_QUESTIONS = 20


def opened() -> tuple[Assignment, Hashable] | None:
    upload = uploads.files("assignment", t("assignments.assignment_file"))
    if not upload:
        return None
    return jobs.remembered(
        "assignment", upload.identity, t("corpus.reading"), lambda _: read_assignment(upload.read()[0])
    ), upload.identity


def built() -> tuple[Assignment, Hashable]:
    current = view.current()
    left, right = st.columns([3, 2])
    with left:
        title = fields.text("title", t("assignments.title"), t("assignments.usual_title"))
        topics = fields.several(
            "topics", t("assignments.topics"), list(RECIPES), ["precision", "bleu", "rouge-l"], wording.topic_name
        )
        with st.container(horizontal=True):
            each = fields.whole("each", t("assignments.each"), 1, Whole(1, 10), width=150)
            level = fields.choice(
                "difficulty",
                t("settings.difficulty"),
                DIFFICULTIES,
                "medium",
                fields.option_names("difficulty"),
                width=130,
            )
            seed = fields.whole("seed", t("settings.seed"), 1, Whole(0, 999_999), width=150)
            written_in = fields.choice(
                "written_in",
                t("assignments.language"),
                list(LANGUAGES),
                language.get(),
                LANGUAGES.__getitem__,
                width=130,
            )
            current.shown["written_in"] = written_in
    with right:
        preset = settings.preset_field()
        roster = fields.text("students", t("assignments.students"), "", area=True, placeholder="0012345\n0012346")
        varied = fields.flag("variants", t("assignments.variants"), False)
    own = fields.read("own", list[Question](), question_form.stored_questions)
    if fields.flag("adding", t("assignments.add_own"), False):
        with st.container(border=True), show.errors_here():
            question = question_form.question_fields(preset=preset)
            if question.result:
                added = json.dumps(list(map(question_record, [*own, question])), ensure_ascii=False)
                st.button(t("assignments.add"), on_click=current.enter, kwargs={"own": added})
    if own:
        kept = json.dumps(list(map(question_record, own[:-1])), ensure_ascii=False)
        st.button(t("assignments.remove", count=len(own)), on_click=current.enter, kwargs={"own": kept})

    fields.refuse_long(title, limit=300)
    # A pasted list often has a name after each number. A single line is a list of numbers.
    lines = fields.lines_of(roster)
    entries = [re.split("[,;\t]", line.strip())[0] for line in lines] if len(lines) > 1 else re.split("[,;\t]", roster)
    students = tuple(entry.strip() for entry in entries if entry.strip())
    if varied and not students:
        raise InputError("variants_need_students")
    slots, count = (
        [(topic, n) for topic in topics for n in range(each)],
        min(len(students), MAX_VARIANTS) if varied else 1,
    )

    def generate(progress: Progress) -> list[Item]:
        book, items = wording.phrasebook(written_in), []
        for topic, n in slots[: MAX_QUESTIONS + 1]:
            items.append(Item(tuple(exercise(topic, level, (seed, n, v), book, preset) for v in range(count))))
            progress(len(items) / len(slots))
        return items

    recipe = (tuple(slots), count, level, seed, preset, written_in)
    items = jobs.remembered(
        "assignment", recipe, t("assignments.generating"), generate, len(slots) * count > LIGHT_QUESTIONS
    )
    assignment = Assignment(title, written_in, (*items, *(Item((question,)) for question in own)), students)
    return assignment, (recipe, students, current.peek("own"))


def hand_out(assignment: Assignment) -> None:
    st.header(t("assignments.hand_out"), anchor=False)
    questions = assignment.questions_for(0)
    rows = [
        {
            "#": f"Q{number}",
            t("homework.topic"): wording.topic_name(question.topic),
            t("assignments.text"): " ‖ ".join(text for _, text in wording.givens(question)),
            t("assignments.variant_count"): len(item.variants),
        }
        for number, (item, question) in enumerate(zip(assignment.items, questions, strict=True), 1)
    ]
    st.dataframe(rows, hide_index=True)
    with st.container(horizontal=True):
        show.download(t("assignments.save"), lambda: assignment.to_json().encode(), "assignment.json", type="primary")
        show.download(t("assignments.worksheet"), lambda: papers.worksheet(assignment), "worksheet.html")
        show.download(t("assignments.key"), lambda: papers.answer_key(assignment), "answer-key.html")
        show.download(t("assignments.answer_sheet"), lambda: sheets.answer_sheet(assignment), "answers.xlsx")
        show.download("Moodle XML", lambda: moodle.moodle_xml(assignment), "moodle.xml")
    st.caption(t("assignments.keep_the_file"))


def marking(assignment: Assignment, identity: Hashable) -> None:
    st.header(t("assignments.mark"), anchor=False)
    upload = uploads.files("answers", t("assignments.answers_file", example=f"Q1 {assignment.items[0].steps[0]}"))
    if not upload:
        return
    book = uploads.with_sheet(
        upload,
        lambda sheet: jobs.remembered(
            "gradebook",
            (identity, upload.identity, sheet),
            t("assignments.marking"),
            lambda progress: grade(assignment, open_answers(upload.read()[0], sheet), progress),
        ),
    )
    if book.flags:
        st.warning(t("assignments.flags", count=len(book.flags)))
        header, *rows = sheets.flag_rows(book)
        flags = pd.DataFrame(rows, columns=header).convert_dtypes()
        st.dataframe(flags, hide_index=True, row_height=56, column_config={header[-1]: {"width": 800}})
    header, *rows = sheets.mark_rows(book)
    st.dataframe(pd.DataFrame(rows, columns=header), hide_index=True)
    with st.container(horizontal=True):
        show.download(
            t("assignments.gradebook", kind="XLSX"),
            lambda: sheets.gradebook_xlsx(book),
            "gradebook.xlsx",
            type="primary",
        )
        show.download(
            t("assignments.gradebook", kind="CSV"), lambda: exports.to_csv(sheets.mark_rows(book)), "gradebook.csv"
        )
    student = st.selectbox(
        t("assignments.feedback_for"), range(len(rows)), format_func=lambda at: f"{rows[at][0]} {rows[at][1]}"
    )
    st.text(rows[student][-1] or t("homework.all_right"))
    if book.mistakes:
        score_charts.ranking(
            t("assignments.commonest"), {wording.cause_name(code): n for code, n in book.mistakes}, t("papers.students")
        )
