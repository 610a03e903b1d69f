"""What sets each ROUGE variant apart: one entry for each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from metrics_core.metrics.rouge import Measures, rouge
from metrics_core.metrics.rouge_w import rouge_w
from metrics_core.scoring.clip_table import ClipTable
from metrics_core.scoring.overlaps import NGRAM_ORDERS, Overlap, Overlaps
from metrics_core.scoring.settings import RougeSettings
from metrics_core.text.numbering import Tokens


def _shares(counts: Overlap, settings: RougeSettings) -> Measures:
    return rouge(*counts, settings.beta)


def _weighted_shares(counts: Overlap, settings: RougeSettings) -> Measures:
    WLCS = np.minimum.reduce(counts)  # Rounding must not take a perfect score above 1.
    return rouge_w(WLCS, counts.candidate_size, counts.reference_size, settings.weight, settings.beta)


def _pairs(tokens: Sequence[Tokens], settings: RougeSettings, with_unigrams: bool = False) -> ClipTable:
    return ClipTable.of_skip_bigrams(tokens, settings.max_skip, with_unigrams)


@dataclass(frozen=True)
class Variant:
    count: Callable[[Overlaps], Overlap]
    measures: Callable[[Overlap, RougeSettings], Measures] = _shares
    table: Callable[[Sequence[Tokens], RougeSettings], ClipTable] = _pairs
    """Its matched units, if it is ROUGE-N, -S or -SU."""
    fewest_words: int = 1
    """A shorter text has no unit to match."""


def _rouge_n(n: int) -> Variant:
    return Variant(partial(Overlaps.of_ngrams, n=n), table=lambda tokens, _: ClipTable.of(tokens, n), fewest_words=n)


VARIANTS = {
    **{name: _rouge_n(n) for name, n in NGRAM_ORDERS.items()},
    "rougeL": Variant(Overlaps.of_lcs),
    "rougeLsum": Variant(Overlaps.of_summaries),
    "rougeW": Variant(Overlaps.of_weighted_lcs, _weighted_shares),
    "rougeS": Variant(partial(Overlaps.of_skip_bigrams, with_unigrams=False), fewest_words=2),
    "rougeSU": Variant(
        partial(Overlaps.of_skip_bigrams, with_unigrams=True), table=partial(_pairs, with_unigrams=True)
    ),
}
