"""Pairs of words in sentence order, with any gap: the units of ROUGE-S and ROUGE-SU."""

from functools import lru_cache

import numpy as np

from metrics_core.scoring.matching import ClipTable, Matches, match_ngrams
from metrics_core.support.arrays import Ints, starts_of
from metrics_core.support.messages import InputError
from metrics_core.text.numbering import Numbered
from metrics_core.text.segments import Batch

MAX_PAIRS = 2_000_000
"""In one text: 2,000 words with no limit on the gap."""


def skip_positions(length: int, max_skip: int | None, with_unigrams: bool) -> Ints:
    """The positions (i, j) of each unit. A unigram is (i, i).

    >>> skip_positions(3, None, False).T.tolist()
    [[0, 1], [0, 2], [1, 2]]
    """
    return (_remembered if length <= 100 else _positions)(length, max_skip, with_unigrams)


def _positions(length: int, max_skip: int | None, with_unigrams: bool) -> Ints:
    later_words = np.arange(length)[::-1]
    partners = later_words if max_skip is None else np.minimum(later_words, max_skip + 1)
    if (pairs := int(partners.sum())) > MAX_PAIRS:
        raise InputError("too_many_pairs", pairs=pairs, limit=MAX_PAIRS)
    i = np.repeat(np.arange(length), partners)
    j = i + 1 + np.arange(pairs) - starts_of(partners)[i]
    words = np.arange(length if with_unigrams else 0)
    return np.array([np.concatenate([i, words]), np.concatenate([j, words])])


_remembered = lru_cache(maxsize=256)(_positions)


def match_skip_bigrams(batch: Batch, segments: range, max_skip: int | None, with_unigrams: bool) -> Matches:
    """Numbers the units of these segments as if they were tokens, and matches those."""
    first, size = batch.first[segments.start : segments.stop + 1], 1 << 31
    keys = []
    for text in range(first[0], first[-1]):
        ids = batch.texts.of(text).astype(np.int64)
        i, j = skip_positions(len(ids), max_skip, with_unigrams)
        keys.append(ids[i] * size + np.where(i == j, size - 1, ids[j]))
    numbers = np.unique(np.concatenate(keys), return_inverse=True)[1].astype(np.uint32)
    return match_ngrams(Batch(Numbered(numbers, starts_of(list(map(len, keys)))), first - first[0]), 1)


def skip_bigram_counts(batch: Batch, max_skip: int | None, with_unigrams: bool) -> tuple[Ints, Ints]:
    """By text: its matched units, and all its units."""
    # Pairs far outnumber words, so a few segments at a time keep memory flat.
    groups = [range(start, start + 16) for start in range(0, len(batch.candidates), 16)]
    matches = (match_skip_bigrams(batch, group, max_skip, with_unigrams) for group in groups)
    counts = np.vstack([np.hstack([found.hits, found.totals]) for found in matches])
    return counts[:, 0], counts[:, 1]


def skip_bigram_table(batch: Batch, max_skip: int | None, with_unigrams: bool) -> ClipTable:
    """The working for a batch of one segment. Its positions index `skip_positions`."""
    units = [
        [
            (tokens[i],) if i == j else (tokens[i], tokens[j])
            for i, j in skip_positions(len(tokens), max_skip, with_unigrams).T.tolist()
        ]
        for tokens in map(batch.texts.tokens, range(batch.first[-1]))
    ]
    return match_skip_bigrams(batch, range(1), max_skip, with_unigrams).table(1, units)
