"""ROUGE-W: a weighted LCS, in which a run of k neighbouring matches is worth f(k) = k^w.

X is the reference and Y the candidate. c[i, j] is the score so far, and run[i, j] is the length of the run of
matches that ends in that cell. Row 0 and column 0 hold zeros.
"""

from typing import TypeVar

import numpy as np

from metrics_core.metrics.rouge import Measures, f_measure
from metrics_core.support.arrays import Floats, Ints, Numbers, Table, Words
from metrics_core.support.ratio import share

K = TypeVar("K", float, Floats)


def fill_weighted_table(
    c: Table,
    run: Table,
    X: Words,
    Y: Words,
    f: Floats,
) -> float:
    """f[k] is f(k)."""
    for i in range(1, len(X) + 1):
        for j in range(1, len(Y) + 1):
            if X[i - 1] == Y[j - 1]:
                k = run[i - 1, j - 1]
                c[i, j] = c[i - 1, j - 1] + f[k + 1] - f[k]
                run[i, j] = k + 1
            else:
                c[i, j] = max(c[i - 1, j], c[i, j - 1])
                run[i, j] = 0
    return c[len(X), len(Y)]


def rouge_w(
    WLCS: Numbers,
    f_of_n: Numbers,
    f_of_m: Numbers,
    w: float,
    beta: float = 1.0,
) -> Measures:
    """The candidate has n words and the reference m. f⁻¹ turns a share of the weight into a share of the length."""
    R = f_inverse(share(WLCS, f_of_m), w)
    P = f_inverse(share(WLCS, f_of_n), w)
    F = f_measure(P, R, beta)
    return Measures(P, R, F)


def f(k: K, w: float) -> K:
    """What a run of k matches is worth."""
    return k**w


def f_inverse(part: Floats, w: float) -> Floats:
    return part ** (1 / w)


def weighted_lcs_scores(
    c: Table, run: Table, words: Ints, reference_starts: Ints, candidate_starts: Ints, f: Floats
) -> Floats:
    """For each line. If X has more rows than c, the last row is carried to the top and c is filled again."""
    scores, rows = np.zeros(len(candidate_starts) - 1), c.shape[0] - 1
    for line in range(len(scores)):
        X = words[reference_starts[line] : reference_starts[line + 1]]
        Y = words[candidate_starts[line] : candidate_starts[line + 1]]
        for done in range(0, len(X), rows):
            for j in range(len(Y) + 1):
                c[0, j], run[0, j] = (c[rows, j], run[rows, j]) if done else (0.0, 0)
            scores[line] = fill_weighted_table(c, run, X[done : done + rows], Y, f)
    return scores
