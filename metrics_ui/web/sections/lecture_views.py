"""Putting a lecture together: each view's own page is run unseen, and what it would have shown is kept."""

import runpy
from collections.abc import Sequence
from dataclasses import dataclass

import streamlit as st

from metrics_core.support.messages import InputError, excerpt
from metrics_ui.i18n import language, literal, t, worded
from metrics_ui.lecture import Stop
from metrics_ui.scenes.kit.story import Scene
from metrics_ui.web.shell import collection, navigation, page, view
from metrics_ui.web.shell.session import Slot


@dataclass(frozen=True)
class Recording:
    scenes: list[tuple[Scene, str]]
    """Each with the step that it opens at."""
    problem: str = ""


_RECORDINGS: Slot[dict[tuple[str, str], Recording]] = Slot("recordings", dict)


def _record(stop: Stop) -> Recording:
    unseen, scenes = view.View(stop.lesson), list[tuple[Scene, str]]()
    unseen.enter(**stop.values)
    with st.container(key="recording"), view.looking_at(unseen), page.drawing(recorded=scenes):
        try:
            runpy.run_path(str(navigation.script_of(stop.lesson)))
        except InputError as error:
            return Recording([], worded(error, markdown=True))
    if not scenes:
        return Recording([], t("lecture.nothing_to_show"))
    return Recording([(scenes[0][0], stop.step), *scenes[1:]])


def recordings(stops: Sequence[Stop]) -> list[Recording]:
    """One view is recorded in each run, since two pages in one run would have widgets of the same name."""
    keys = [(stop.address, language.get()) for stop in stops]
    made = {key: recording for key, recording in _RECORDINGS.get().items() if key in keys}
    _RECORDINGS.set(made)
    for key, stop in zip(keys, stops, strict=True):
        if key not in made:
            st.progress(len(made) / len(keys), t("lecture.preparing", lesson=navigation.title(stop.lesson)))
            made[key] = _record(stop)
            st.rerun()
    return [made[key] for key in keys]


def listing(stops: Sequence[Stop], made: Sequence[Recording], is_own: bool) -> None:
    for at, (stop, recording) in enumerate(zip(stops, made, strict=True)):
        text = next((text for key, text in stop.values.items() if key in view.SENTENCES), "")
        label = f"**{at + 1}. {navigation.title(stop.lesson)}** " + (literal(excerpt(text, 50)) if text.strip() else "")
        label += (
            f" · {t('lecture.from_step', step=int(stop.step))}" if stop.step.isdecimal() and len(stop.step) < 6 else ""
        )
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            navigation.link_to(stop.lesson, label, stop.query, width="stretch")
            if is_own:
                rest = [*stops[:at], *stops[at + 1 :]]
                _edit("earlier", at, "arrow_upward", [*rest[: at - 1], stop, *rest[at - 1 :]], at == 0)
                _edit("later", at, "arrow_downward", [*rest[: at + 1], stop, *rest[at + 1 :]], at == len(rest))
                _edit("remove", at, "close", rest)
        if recording.problem:
            st.warning(f"{t('lecture.left_out')} {recording.problem}")


def _edit(name: str, at: int, icon: str, result: list[Stop], disabled: bool = False) -> None:
    label, key = t(f"lecture.{name}"), f"lecture-{name}-{at}"
    st.button(
        label,
        key,
        icon=f":material/{icon}:",
        type="tertiary",
        disabled=disabled,
        on_click=collection.keep,
        args=(result,),
    )
