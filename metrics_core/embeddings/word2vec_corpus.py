"""From a corpus to word2vec's training examples: a window slides, and noise words are drawn."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from metrics_core.language_models.next_token import sentence_list
from metrics_core.support.arrays import Floats, Ints, starts_of
from metrics_core.support.messages import InputError, Notice, excerpt, notice
from metrics_core.text.numbering import number_tokens
from metrics_core.text.tokenization import Tokenization

NOISE_POWER = 0.75
NONE = -1


def offsets_within(window: int) -> list[int]:
    """Where the context words stand, counted from the centre."""
    before = range(-window, 0)
    after = range(1, window + 1)
    return [*before, *after]


def noise_distribution(counts: Ints) -> Floats:
    """Common words are drawn as negative samples less often than they occur, and rare ones more."""
    weights = counts**NOISE_POWER
    return weights / weights.sum()


@dataclass(frozen=True, eq=False)
class Corpus:
    vocabulary: list[str]
    """The commonest first."""
    counts: Ints
    ids: Ints
    sentence_of: Ints
    dropped: list[str]

    @classmethod
    def of(cls, sentences: Iterable[str], min_count: int = 1) -> "Corpus":
        texts = number_tokens(sentence_list(sentences), Tokenization())
        counts = np.bincount(texts.ids)
        ranked = np.argsort(-counts, kind="stable")  # Words are numbered as they appear, so a tie goes to the earlier.
        kept = ranked[counts[ranked] >= min_count]
        new_ids = np.full(len(counts), NONE, np.int32)
        new_ids[kept] = np.arange(len(kept))
        ids, sentence_of = new_ids[texts.ids], np.repeat(np.arange(len(texts.lengths)), texts.lengths)
        ids, sentence_of = ids[ids != NONE], sentence_of[ids != NONE]
        if len(kept) < 2 or not (sentence_of[1:] == sentence_of[:-1]).any():
            raise InputError("no_pairs", min_count=min_count)
        return cls(list(texts.spelled(kept)), counts[kept], ids, sentence_of, list(texts.spelled(ranked[len(kept) :])))

    @property
    def noise(self) -> Floats:
        return noise_distribution(self.counts)

    @property
    def notices(self) -> tuple[Notice, ...]:
        words = excerpt(", ".join(self.dropped[:20]), 80)
        return (notice("words_dropped", count=len(self.dropped), words=words),) if self.dropped else ()

    def noise_table(self) -> Ints:
        """Each word fills its share of a long table, so that drawing a noise word is one look-up."""
        slots = 2 ** max(16 * len(self.vocabulary), 4095).bit_length()
        ends = np.floor(np.cumsum(self.noise) * slots + 0.5).astype(int)
        return np.repeat(np.arange(len(ends), dtype=np.int32), np.diff(ends, prepend=0))


def contexts_of(ids: Ints, sentence_of: Ints, centres: Ints, window: int, reach: Ints | int) -> Ints:
    """For each centre position, the words up to `reach` away in its sentence, and NONE where there is none.

    The centres are in ascending order.
    """
    near = np.arange(max(centres[0] - window, 0), min(centres[-1] + window + 1, len(ids)))
    # Those words in one line, with a window's width of NONE around each sentence.
    places = np.arange(len(near)) + window * (sentence_of[near] - sentence_of[near[0]] + 1)
    line = np.full(places[-1] + window + 1, NONE, np.int32)
    line[places] = ids[near]
    own_places = places[centres - near[0]]
    offsets = offsets_within(window)
    return np.array([np.where(abs(offset) <= reach, line.take(own_places + offset), NONE) for offset in offsets]).T


def examples_from(centres: Ints, contexts: Ints, architecture: str) -> tuple[Ints, Ints, Ints]:
    """All the examples' input words, where each example's start, and the targets."""
    present = contexts != NONE
    sizes = present.sum(axis=1)
    if architecture == "cbow":  # All the context → the centre.
        return contexts[present], starts_of(sizes[sizes > 0]), centres[sizes > 0]
    return np.repeat(centres, sizes), np.arange(sizes.sum() + 1), contexts[present]  # The centre → each of them.
