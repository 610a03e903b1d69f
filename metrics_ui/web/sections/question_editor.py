"""Adding a question to an assignment, and changing one."""

import secrets
from collections.abc import Sequence
from typing import NoReturn

import streamlit as st

from metrics_core.scoring.catalogue import RULES, title_of
from metrics_core.support.messages import InputError
from metrics_core.support.rules import OneOf, Whole
from metrics_core.tools.homework.assignments import SET_BY_HAND, read_variant, refuse_size
from metrics_core.tools.homework.exercises import DIFFICULTIES
from metrics_core.tools.homework.kinds.comparison import COMPARED_BY
from metrics_core.tools.homework.questions import MAX_CHARACTERS, Record
from metrics_core.tools.homework.topics import TOPICS, TYPED_TOPICS
from metrics_ui.formats import setting
from metrics_ui.homework import outline, wording
from metrics_ui.homework.outline import Entry, Recipe
from metrics_ui.i18n import t
from metrics_ui.web.sections import question_form
from metrics_ui.web.shell import view
from metrics_ui.web.widgets import fields, inputs, settings, show

KINDS = {"generated": "casino", "own": "edit_note", "comparison": "balance", "written": "notes"}
"""Each with its icon."""
SEEDS = Whole(0, 10**12 - 1)
"""Too many to try, for a student who has one variant and wants the rest."""
_CLOSED = dict.fromkeys(("add", "editing", "wording", "source_sentence", "prompt", "rewrite"))


def keep(entries: Sequence[Entry]) -> None:
    if entries:
        refuse_size([len(entry.variants) for entry in entries])
    view.current().enter(questions=outline.to_json(entries))
    view.current().get("questions")


def finish(entries: Sequence[Entry]) -> NoReturn:
    keep(entries)
    _open()


def _open(**values: str | None) -> NoReturn:
    view.current().enter(**_CLOSED | values)
    st.rerun()


def refuse_unfinished(entries: Sequence[Entry]) -> None:
    """Saving now would lose what is being typed."""
    current = view.current()
    if not entries:
        raise InputError("no_questions")
    if current.peek("editing") or current.peek("add") not in (None, "generated"):
        raise InputError("question_unfinished")


def random_seed() -> int:
    return secrets.randbelow(SEEDS.high + 1)


def recipes(topics: Sequence[str], each: int, difficulty: str, preset: str, lang: str, seed: int) -> list[Recipe]:
    shared = Recipe(topic="", difficulty=difficulty, preset=preset, language=lang, seed=seed)
    return [shared.model_copy(update={"topic": topic}) for topic in topics for _ in range(each)]


def adding(entries: list[Entry], written_in: str) -> None:
    kind = fields.read("add", "" if entries else "generated", lambda written: OneOf(KINDS).check("add", written))
    with st.container(horizontal=True):
        for name, icon in KINDS.items():
            if st.button(
                t(f"assignments.add_{name}"),
                key=f"question/add/{name}",
                icon=f":material/{icon}:",
                type="primary" if name == kind else "secondary",
            ):
                _open(add=name)
    if not kind:
        return
    with st.container(border=True):
        if kind == "generated":
            wanted = _generator_fields(written_in)
            if _buttons(t("assignments.add_these", count=len(wanted)), bool(wanted), bool(entries)):
                refuse_size([1] * (len(entries) + len(wanted)))
                finish(outline.with_generated(entries, wanted))
        else:
            entry = _entry_fields(Entry(variants=[]), kind)
            if _buttons(t("assignments.add"), bool(entry)) and entry:
                finish([*entries, entry])


def _buttons(label: str, is_ready: bool, can_cancel: bool = True) -> bool:
    with st.container(horizontal=True):
        # Never disabled: a text that has not yet been sent may be what makes it ready.
        is_pressed = st.button(label, key="question/done", type="primary")
        if can_cancel and st.button(t("assignments.cancel"), key="question/cancel"):
            _open()
    return is_pressed and is_ready


