"""ROUGE-Lsum: each sentence of the reference is matched with every sentence of the candidate.

overlap = Σ over the reference's sentences of the size of the union of its LCSs
"""

from collections.abc import Sequence

import numpy as np

from metrics_core.metrics.rouge_l import backtrace, fill_lcs_table, is_match, matches_on
from metrics_core.support.arrays import Flags, Ints, Words


def union_lcs(X: Words, candidate: Sequence[Words]) -> Flags:
    """For each word of the reference sentence X: is it in the LCS with some sentence Y of the candidate?

    >>> union_lcs("a b c d e".split(), ["a b x".split(), "a c e".split()]).tolist()
    [True, True, True, False, True]
    """
    united = np.zeros(len(X), np.bool_)
    longest = max(map(len, candidate))
    L = np.zeros((len(X) + 1, longest + 1), np.uint16)
    for Y in candidate:
        fill_lcs_table(L, X, Y)
        for i, j in backtrace(L, X, Y):
            if is_match(i, j, X, Y):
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


def union_lcs_in_strips(X: Words, candidate: Sequence[Words]) -> Flags:
    """`union_lcs` where a whole table would not fit in memory.

    Only the top row of each strip of the table is kept, and a strip is filled again when the backtrace reaches it.
    """
    united, rows = np.zeros(len(X), np.bool_), int(len(X) ** 0.5)
    strips = [X[done : done + rows] for done in range(0, len(X), rows)]
    for Y in candidate:
        L, tops = np.zeros((rows + 1, len(Y) + 1), np.uint16), np.zeros((len(strips) + 1, len(Y) + 1), np.uint16)
        for s, strip in enumerate(strips):
            fill_lcs_table(L, strip, Y)
            for j in range(len(Y) + 1):
                L[0, j] = tops[s + 1, j] = L[rows, j]
        left = len(Y)
        for s in range(len(strips) - 1, -1, -1):
            for j in range(left + 1):
                L[0, j] = tops[s, j]
            fill_lcs_table(L, strips[s], Y[:left])
            path = backtrace(L, strips[s], Y[:left])
            for i, _ in matches_on(path, strips[s], Y):
                united[s * rows + i - 1] = True
            _, left = path[-1]
    return united


def summary_lcs(
    words: Ints,
    starts: Ints,
    references: Ints,
    candidates: Ints,
    unused: Ints,
    united: Flags,
    hit: Flags,
    most_cells: int,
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
            # A word that the candidate lacks changes no LCS: the backtrace goes straight up through its row.
            shared = [at for at in range(starts[s], starts[s + 1]) if unused[words[at]] > 0]
            X = np.array([words[at] for at in shared])
            fits = len(X) * len(candidate_words) <= most_cells
            in_union = union_lcs(X, candidate) if fits else union_lcs_in_strips(X, candidate)
            for i, at in enumerate(shared):
                united[at] = in_union[i]
        start, end = starts[references[line]], starts[references[line + 1]]
        for at, scores in enumerate(hits(words[start:end], united[start:end], unused), start):
            hit[at] = scores
        for word in candidate_words:
            unused[word] = 0
