"""Edit distance: the cheapest way to turn one text into another, a token at a time. WER and CER divide it by a length.

X is the reference, of m tokens, and Y the candidate, of n. D[i, j] is the cost of turning the first i tokens of X
into the first j tokens of Y. Python counts from 0, so token i is X[i - 1].
"""

import numpy as np

from metrics_core.metrics.rouge_l import Cell
from metrics_core.support.arrays import Floats, Ints, Numbers, Table, Words


def cheapest(D: Table, X: Words, Y: Words, i: int, j: int, substitution: int) -> int:
    """One cell, from its three neighbours."""
    cost = 0 if X[i - 1] == Y[j - 1] else substitution
    diagonal = D[i - 1, j - 1] + cost  # keep or substitute
    up = D[i - 1, j] + 1  # delete
    left = D[i, j - 1] + 1  # insert
    return min(diagonal, up, left)


def fill_rows(D: Table, X: Words, Y: Words, substitution: int) -> int:
    """Every row below row 0."""
    m, n = len(X), len(Y)
    for i in range(1, m + 1):
        D[i, 0] = D[i - 1, 0] + 1  # delete every token
        for j in range(1, n + 1):
            D[i, j] = cheapest(D, X, Y, i, j, substitution)
    return D[m, n]


def edit_distance(D: Table, X: Words, Y: Words, substitution: int) -> int:
    """D comes with room for m + 1 rows of n + 1.

    >>> edit_distance({}, "intention", "execution", 1), edit_distance({}, "intention", "execution", 2)
    (5, 8)
    """
    for j in range(len(Y) + 1):
        D[0, j] = j  # insert every token
    return fill_rows(D, X, Y, substitution)


def trace_edits(D: Table, X: Words, Y: Words, substitution: int) -> list[Cell]:
    """The cells that the last one came through. A tie goes diagonally, or else left, as in TER's own program."""
    i, j = len(X), len(Y)
    path = [(i, j)]
    while i > 0 or j > 0:
        inside = i > 0 and j > 0
        same = inside and X[i - 1] == Y[j - 1]
        cost = 0 if same else substitution
        if inside and D[i, j] == D[i - 1, j - 1] + cost:
            i, j = i - 1, j - 1  # keep or substitute
        elif j > 0 and D[i, j] == D[i, j - 1] + 1:
            j = j - 1  # insert
        else:
            i = i - 1  # delete
        path.append((i, j))
    return path


def error_rate(edits: Numbers, N: Numbers) -> Floats:
    """N is the reference's length. The rate can pass 1. As in jiwer, an empty reference counts as one token."""
    return np.divide(edits, np.maximum(N, 1))


def edit_distances(D: Table, words: Ints, reference_starts: Ints, candidate_starts: Ints, substitution: int) -> Ints:
    """Runs `fill_rows` over a corpus, and gives a distance for each line.

    If X has more rows than D, the last row is carried to the top and D is filled again.
    """
    distances, rows = np.zeros(len(candidate_starts) - 1, np.int64), D.shape[0] - 1
    for line in range(len(distances)):
        X = words[reference_starts[line] : reference_starts[line + 1]]
        Y = words[candidate_starts[line] : candidate_starts[line + 1]]
        distances[line] = edit_distance(D, X[:rows], Y, substitution)
        for done in range(rows, len(X), rows):
            for j in range(len(Y) + 1):
                D[0, j] = D[rows, j]
            distances[line] = fill_rows(D, X[done : done + rows], Y, substitution)
    return distances
