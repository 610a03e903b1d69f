"""A question that is answered in prose, which only the teacher can mark."""

from typing import Self

from metrics_core.support.caching import cached_property
from metrics_core.support.messages import InputError
from metrics_core.tools.homework.questions import Question, Record
from metrics_core.tools.homework.sheet import Form, Sheet, Step, Words, fixed

WRITTEN = "written"
"""The name of its topic, and of its one step."""


class WrittenQuestion(Question):
    @classmethod
    def read(cls, record: Record) -> Self:
        record.refuse_long()
        record.refuse_settings()
        if not record.candidate.strip():
            raise InputError("no_prompt")
        return cls(record)

    @property
    def prompt(self) -> str:
        return self.record.candidate

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet([Step(WRITTEN, fixed(0), form=Form.WORDS, words=Words("", lambda _: None))])

    @property
    def main_steps(self) -> list[str]:
        return [WRITTEN]
