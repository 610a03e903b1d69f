"""The fields in which a learner or a teacher types a question."""

import streamlit as st
from pydantic import TypeAdapter, ValidationError

from metrics_core.support.messages import InputError
from metrics_core.tools.homework.assignments import refuse_size
from metrics_core.tools.homework.kinds.bleu import BleuQuestion
from metrics_core.tools.homework.questions import Question, Record
from metrics_core.tools.homework.topics import TYPED_TOPICS, read_question
from metrics_ui import costs
from metrics_ui.homework.wording import starting_questions, topic_name
from metrics_ui.i18n import language, t
from metrics_ui.web.shell import jobs
from metrics_ui.web.widgets import fields, inputs, settings
from metrics_ui.web.widgets.topic_fields import OWN_SETTINGS

_RECORDS = TypeAdapter(list[Record])


def question_fields(also: fields.AlsoEnter | None = None, preset: str | None = None) -> Question:
    row = st.container(horizontal=True, vertical_alignment="bottom")
    with row:
        topic = fields.choice(
            "topic", t("homework.topic"), list(TYPED_TOPICS), "bleu", topic_name, also=also, width=260
        )
    entry, own_settings = TYPED_TOPICS[topic], OWN_SETTINGS.get(topic, dict)
    if entry.example:
        first, second = starting_questions(language.get())[topic]
        given = fields.text(f"{topic}.first", t(f"homework.first_{topic}"), first)
        rest = fields.text(f"{topic}.second", t(f"homework.second_{topic}"), second, area=True) if second else ""
        with row:
            own = own_settings()
        return _worked(Record(topic=topic, candidate=given, references=tuple(fields.lines_of(rest)), settings=own))

    metric = "bleu" if issubclass(entry.kind, BleuQuestion) else topic
    names = ["max_order", "weights", "smoothing"] if metric == "bleu" else ["beta"] * metric.startswith("rouge")
    with row:
        if preset is None:
            with st.container(width=300):
                preset = settings.preset_field()
        with inputs.settings_button():
            chosen = settings.convention(metric, [*names, *settings.TEXT], preset)
    pair = inputs.pair()
    changes = {name: value for name, value in chosen.arguments.items() if name != "preset"} | own_settings()
    references = tuple(pair.references)
    return _worked(
        Record(topic=topic, candidate=pair.candidate, references=references, preset=chosen.preset, settings=changes)
    )


def _worked(record: Record) -> Question:
    def work(_: object) -> Question:
        question = read_question(record)
        _ = question.sheet  # Laid out in its turn, and kept.
        return question

    record.refuse_long()
    return jobs.remembered("question", repr(record), t("corpus.scoring"), work, lambda: costs.of_questions([record]))


def stored_questions(written: str) -> list[Question]:
    """From the JSON in a link."""
    try:
        records = _RECORDS.validate_json(written)
        refuse_size([1] * (len(records) or 1))
        return list(map(read_question, records))
    except ValidationError:
        raise InputError("damaged_link") from None
