"""Candidates with their references, checked, and then numbered a chunk at a time."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise
from typing import Any

import numpy as np

from metrics_core.support.arrays import Floats, Ints, starts_of
from metrics_core.support.kernels import expect
from metrics_core.support.messages import InputError
from metrics_core.support.progress import Progress
from metrics_core.support.rules import listed
from metrics_core.text.numbering import Numbered, number_tokens
from metrics_core.text.tokenization import Tokenization

MAX_CHARACTERS = 1_000_000
"""In one text."""
CHUNK_CHARACTERS = 3_000_000

References = str | Iterable[str | None]


@dataclass(frozen=True, eq=False)
class Segments:
    """Segment s is texts[first[s]:first[s + 1]]: a candidate, then at least one reference."""

    texts: list[str]
    first: Ints

    @classmethod
    def of_sentence(cls, candidate: str, references: References) -> "Segments":
        if not isinstance(candidate, str):
            raise InputError("not_text", name="candidate", type=type(candidate).__name__)
        return cls.of_corpus([candidate], [references])

    @classmethod
    def of_corpus(cls, candidates: Iterable[str], references: Iterable[References]) -> "Segments":
        outputs, wanted = listed("candidates", candidates), listed("references", references)
        if len(outputs) != len(wanted):
            raise InputError("unequal_lengths", candidates=len(outputs), references=len(wanted))
        if not outputs:
            raise InputError("no_candidates")
        if set(map(type, outputs)) != {str}:
            for line, output in enumerate(outputs):
                if not isinstance(output, str):
                    raise InputError("not_text", name=f"candidates[{line}]", type=type(output).__name__)
        if set(map(type, wanted)) == {str}:
            texts = [""] * (2 * len(outputs))
            texts[::2], texts[1::2] = outputs, wanted
            segments = cls(texts, np.arange(0, len(texts) + 1, 2))
        else:
            groups = [[output, *_present(given)] for output, given in zip(outputs, wanted, strict=True)]
            segments = cls(list(chain.from_iterable(groups)), starts_of(list(map(len, groups))))
        if not any(text.strip() for line in range(len(segments)) for text in segments.references(line)):
            raise InputError("no_reference")
        if (longest := int(segments.sizes.max())) > MAX_CHARACTERS:
            raise InputError("text_too_long", length=longest, limit=MAX_CHARACTERS)
        return segments

    def __len__(self) -> int:
        return len(self.first) - 1

    def candidate(self, segment: int) -> str:
        return self.texts[self.first[segment]]

    def references(self, segment: int) -> list[str]:
        return self.texts[self.first[segment] + 1 : self.first[segment + 1]]

    @cached_property
    def sizes(self) -> Ints:
        return np.fromiter(map(len, self.texts), np.int64, len(self.texts))

    def numbered(self, tokenization: Tokenization) -> "Batch":
        return Batch(number_tokens(self.texts, tokenization), self.first)

    def chunks(self, progress: Progress | None = None) -> Iterator["Segments"]:
        """Runs of whole segments, small enough that memory stays flat however long the corpus is."""
        expect(5 * int(self.sizes.sum()))
        chunk_of = starts_of(self.sizes + 1)[self.first[:-1]] // CHUNK_CHARACTERS
        edges = [0, *(np.flatnonzero(np.diff(chunk_of)) + 1).tolist(), len(self)]
        for start, end in pairwise(edges):
            first = self.first[start : end + 1]
            yield Segments(self.texts[first[0] : first[-1]], first - first[0])
            if progress:
                progress(end / len(self))


def _present(references: Any) -> list[str]:
    """The references that are really there, or one empty one."""
    if isinstance(references, str) or _is_missing(references):
        references = [references]
    elif type(references) not in (list, tuple):
        references = listed("references", references)
    present = []
    for reference in references:
        if isinstance(reference, str):
            if reference.strip():
                present.append(reference)
        elif not _is_missing(reference):
            raise InputError("not_text", name="reference", type=type(reference).__name__)
    return present or [""]


def _is_missing(value: object) -> bool:
    pandas_missing = getattr(sys.modules.get("pandas"), "NA", None)
    return value is None or value is pandas_missing or (isinstance(value, float) and value != value)


@dataclass(frozen=True, eq=False)
class Batch:
    """Segments in numbers. Arrays "by reference" have one entry for each of `references`."""

    texts: Numbered
    first: Ints

    @property
    def candidates(self) -> Ints:
        """Which texts are candidates."""
        return self.first[:-1]

    @cached_property
    def references(self) -> Ints:
        """Which texts are references."""
        return np.arange(len(self.segment_of)) + self.segment_of + 1

    @cached_property
    def segment_of(self) -> Ints:
        """By reference, the segment that it belongs to."""
        return np.repeat(np.arange(len(self.candidates)), self.first[1:] - self.candidates - 1)

    @cached_property
    def candidate_of(self) -> Ints:
        """By reference, the text that it is compared with."""
        return self.first[self.segment_of]

    @cached_property
    def first_reference(self) -> Ints:
        """By segment, where its entries start in an array by reference."""
        return self.candidates - np.arange(len(self.candidates))

    def best(self, merit: Floats | Ints) -> Ints:
        """By segment, its reference of highest merit: the first on a tie, and one with tokens if any has."""
        if len(merit) == len(self.candidates):
            return np.arange(len(merit))
        counted = np.where(self.texts.lengths[self.references] > 0, merit, -np.inf)
        highest = np.maximum.reduceat(counted, self.first_reference)[self.segment_of]
        index = np.where(counted == highest, np.arange(len(merit)), len(merit))
        return np.minimum.reduceat(index, self.first_reference)

    def summed(self, by_reference: Floats | Ints) -> Floats:
        """By segment, the sum over its references."""
        return np.add.reduceat(by_reference, self.first_reference, dtype=float)