def _generator_fields(written_in: str) -> list[Recipe]:
    if view.current().peek("seed") is None:
        view.current().enter(seed=str(random_seed()))
    topics = fields.several("topics", t("assignments.topics"), list(TOPICS), [], wording.topic_name)
    with st.container(horizontal=True):
        each = fields.whole("each", t("assignments.each"), 1, Whole(1, 10), width=150)
        names = fields.option_names("difficulty")
        level = fields.choice("difficulty", t("settings.difficulty"), DIFFICULTIES, "medium", names, width=130)
        with st.container(width=300):
            preset = settings.preset_field()
        seed = fields.whole(
            "seed", t("settings.seed"), random_seed(), SEEDS, width=200, help=t("assignments.seed_help")
        )
    return recipes(topics, each, level, preset, written_in, seed)


def start_editing(at: int, entry: Entry) -> NoReturn:
    record = entry.variants[0]
    values: dict[str, str | None] = dict.fromkeys(RULES) | {"vocabulary": None}
    values |= {name: setting(value) for name, value in record.settings.items()}
    references = "\n".join(record.references)
    if record.topic == "written":
        values["prompt"] = record.candidate
    elif record.topic in TYPED_TOPICS and TYPED_TOPICS[record.topic].example:
        values |= {
            "topic": record.topic,
            f"{record.topic}.first": record.candidate,
            f"{record.topic}.second": references,
        }
    else:
        values |= {"candidate": record.candidate, "references": references, "preset": record.preset}
        values |= {"topic": record.topic} if record.topic in TYPED_TOPICS else {}
    _open(**values, editing=str(at + 1), wording=entry.wording, source_sentence=entry.source)


def editing(entries: list[Entry], at: int, is_fixed: bool) -> None:
    entry, topic = entries[at], entries[at].variants[0].topic
    kind = "" if is_fixed else topic if topic in SET_BY_HAND else "own" if topic in TYPED_TOPICS else ""
    if (
        kind
        and (entry.recipe or len(entry.variants) > 1)
        and not fields.flag("rewrite", t("assignments.rewrite"), False)
    ):
        kind = ""
    changed = _entry_fields(entry, kind)
    if _buttons(t("assignments.keep_changes"), bool(changed)) and changed:
        finish([*entries[:at], changed, *entries[at + 1 :]])


def _entry_fields(entry: Entry, kind: str) -> Entry | None:
    """With no kind, the question itself stays. None while something is amiss, which is then shown."""
    question, rest = st.container(), st.container()
    with rest:
        own = (
            fields.text("wording", t("assignments.wording"), "", area=True, live=False)
            if kind != "written"
            else entry.wording
        )
        source = fields.text("source_sentence", t("assignments.source_sentence"), "", live=False)
    with question, show.errors_here():
        if kind:
            entry = entry.rewritten(read_variant(_record_fields(kind)).record)
        fields.refuse_long(own, source, limit=MAX_CHARACTERS)
        return entry.changed(wording=own.strip(), source=source.strip())
    return None


def _record_fields(kind: str) -> Record:
    if kind == "own":
        return question_form.question_fields().record
    if kind == "written":
        prompt = fields.text("prompt", t("assignments.prompt"), t("assignments.usual_prompt"), area=True, live=False)
        return Record(topic=kind, candidate=prompt.strip())
    with st.container(horizontal=True, vertical_alignment="bottom"):
        metric = fields.choice("metric", t("assignments.metric"), list(COMPARED_BY), "rouge1", title_of, width=200)
        with inputs.settings_button():
            chosen = settings.convention(metric, ["max_order" if metric == "bleu" else "beta", *settings.TEXT])
    st.caption(t("assignments.a_and_b"))
    pair = inputs.pair(rival=True, needs_rival=True)
    if not pair.rival.strip():
        raise InputError("no_rival")
    own = {**chosen.changes, "metric": metric, "rival": pair.rival}
    return Record(
        topic=kind, candidate=pair.candidate, references=tuple(pair.references), preset=chosen.preset, settings=own
    )
