"""Clipping: a candidate's n-gram counts only as often as some one reference has it.

    Count_clip = min(Count, Max_Ref_Count)

The candidate is the text being scored, and a reference is a right answer. Without clipping, “the the the” would have
a precision of 3/3 against “the cat”. With it, “the” counts min(3, 1) = 1 time, and the precision is 1/3.
"""

import numpy as np
from numpy.typing import ArrayLike

from metrics_core.support.arrays import Ints
from metrics_core.text.numbering import NgramCounts


def clip(count: ArrayLike, ref_counts: ArrayLike) -> Ints:
    """An n-gram is 7 times in the candidate, twice in one reference and once in the other:

    >>> int(clip(count=7, ref_counts=[2, 1]))
    2

    For several n-grams at once, each has a column and each reference a row. `axis=0` goes down a column.

    >>> clip(count=[7, 1, 1], ref_counts=[[2, 0, 0], [1, 3, 0]]).tolist()
    [2, 1, 0]
    """
    max_ref_count = np.max(ref_counts, axis=0)
    count_clip = np.minimum(count, max_ref_count)
    return count_clip


def clipped_matches(ngrams: NgramCounts) -> Ints:
    """Σ Count_clip. Divided by the number of n-grams in the candidate, it is the modified precision.

    A corpus has many lines, each a candidate with its references, and each line gets its own sum. Here there is one,
    “the the the cat” against “the cat sat”, and its two unigrams are “the” and “cat”:

    >>> unigrams = NgramCounts(in_candidate=np.array([3, 1]), in_references=np.array([[1, 1]]), starts=np.array([0, 2]))
    >>> clipped_matches(unigrams).tolist()
    [2]
    """
    count = ngrams.in_candidate
    ref_counts = ngrams.in_references
    count_clip = clip(count, ref_counts)
    matches = ngrams.sum_by_line(count_clip)
    return matches
