"""One sentence's n-grams with their counts, in words: the table that a learner would write out."""

from collections.abc import Sequence
from dataclasses import dataclass

from metrics_core.metrics.clipping import clip
from metrics_core.scoring.overlaps import skip_positions
from metrics_core.support.caching import cached_property
from metrics_core.support.ratio import Ratio
from metrics_core.text.ngrams import Ngram, ngrams, occurrences
from metrics_core.text.numbering import Tokens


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

    @classmethod
    def of(cls, texts: Sequence[Tokens], n: int) -> "ClipTable":
        return cls(n, tuple(tuple(ngrams(tokens, n)) for tokens in texts))

    @classmethod
    def of_skip_bigrams(cls, texts: Sequence[Tokens], max_skip: int | None, with_unigrams: bool) -> "ClipTable":
        """Its positions index `skip_positions`."""

        def units(tokens: Tokens) -> tuple[Ngram, ...]:
            positions = skip_positions(len(tokens), max_skip, with_unigrams).T.tolist()
            return tuple((tokens[i],) if i == j else (tokens[i], tokens[j]) for i, j in positions)

        return cls(1, tuple(map(units, texts)))

    @cached_property
    def _places(self) -> list[dict[Ngram, list[int]]]:
        return [occurrences(grams) for grams in self.ngrams]

    @cached_property
    def _clipped(self) -> list[dict[Ngram, int]]:
        """By text, for the n-grams that the candidate has. It is clipped by all the references, and each by it."""
        own, *others = self._places
        count = list(map(len, own.values()))
        ref_counts = [[len(other.get(gram, ())) for gram in own] for other in others]
        clips = [clip(count, ref_counts).tolist(), *clip(ref_counts, [count]).tolist()]
        return [dict(zip(own, count_clips, strict=True)) for count_clips in clips]

    def rows_of(self, text: int) -> list[ClipRow]:
        """A row for each distinct n-gram of one text, with the matches as that text sees them."""
        places, clipped = self._places, self._clipped[text]
        return [
            ClipRow(gram, tuple([tuple(found.get(gram, ())) for found in places]), clipped.get(gram, 0))
            for gram in places[text]
        ]

    @cached_property
    def rows(self) -> list[ClipRow]:
        return self.rows_of(0)

    @cached_property
    def matched(self) -> tuple[tuple[bool, ...], ...]:
        """By position. Of an n-gram's copies, the earliest are the ones that count."""
        flags = []
        for grams, places, clipped in zip(self.ngrams, self._places, self._clipped, strict=True):
            counted = {at for gram, count_clip in clipped.items() if count_clip for at in places[gram][:count_clip]}
            flags.append(tuple([at in counted for at in range(len(grams))]))
        return tuple(flags)

    @property
    def precision(self) -> Ratio:
        return Ratio(sum(row.count_clip for row in self.rows), len(self.ngrams[0]))

    @property
    def plain_precision(self) -> Ratio:
        """Without clipping: every n-gram that any reference has counts, however often it is repeated."""
        return Ratio(sum(row.count for row in self.rows if row.count_clip), len(self.ngrams[0]))
