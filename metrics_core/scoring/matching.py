"""Clipped n-gram matching: the one count behind BLEU, ROUGE-N, ROUGE-S and chrF."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from metrics_core.support.arrays import Flags, Ints
from metrics_core.support.kernels import INDEX, LOW_62_BITS, Kernel, inlined, scattered
from metrics_core.support.ratio import Ratio
from metrics_core.text.ngrams import Ngram, ngrams, occurrences
from metrics_core.text.segments import Batch

TOKEN_BITS = 26


@dataclass(frozen=True, eq=False)
class Matches:
    batch: Batch
    matched: Flags
    """[n − 1, position]: the n-gram that starts here found a partner on the other side."""
    hits: Ints
    """[text, n − 1]: how many did. For a candidate that is the sum of Count_clip."""

    @property
    def totals(self) -> Ints:
        """[text, n − 1]: how many n-grams the text has."""
        return np.maximum(self.batch.texts.lengths[:, None] - np.arange(self.hits.shape[1]), 0)

    def table(self, n: int, units: Sequence[Sequence[Ngram]] | None = None) -> "ClipTable":
        """The working for a batch of one segment. `units` spells what was matched, if not its n-grams."""
        texts = self.batch.texts
        units = units or [ngrams(texts.tokens(text), n) for text in range(len(texts.lengths))]
        flags = [
            tuple(self.matched[n - 1, start : start + len(grams)].tolist())
            for start, grams in zip(texts.starts, units, strict=False)
        ]
        return ClipTable(n, tuple(map(tuple, units)), tuple(flags))


@dataclass(frozen=True)
class ClipRow:
    ngram: Ngram
    positions: tuple[tuple[int, ...], ...]
    """Where it starts in the candidate, then in each reference."""
    count_clip: int

    @property
    def count(self) -> int:
        return len(self.positions[0])

    @property
    def reference_counts(self) -> tuple[int, ...]:
        return tuple(map(len, self.positions[1:]))

    @property
    def max_ref_count(self) -> int:
        return max(self.reference_counts)


@dataclass(frozen=True)
class ClipTable:
    """One order's working. `ngrams` and `matched` list the candidate first, then each reference."""

    n: int
    ngrams: tuple[tuple[Ngram, ...], ...]
    matched: tuple[tuple[bool, ...], ...]

    def rows_of(self, text: int) -> list[ClipRow]:
        """A row for each distinct n-gram of one text, with the matches as that text sees them."""
        places = [occurrences(grams) for grams in self.ngrams]
        return [
            ClipRow(
                gram,
                tuple(tuple(found.get(gram, ())) for found in places),
                sum(self.matched[text][position] for position in positions),
            )
            for gram, positions in places[text].items()
        ]

    @property
    def rows(self) -> list[ClipRow]:
        return self.rows_of(0)

    @property
    def precision(self) -> Ratio:
        return Ratio(sum(self.matched[0]), len(self.ngrams[0]))

    @property
    def plain_precision(self) -> Ratio:
        """Without clipping: every n-gram that any reference has counts, however often it is repeated."""
        return Ratio(sum(row.count for row in self.rows if row.count_clip), len(self.ngrams[0]))


def match_ngrams(batch: Batch, max_order: int) -> Matches:
    ids, starts = batch.texts.ids, batch.texts.starts
    matched = np.zeros((max_order, len(ids)), np.bool_)
    hits = np.zeros((len(starts) - 1, max_order), np.int64)
    longest = int(np.diff(starts[batch.first]).max())
    keys = np.zeros(_table_size(longest), np.int64)
    copies = np.zeros(max(len(keys), int(ids.max(initial=0)) + 1), np.int32)
    names = np.empty(longest, np.uint32)
    _pair_off(matched.size * 5, ids, starts, batch.first, keys, copies, names, matched.ravel(), hits)
    return Matches(batch, matched, hits)


@inlined
def _table_size(tokens: int) -> int:
    """Roomy enough that two n-grams seldom want the same slot."""
    size = 16
    while size < min(16 * tokens, 2 * tokens + 4096):
        size *= 2
    return size


@inlined
def _name(names: Ints, last_tokens: Ints, keys: Ints, size: int, floor: int) -> None:
    """Lengthens each named n-gram by one token. Its new name is the hash slot of (old name, token).

    Equal n-grams thus share a name. Keys below `floor` are from earlier rounds, and count as empty slots.
    """
    last_slot = (size - 1) & INDEX
    for at in range(len(last_tokens)):
        key = floor + (names[at] << TOKEN_BITS) + last_tokens[at]
        slot = scattered(key) >> 38 & last_slot
        while (keys[slot] >= floor) & (keys[slot] != key):
            slot = (slot + 1) & last_slot
        keys[slot], names[at] = key, slot


@inlined
def _raised(floor: int, keys: Ints, possible_names: int) -> int:
    """A floor above every key so far, which empties the table without touching it."""
    if floor > LOW_62_BITS:
        floor = 0
        for slot in range(len(keys)):
            keys[slot] = 0
    return floor + (possible_names << TOKEN_BITS)


@inlined
def _take(copies: Ints, name: int) -> bool:
    left = copies[name]
    copies[name] = left - (left > 0)
    return left > 0


@Kernel
def _pair_off(
    ids: Ints, starts: Ints, first: Ints, keys: Ints, copies: Ints, names: Ints, matched: Flags, hits: Ints
) -> None:
    """Each candidate n-gram uses up one copy of itself in a reference, while the copies last.

    Against one reference that matches min(Count, its count) copies, always the earliest. So the copies
    matched by any reference number min(Count, Max_Ref_Count), which is Count_clip.
    """
    floor = 0
    for segment in range(len(first) - 1):
        candidate, end = first[segment], first[segment + 1]
        base = starts[candidate] & INDEX
        tokens = ids[base : starts[end]]
        for at in range(len(tokens)):
            names[at] = tokens[at]
        for order in range(hits.shape[1]):
            if order:  # N-grams that run from one text into the next are named too, but never counted.
                floor = _raised(floor, keys, len(copies))
                _name(names, tokens[order:], keys, _table_size(len(tokens)), floor)
            ours, row = starts[candidate + 1] - base - order, (order * len(ids) + base) & INDEX
            for reference in range(candidate + 1, end):
                begin, stop = (starts[reference] - base) & INDEX, starts[reference + 1] - base - order
                for at in range(begin, stop):
                    copies[names[at & INDEX]] += 1
                shared = clipped = 0
                for at in range(ours):
                    found = _take(copies, names[at])
                    matched[row + at] |= found
                    shared += found
                    clipped += matched[row + at]
                hits[reference, order], hits[candidate, order] = shared, clipped
                # The copies left over are the reference's last ones. Taking them empties the table again.
                for at in range(stop - 1, begin - 1, -1):
                    matched[(row + at) & INDEX] = not _take(copies, names[at & INDEX])
