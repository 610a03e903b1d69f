"""What every kind of question has, and the one form in which any of them is typed and stored."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, field_validator

from metrics_core.support.messages import InputError, excerpt
from metrics_core.tools.homework.mistakes import Mistake
from metrics_core.tools.homework.sheet import Sheet, Step

MAX_CHARACTERS = 1_000
"""In one text of a question."""
MAX_REFERENCES = 40


class Record(BaseModel):
    """A question in a file or a link. Its kind knows what the two texts mean, and nothing else should ask."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    topic: str
    candidate: str
    references: tuple[str, ...] = ()
    preset: str = "textbook"
    settings: dict[str, Any] = {}

    @field_validator("references", mode="before")
    @classmethod
    def _one_or_several(cls, references: object) -> object:
        return [references] if isinstance(references, str) else references

    def refuse_long(self) -> None:
        if max(map(len, (self.candidate, *self.references))) > MAX_CHARACTERS or len(self.references) > MAX_REFERENCES:
            raise InputError("question_too_long", limit=MAX_CHARACTERS, references=MAX_REFERENCES)

    def refuse_settings(self, *known: str) -> None:
        for name in self.settings:
            if name not in known:
                raise InputError("unknown_setting", name=excerpt(name), options=", ".join(known) or "–")


@dataclass(frozen=True, eq=False)
class Question(ABC):
    record: Record
    """Kept as it was written, because an assignment's code is worked out from it."""

    @classmethod
    @abstractmethod
    def read(cls, record: Record) -> Self:
        """A question that cannot be worked is refused here, and not in the middle of marking."""

    @property
    def topic(self) -> str:
        return self.record.topic

    @property
    @abstractmethod
    def sheet(self) -> Sheet: ...

    @property
    @abstractmethod
    def main_steps(self) -> list[str]:
        """The steps that a worksheet asks for. The last is the final answer."""

    @property
    def asked(self) -> dict[str, Step]:
        """The main steps themselves, by name."""
        return {name: self.sheet.steps[name] for name in self.main_steps}

    @property
    def misreadings(self) -> Mapping[Mistake, "Question"]:
        """By mistake, the question that the learner then answered in place of this one."""
        return {}
