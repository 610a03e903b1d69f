"""METEOR (Banerjee and Lavie, 2005): an F-score over paired words, less a penalty for scattering them.

    METEOR = F · (1 − γ · (chunks / m)^β)        F = P·R / (α·P + (1 − α)·R)

`word_pairs.py` finds the m pairs.
"""

from collections.abc import Collection
from typing import NamedTuple

from metrics_core.support.arrays import Floats, Numbers
from metrics_core.support.ratio import share


def meteor(
    m: Numbers,
    chunks: Numbers,
    c: Numbers,
    r: Numbers,
    alpha: float = 0.9,
    beta: float = 3.0,
    gamma: float = 0.5,
) -> "Working":
    """m of the candidate's c words are paired with m of the reference's r.

    >>> float(meteor(m=6, chunks=3, c=6, r=6).score)
    0.9375
    """
    P = share(m, c)
    R = share(m, r)
    F = share(P * R, alpha * P + (1 - alpha) * R)
    penalty = gamma * share(chunks, m) ** beta
    score = F * (1 - penalty)
    return Working(P, R, F, penalty, score)


def chunks_of(pairs: Collection[tuple[int, int]]) -> list[list[tuple[int, int]]]:
    """Runs of pairs that are neighbours in both texts.

    >>> chunks_of({(0, 2), (1, 3), (2, 0)})
    [[(0, 2), (1, 3)], [(2, 0)]]
    """
    chunks: list[list[tuple[int, int]]] = []
    for i, j in sorted(pairs):
        if (i - 1, j - 1) not in pairs:
            chunks.append([])
        chunks[-1].append((i, j))
    return chunks


class Working(NamedTuple):
    precision: Floats
    recall: Floats
    f_mean: Floats
    penalty: Floats
    score: Floats
