"""What each ROUGE variant counts (Lin, 2004): the overlap, and the size of either side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from metrics_core.scoring.lcs import lcs_lengths, union_lcs
from metrics_core.scoring.matching import Matches, match_ngrams
from metrics_core.scoring.settings import MAX_ORDER, RougeSettings
from metrics_core.scoring.skip_bigrams import skip_bigram_counts
from metrics_core.scoring.weighted_lcs import weighted_lcs_scores
from metrics_core.support.arrays import Flags, Floats, Ints, starts_of
from metrics_core.text.numbering import Numbered, encoded, number_lines
from metrics_core.text.segments import Batch, Segments
from metrics_core.text.sentences import sentence_lines

NGRAM_ORDERS = {f"rouge{n}": n for n in range(1, MAX_ORDER + 1)}
VARIANTS = (*NGRAM_ORDERS, "rougeL", "rougeLsum", "rougeW", "rougeS", "rougeSU")


@dataclass(frozen=True, eq=False)
class Summaries:
    """Texts cut into sentences: text t is sentences first[t]:first[t + 1]."""

    batch: Batch
    sentences: Numbered
    first: Ints
    united: Flags
    hit: Flags

    @classmethod
    def of(cls, segments: Segments, settings: RougeSettings) -> "Summaries":
        lines, first = sentence_lines(segments.texts, settings.sentence_split)
        sentences = number_lines(encoded(lines), settings)
        batch = Batch(replace(sentences, starts=sentences.starts[first]), segments.first)
        return cls(batch, sentences, first, *union_lcs(batch, sentences, first))


@dataclass(frozen=True, eq=False)
class Overlaps:
    """Counts one chunk of segments, sharing the work among the variants that were asked for."""

    segments: Segments
    settings: RougeSettings
    variants: Sequence[str]

    @cached_property
    def batch(self) -> Batch:
        # These two tokenizers find the same tokens whether or not a text is first cut into sentences.
        if "rougeLsum" in self.variants and self.settings.tokenizer in ("words", "ascii"):
            return self.summaries.batch
        return self.segments.numbered(self.settings)

    @cached_property
    def matches(self) -> Matches:
        return match_ngrams(self.batch, max(NGRAM_ORDERS.get(variant, 1) for variant in self.variants))

    @cached_property
    def summaries(self) -> Summaries:
        return Summaries.of(self.segments, self.settings)

    def counts(self, variant: str) -> Floats:
        """[overlap, candidate size, reference size], each by reference."""
        batch, settings = self.batch, self.settings
        overlap: Floats | Ints
        sizes: Floats | Ints = batch.texts.lengths
        if n := NGRAM_ORDERS.get(variant):
            overlap, sizes = self.matches.hits[batch.references, n - 1], np.maximum(sizes - (n - 1), 0)
        elif variant == "rougeL":
            overlap = lcs_lengths(batch)
        elif variant == "rougeLsum":
            texts = self.summaries.batch.texts
            overlap, sizes = (np.diff(starts_of(self.summaries.hit)[texts.starts])[batch.references], texts.lengths)
        elif variant == "rougeW":
            overlap, sizes = weighted_lcs_scores(batch, settings.weight), sizes**settings.weight
        else:
            hits, sizes = skip_bigram_counts(batch, settings.max_skip, with_unigrams=variant == "rougeSU")
            overlap = hits[batch.references]
        return np.array([overlap, sizes[batch.candidate_of], sizes[batch.references]], float)
