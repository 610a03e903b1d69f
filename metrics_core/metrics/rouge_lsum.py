"""ROUGE-Lsum: each sentence of the reference is matched with every sentence of the candidate.

overlap = Σ over the reference's sentences of the size of the union of its LCSs
"""

from collections.abc import Sequence

import numpy as np

from metrics_core.metrics.rouge_l import backtrace, fill_lcs_table, matches_on
from metrics_core.support.arrays import Flags, Ints, Words


def union_lcs(X: Words, candidate: Sequence[Words]) -> Flags:
    """For each word of the reference sentence X: is it in the LCS with some sentence Y of the candidate?

    >>> union_lcs("a b c d e".split(), ["a b x".split(), "a c e".split()]).tolist()
    [True, True, True, False, True]
    """
    united = np.zeros(len(X), np.bool_)
    for Y in candidate:
        L = np.zeros((len(X) + 1, len(Y) + 1), np.uint16)
        fill_lcs_table(L, X, Y)
        path = backtrace(L, X, Y)
        for i, _ in matches_on(path, X, Y):
            united[i - 1] = True
    return united


def hits(X: Words, united: Flags, unused: Ints) -> Flags:
    """A candidate's word may be in several unions, but scores once. `unused[word]` is the copies that it has left."""
    hit = np.zeros(len(X), np.bool_)
    for i, word in enumerate(X):
        if united[i] and unused[word] > 0:
            hit[i] = True
            unused[word] -= 1
    return hit


def summary_lcs(
    words: Ints, starts: Ints, references: Ints, candidates: Ints, unused: Ints, united: Flags, hit: Flags
) -> None:
    """Fills `united` and `hit` for the references of many lines, by position in `words`. `unused` comes as zeros.

    Sentence s is words[starts[s]:starts[s + 1]], and a line's reference is sentences references[line] up to the next.
    """
    for line in range(len(candidates) - 1):
        candidate = [words[starts[s] : starts[s + 1]] for s in range(candidates[line], candidates[line + 1])]
        candidate_words = words[starts[candidates[line]] : starts[candidates[line + 1]]]
        for word in candidate_words:
            unused[word] += 1
        for s in range(references[line], references[line + 1]):
            X = words[starts[s] : starts[s + 1]]
            in_union = union_lcs(X, candidate)
            for i, scores in enumerate(hits(X, in_union, unused)):
                united[starts[s] + i], hit[starts[s] + i] = in_union[i], scores
        for word in candidate_words:
            unused[word] = 0
