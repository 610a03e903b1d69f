"""What the questions on BLEU and on ROUGE share: a candidate, its references and a convention."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, Self, TypeVar

from metrics_core.scoring.catalogue import presets_defining, sentence_score, settings_for
from metrics_core.support.caching import cached_property
from metrics_core.tools.homework.mistakes import Mistake, OtherConvention, Slip
from metrics_core.tools.homework.questions import Question, Record

Result = TypeVar("Result")


@dataclass(frozen=True, eq=False)
class ScoreQuestion(Question, Generic[Result]):
    candidate: str
    references: tuple[str, ...]
    preset: str
    changes: Mapping[str, Any]
    """To the preset's settings."""
    has_cells: bool = True
    """A table is slow to lay out, and nobody fills in that of another tokenizer or convention."""

    @classmethod
    def read(cls, record: Record) -> Self:
        question = cls(record, record.candidate, record.references, record.preset, record.settings)
        settings_for(question.metric, record.preset, record.settings)  # A setting may be named like an argument.
        _ = question.result
        return question

    @property
    @abstractmethod
    def metric(self) -> str: ...

    @cached_property
    def result(self) -> Result:
        result: Any = sentence_score(self.metric, self.candidate, self.references, self.preset, **self.changes)
        return result

    @cached_property
    def misreadings(self) -> dict[Mistake, Question]:
        by_character = replace(self.changed(tokenizer="char"), has_cells=False)
        # A library that is handed strings counts the spaces too.
        candidate, *references = ("␣".join(text.split()) for text in (self.candidate, *self.references))
        with_spaces = replace(by_character, candidate=candidate, references=tuple(references))
        found: dict[Mistake, Question] = {
            Slip("characters_as_tokens"): by_character,
            Slip("characters_as_tokens", "with spaces"): with_spaces,
        }
        if len(self.references) > 1:
            found.update(self.misread_references().items())
        for preset in presets_defining(self.metric):
            if preset != self.preset:
                changes = self.changes_under(preset)
                found[OtherConvention(preset)] = replace(self, preset=preset, changes=changes, has_cells=False)
        return found

    @abstractmethod
    def misread_references(self) -> Mapping[Slip, Question]:
        """The wrong ways to treat several references."""

    def changes_under(self, preset: str) -> Mapping[str, Any]:
        """What someone who used another convention would still take from the question."""
        return self.changes

    def changed(self, **settings: Any) -> Self:
        return replace(self, changes={**self.changes, **settings})
