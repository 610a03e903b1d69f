"""Answers belong to the question that they were typed for, and never show up beside another."""

import hashlib
import json

import streamlit as st
from pydantic import TypeAdapter, ValidationError

from metrics_core.tools.homework.kinds.bleu import BleuQuestion
from metrics_core.tools.homework.questions import Question
from metrics_core.tools.homework.topics import KINDS
from metrics_ui.web.shell import kept, view

CHECKED, DRAFT = "a.", "d."
"""Before a step's name, they make the keys in a link of its answer as last checked, and as edited since."""
_ANSWERS = TypeAdapter(dict[str, str])


def fingerprint(question: Question) -> str:
    return hashlib.sha256(question.record.model_dump_json().encode()).hexdigest()[:12]


def _answers() -> dict[str, str]:
    current = view.current()
    keys = [key for lesson, key in current.entered if lesson == current.lesson and key.startswith((CHECKED, DRAFT))]
    return {key: text for key in keys if (text := current.peek(key)) is not None}


def forgetting() -> dict[str, None]:
    """To be entered when the question goes."""
    return dict.fromkeys(_answers())


def _swapping(old: str, new: str) -> dict[str, str | None]:
    """Sets one question's answers aside, and brings back the other's."""
    aside, answers = kept.in_tab(), _answers()
    if answers:
        aside[f"answers/{old}"] = json.dumps(answers)
    try:
        returning = _ANSWERS.validate_json(aside.pop(f"answers/{new}", "{}"))
    except ValidationError:
        returning = {}
    return {**dict.fromkeys(answers), **returning, "working": None}


def shared_by(topic: str) -> str:
    """The topics on BLEU have one sheet, and so share their answers."""
    return "bleu" if issubclass(KINDS.get(topic, Question), BleuQuestion) else topic


def changing_topic(old: str, new: str) -> dict[str, str | None]:
    return _swapping(shared_by(old), shared_by(new))


def follow_question(question: Question) -> None:
    """Sentences that were changed in another lesson make another question. One edited here is the same, corrected."""
    before, now = kept.in_tab().get("answers/question"), fingerprint(question)
    came_by_menu = set(st.query_params) <= view.NOT_INPUT
    if came_by_menu and before not in (None, now):
        view.current().enter(**_swapping(str(before), now))
    kept.in_tab()["answers/question"] = now
