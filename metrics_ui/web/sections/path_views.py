"""The course on the home page, with what the learner has done of it."""

import streamlit as st

from metrics_core.tools.homework.exercises import exercise_on
from metrics_core.tools.homework.topics import TOPICS
from metrics_ui.course import PARTS, PATH, TAUGHT
from metrics_ui.homework import wording
from metrics_ui.i18n import t
from metrics_ui.study import quiz
from metrics_ui.study.progress import Progress
from metrics_ui.web.shell import navigation
from metrics_ui.web.shell.session import Slot
from metrics_ui.web.widgets import show, study

_RESTORES = Slot("restores", int)


def resume() -> None:
    progress = study.progress()
    with st.container(horizontal=True, vertical_alignment="center", key="resume"):
        if lesson := progress.resume_at:
            label = t("home.start" if progress.is_empty else "home.resume", lesson=navigation.title(lesson))
            navigation.link_to(lesson, f"**{label}**", icon=":material/play_circle:")
        if done := sum(map(progress.is_done, PATH)):
            st.progress(done / len(PATH), t("home.done", done=done, count=len(PATH)), width=240)


def path() -> None:
    progress = study.progress()
    st.header(t("home.path"), anchor=False)
    for part, lessons in PARTS.items():
        name = t(f"course.part_{part}")
        with st.expander(name) if part == "further" else st.container(border=True, gap="xsmall"):
            if part != "further":
                st.subheader(name, anchor=False)
            for lesson in lessons:
                _lesson(lesson, progress)


def _lesson(lesson: str, progress: Progress) -> None:
    title, question = navigation.title(lesson), t(f"{lesson}.question")
    label = f"**{title}**" if question == title else f"**{title}** · {question}"
    if lesson not in TAUGHT:
        navigation.link_to(lesson, label)
        return
    is_done, notes = progress.is_done(lesson), []
    if is_done:
        notes.append(f"✓ {t('home.is_done')}")
    if right := progress.right_answers(lesson):
        notes.append(t("home.questions", right=right, count=len(quiz.questions(lesson))))
    if progress.has_met_challenge(lesson):
        notes.append(t("home.challenge"))
    badges = "".join(f" :green-badge[{note}]" for note in notes)
    navigation.link_to(
        lesson, label + badges, icon=f":material/{'check_circle' if is_done else 'radio_button_unchecked'}:"
    )


def record() -> None:
    progress = study.progress()
    st.header(t("home.record"), anchor=False)
    st.caption(t("home.kept_here"))
    for topic in dict.fromkeys(exercise.topic for exercise in progress.exercises() if exercise.topic in TOPICS):
        solved, tried = progress.record(topic)
        label = t("home.topic", topic=wording.topic_name(topic), solved=solved, tried=tried)
        navigation.link_to("practice", label, {"topic": topic}, icon=":material/edit:")
    for cause, topic, count in progress.recurring_mistakes():
        if wording.is_cause(cause) and (remedy := exercise_on(cause, topic, progress.exercises()[-1].order + 1)):
            label = t("home.mistake", cause=wording.cause_name(cause), count=count)
            values = dict(zip(("topic", "difficulty", "seed"), map(str, remedy), strict=True))
            navigation.link_to("practice", label, values, icon=":material/replay:")
    with st.container(horizontal=True):
        saved = progress.to_file()
        show.download(t("home.save"), lambda: saved, "metrics-lab-progress.json", disabled=progress.is_empty)
        with st.popover(t("home.restore"), icon=":material/upload:"), show.errors_here():
            _restore(progress)
        with st.popover(t("home.clear"), icon=":material/delete:", disabled=progress.is_empty):
            st.markdown(t("home.clear_really"))
            st.button(t("home.clear_now"), on_click=progress.clear)


def _restore(progress: Progress) -> None:
    """The box is emptied once its file is read, or the file would undo a later clearing."""
    if file := st.file_uploader(t("home.file"), max_upload_size=1, key=f"home/progress/{_RESTORES.get()}"):
        progress.restore(file.name, file.getvalue())
        _RESTORES.set(_RESTORES.get() + 1)
        st.toast(t("home.restored"))
        st.rerun()
