"""Building an assignment as a file, and handing it out on paper."""

from collections.abc import Hashable

import streamlit as st

from metrics_core.scoring.presets import PRESETS
from metrics_core.support.messages import InputError
from metrics_core.support.rules import OneOf, Whole
from metrics_core.tools.homework.assignments import MAX_VARIANTS, Assignment, read_assignment, refuse_size
from metrics_core.tools.homework.exercises import DIFFICULTIES
from metrics_core.tools.homework.grading import class_list_of
from metrics_core.tools.homework.questions import Question
from metrics_core.tools.homework.topics import TOPICS
from metrics_ui import costs
from metrics_ui.homework import generator_v1, moodle, outline, papers, sheets
from metrics_ui.i18n import LANGUAGES, language, t
from metrics_ui.web.sections import builder, class_list_form, question_editor, question_form, student_preview
from metrics_ui.web.shell import jobs, view
from metrics_ui.web.widgets import fields, panels, show, uploads

MAX_MEGABYTES = 60
USUAL_TOPICS = "precision bleu rouge-l"
RECIPE_KEYS = ("written_in", "topics", "each", "difficulty", "seed", "own")


def opened() -> tuple[Assignment, Hashable] | None:
    upload = uploads.files("assignment", t("assignments.assignment_file"), MAX_MEGABYTES)
    if not upload:
        return None
    assignment = jobs.remembered(
        "assignment",
        upload.identity,
        t("corpus.reading"),
        lambda progress: read_assignment(upload.read()[0], progress),
        lambda: upload.cost() + costs.HEAVY,
    )
    class_list_form.show_list(class_list_of(assignment))
    with st.expander(t("assignments.its_questions", count=len(assignment.items))):
        for number, item in enumerate(assignment.items, 1):
            st.markdown(f"**Q{number}**")
            panels.html(papers.statement(item, item.variants[0]))
    return assignment, upload.identity


def built() -> tuple[Assignment, Hashable] | None:
    current = view.current()
    if current.peek("questions") is None:
        with show.errors_here():
            _start(current)
    left, right = st.columns([5, 2], gap="medium")
    with left:
        heading = builder.heading(t("assignments.usual_title"))
        entries = builder.questions(heading.language)
        student_preview.offer(heading, entries)
    with right:
        roster = class_list_form.pasted(t("assignments.students"))
        varied = fields.flag("variants", t("assignments.variants"), False)
        listed = class_list_form.as_read(roster).students
    fields.refuse_long(heading.title, limit=300)
    if varied and not listed:
        raise InputError("variants_need_students")
    if not entries:
        return None
    refuse_size([1] * len(entries), len(listed))
    items = builder.items(entries, min(len(listed), MAX_VARIANTS) if varied else 1)
    names = {student.id: student.name for student in listed if student.name}
    assignment = Assignment(heading.title, heading.language, items, tuple(student.id for student in listed), names)
    return assignment, (current.peek("questions"), varied, listed)


def _start(current: view.View) -> None:
    """With a few questions, or with those of a link that has only the recipe for them, as links of version 1 do."""
    is_recipe = any(current.peek(key) is not None for key in RECIPE_KEYS)

    def whole(key: str, default: int, rule: Whole) -> int:
        return fields.read(
            key, default, lambda text: rule.check(key, int(text) if text.isdecimal() and len(text) < 20 else text)
        )

    def option(key: str, default: str, options: OneOf) -> str:
        return fields.read(key, default, lambda text: options.check(key, text))

    def topics_in(text: str) -> list[str]:
        return [OneOf(TOPICS).check("topics", topic) for topic in dict.fromkeys(text.split())]

    wanted = question_editor.recipes(
        fields.read("topics", topics_in(USUAL_TOPICS), topics_in),
        whole("each", 1, Whole(1, 10)),
        option("difficulty", "medium", OneOf(DIFFICULTIES)),
        option("preset", "textbook", OneOf(PRESETS)),
        option("written_in", language.get(), OneOf(LANGUAGES)),
        whole("seed", 1 if is_recipe else question_editor.random_seed(), question_editor.SEEDS),
    )
    own = fields.read("own", list[Question](), question_form.stored_questions)
    refuse_size([1] * (len(wanted) + len(own) or 1))
    if is_recipe:
        wanted = [recipe.model_copy(update={"is_v1": recipe.topic in generator_v1.RECIPES}) for recipe in wanted]
    entries = outline.with_generated([], wanted) + [outline.Entry(variants=[question.record]) for question in own]
    used = dict.fromkeys(("own", "topics", "seed"))  # They are in the questions now.
    current.enter(**used, questions=outline.to_json(entries), add="own" if current.peek("adding") == "true" else None)
    current.shown = {key: value for key, value in current.shown.items() if key not in used}


def hand_out(assignment: Assignment) -> None:
    st.header(t("assignments.hand_out"), anchor=False)
    with st.container(horizontal=True):
        downloads(assignment)
    st.caption(t("assignments.keep_the_file"))


def downloads(assignment: Assignment) -> None:
    solving, listing = costs.of_solutions(assignment), costs.of_answer_sheet(assignment)
    show.download(t("assignments.save"), lambda: assignment.to_json().encode(), "assignment.json")
    show.download(
        t("assignments.worksheet"),
        lambda: papers.worksheet(assignment),
        "worksheet.html",
        costs.of_worksheet(assignment),
    )
    show.download(t("assignments.key"), lambda: papers.answer_key(assignment), "answer-key.html", solving)
    show.download(t("assignments.answer_sheet"), lambda: sheets.answer_sheet(assignment), "answers.xlsx", listing)
    show.download("Moodle XML", lambda: moodle.moodle_xml(assignment), "moodle.xml", solving)
