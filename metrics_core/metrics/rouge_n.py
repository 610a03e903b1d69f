"""ROUGE-N: the overlap is the n-grams that the candidate shares with one reference.

overlap = Σ min(Count in the candidate, Count in the reference)
"""

import numpy as np

from metrics_core.support.arrays import Ints
from metrics_core.text.numbering import NgramCounts


def ngram_overlap(ngrams: NgramCounts) -> Ints:
    """A row for each reference, and in it the overlap of each line."""
    count = ngrams.in_candidate
    ref_count = ngrams.in_references
    count_match = np.minimum(count, ref_count)
    overlap = ngrams.sum_by_line(count_match)
    return overlap
