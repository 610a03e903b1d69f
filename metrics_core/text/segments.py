"""Candidates with their references, checked, and then numbered a chunk at a time."""

import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np

from metrics_core.support.arrays import Flags, Floats, Ints, starts_of
from metrics_core.support.caching import cached_property
from metrics_core.support.messages import InputError
from metrics_core.support.progress import Progress
from metrics_core.support.rules import listed
from metrics_core.text.numbering import NgramCounts, Numbered, count_ngrams, number_tokens
from metrics_core.text.tokenization import Tokenization

MAX_CHARACTERS = 1_000_000
"""In one text."""
CHUNK_CHARACTERS = 1_500_000
BLOCK_TOKENS = 64_000
"""N-grams are counted for about this many tokens at a time, which fit in the processor's cache."""

References = str | Iterable[str | None]


@dataclass(frozen=True, eq=False)
class Segments:
    """Segment s is texts[first[s]:first[s + 1]]: a candidate, then at least one reference."""

    texts: list[str]
    first: Ints
    sizes: Ints
    """By text, in characters."""

    @classmethod
    def of_sentence(cls, candidate: str, references: References) -> "Segments":
        if not isinstance(candidate, str):
            raise InputError("not_text", name="candidate", type=type(candidate).__name__)
        return cls._of_lists([candidate], [references])

    @classmethod
    def of_corpus(cls, candidates: Iterable[str], references: Iterable[References]) -> "Segments":
        return cls._of_lists(listed("candidates", candidates), listed("references", references))

    @classmethod
    def _of_lists(cls, outputs: list[Any], wanted: list[Any]) -> "Segments":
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
            first, references = np.arange(0, len(texts) + 1, 2), iter(wanted)
        else:
            groups = [[output, *_present(given)] for output, given in zip(outputs, wanted, strict=True)]
            texts, first = list(chain.from_iterable(groups)), np.cumsum([0, *map(len, groups)])
            references = (text for group in groups for text in group[1:])
        if not any(text.strip() for text in references):
            raise InputError("no_reference")
        sizes = np.fromiter(map(len, texts), np.int64, len(texts))
        if (longest := int(sizes.max())) > MAX_CHARACTERS:
            raise InputError("text_too_long", length=longest, limit=MAX_CHARACTERS)
        return cls(texts, first, sizes)

    def __len__(self) -> int:
        return len(self.first) - 1

    def candidate(self, segment: int) -> str:
        return self.texts[self.first[segment]]

    def references(self, segment: int) -> list[str]:
        return self.texts[self.first[segment] + 1 : self.first[segment + 1]]

    def side_by_side(self) -> list[str]:
        """Every line's candidate, then every line's first reference, and so on, with "" where a line has no more."""
        if len(self.first) == 2:  # One line.
            return self.texts
        counts = np.diff(self.first)
        sides = int(counts.max())
        if len(self.texts) == sides * len(counts):
            return list(chain.from_iterable(self.texts[side::sides] for side in range(sides)))
        spans = list(pairwise(self.first.tolist()))
        return [self.texts[start + side] if start + side < end else "" for side in range(sides) for start, end in spans]

    def numbered(self, tokenization: Tokenization) -> "Batch":
        return Batch(number_tokens(self.side_by_side(), tokenization), len(self.first) - 1)

    def chunks(self, progress: Progress | None = None) -> Iterator["Segments"]:
        """Runs of whole segments, small enough that memory stays flat however long the corpus is."""
        most_texts = np.diff(self.first).max()
        for start, end in _runs(np.add.reduceat(self.sizes, self.first[:-1]) + most_texts, CHUNK_CHARACTERS):
            first = self.first[start : end + 1]
            span = slice(first[0], first[-1])
            yield Segments(self.texts[span], first - first[0], self.sizes[span])
            if progress:
                progress(end / len(self))


def _present(references: Any) -> list[str]:
    """The references that are really there, or one empty one."""
    if type(references) not in (list, tuple):
        is_lone = isinstance(references, str) or _is_missing(references)
        references = [references] if is_lone else listed("references", references)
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


class Lengths(NamedTuple):
    """In tokens, by line."""

    candidate: Ints
    longest_reference: Ints


@dataclass(frozen=True, eq=False)
class Batch:
    """Segments in numbers. Side 0 is every line's candidate, side 1 every line's first reference, and so on.

    A line with fewer references than another is filled up with empty ones, which count as missing.
    """

    texts: Numbered
    lines: int
    after_gap: Flags | None = None
    """If some words have been left out, those that came next. No n-gram runs across such a gap."""

    @cached_property
    def lengths(self) -> Ints:
        """[side, line]"""
        return np.diff(self.texts.starts).reshape(-1, self.lines)

    @property
    def line_lengths(self) -> Lengths:
        return Lengths(self.lengths[0], self.lengths[1:].max(axis=0))

    def starts(self, side: int) -> Ints:
        """Where this side's text for each line starts in `texts.ids`, and where the last one ends."""
        return self.texts.starts[side * self.lines : (side + 1) * self.lines + 1]

    def totals(self, max_order: int) -> Ints:
        """[side, line, order]: how many n-grams a text has."""
        return np.maximum(self.lengths[..., None] - np.arange(max_order), 0)

    def matches(self, definition: Callable[[NgramCounts], Ints], max_order: int) -> Ints:
        """[…, line, order]: what the definition makes of the n-grams of each order."""
        if self.lines > 1 and len(self.texts.ids) > BLOCK_TOKENS:
            blocks = self.blocks(self.lengths.sum(axis=0) + len(self.lengths), BLOCK_TOKENS)
        else:
            blocks = iter([self])
        orders = (count_ngrams(block.texts.ids, block.lengths, max_order, block.after_gap) for block in blocks)
        return np.concatenate([np.stack(list(map(definition, counts)), axis=-1) for counts in orders], axis=-2)

    def blocks(self, sizes: Ints, most: int) -> Iterator["Batch"]:
        """Runs of lines whose sizes add up to about `most`."""
        for start, end in _runs(sizes, most):
            spans = [slice(*self.starts(side)[[start, end]]) for side in range(len(self.lengths))]
            ids = np.concatenate([self.texts.ids[span] for span in spans])
            gaps = None if self.after_gap is None else np.concatenate([self.after_gap[span] for span in spans])
            starts = starts_of(self.lengths[:, start:end].ravel())
            yield Batch(Numbered(ids, starts, self.texts.spell), end - start, gaps)

    def best(self, merit: Floats | Ints) -> Ints:
        """From [reference, line], each line's best reference: the first on a tie, and one with tokens if any has."""
        if len(merit) == 1:
            return np.zeros(self.lines, np.int64)
        return np.where(self.lengths[1:] > 0, merit, -np.inf).argmax(axis=0)


def _runs(sizes: Ints, most: int) -> Iterator[tuple[int, int]]:
    """The start and end of runs of neighbours whose sizes add up to about `most`."""
    run_of = (sizes.cumsum() - sizes) // most
    return pairwise([0, *(np.flatnonzero(np.diff(run_of)) + 1).tolist(), len(sizes)])
