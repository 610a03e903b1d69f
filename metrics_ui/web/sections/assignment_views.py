"""Building an assignment and handing it out."""

import json
from collections.abc import Hashable

import streamlit as st

from metrics_core.support.messages import InputError, excerpt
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
from metrics_core.tools.homework.class_list import ClassList, read_class_list
from metrics_core.tools.homework.exercises import DIFFICULTIES, exercise
from metrics_core.tools.homework.grading import class_list_of
from metrics_core.tools.homework.questions import Question
from metrics_core.tools.homework.topics import TOPICS
from metrics_ui.homework import moodle, papers, sheets, wording
from metrics_ui.homework.presentation import statement_of
from metrics_ui.i18n import LANGUAGES, language, t, t_markdown
from metrics_ui.web.sections import question_form
from metrics_ui.web.shell import jobs, view
from metrics_ui.web.widgets import fields, settings, show, uploads

LIGHT_QUESTIONS = 20


def opened() -> tuple[Assignment, Hashable] | None:
    upload = uploads.files("assignment", t("assignments.assignment_file"))
    if not upload:
        return None
    assignment = jobs.remembered(
        "assignment", upload.identity, t("corpus.reading"), lambda _: read_assignment(upload.read()[0])
    )
    _show_class_list(class_list_of(assignment), [])
    return assignment, upload.identity


def _show_class_list(class_list: ClassList, passed_over: list[str]) -> None:
    students = class_list.students
    if students:
        st.caption(t("assignments.list_as_read", count=len(students)))
        columns = {t("papers.student"): [s.id for s in students], t("papers.name"): [s.name for s in students]}
        st.dataframe(columns, hide_index=True, width=480, height=min(len(students), 5) * 35 + 38)
    if passed_over:
        lines = " / ".join(map(excerpt, passed_over[:10])) + " …" * (len(passed_over) > 10)
        st.info(t_markdown("assignments.passed_over", lines=lines))


def built() -> tuple[Assignment, Hashable]:
    current = view.current()
    left, right = st.columns([3, 2])
    with left:
        title = fields.text("title", t("assignments.title"), t("assignments.usual_title"))
        topics = fields.several(
            "topics", t("assignments.topics"), list(TOPICS), ["precision", "bleu", "rouge-l"], wording.topic_name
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
        roster = fields.text(
            "students", t("assignments.students"), "", area=True, placeholder=t("assignments.students_example")
        )
        varied = fields.flag("variants", t("assignments.variants"), False)
    own = fields.read("own", list[Question](), question_form.stored_questions)
    if fields.flag("adding", t("assignments.add_own"), False):
        with st.container(border=True), show.errors_here():
            question = question_form.question_fields(preset=preset)
            added = json.dumps(list(map(question_record, [*own, question])), ensure_ascii=False)
            st.button(t("assignments.add"), on_click=current.enter, kwargs={"own": added})
    if own:
        kept = json.dumps(list(map(question_record, own[:-1])), ensure_ascii=False)
        st.button(t("assignments.remove", count=len(own)), on_click=current.enter, kwargs={"own": kept})

    fields.refuse_long(title, limit=300)
    class_list, passed_over = read_class_list(roster)
    with right:
        _show_class_list(class_list, passed_over)
    students = tuple(student.id for student in class_list.students)
    names = {student.id: student.name for student in class_list.students if student.name}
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
    assignment = Assignment(title, written_in, (*items, *(Item((question,)) for question in own)), students, names)
    return assignment, (recipe, class_list.students, current.peek("own"))


def hand_out(assignment: Assignment) -> None:
    st.header(t("assignments.hand_out"), anchor=False)
    questions = assignment.questions_for(0)
    rows = [
        {
            "#": f"Q{number}",
            t("homework.topic"): wording.topic_name(question.topic),
            t("assignments.text"): " ‖ ".join(text for _, text in statement_of(question).givens),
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
