"""Clipping: a candidate's n-gram counts only as often as some one reference has it.

Count_clip = min(Count, Max_Ref_Count)
"""

import numpy as np
from numpy.typing import ArrayLike

from metrics_core.support.arrays import Ints
from metrics_core.text.numbering import NgramCounts


def clip(count: ArrayLike, ref_counts: ArrayLike) -> Ints:
    """`ref_counts` has an entry for each reference. Both may be for one n-gram, or arrays for many.

    >>> int(clip(count=7, ref_counts=[2, 1]))
    2
    """
    max_ref_count = np.max(ref_counts, axis=0)
    count_clip = np.minimum(count, max_ref_count)
    return count_clip


def clipped_matches(ngrams: NgramCounts) -> Ints:
    """For each line (a candidate with its references), the numerator of its modified precision.

    The denominator is the number of n-grams in the candidate.
    """
    count = ngrams.in_candidate
    ref_counts = ngrams.in_references
    count_clip = clip(count, ref_counts)
    matches = ngrams.sum_by_line(count_clip)
    return matches
