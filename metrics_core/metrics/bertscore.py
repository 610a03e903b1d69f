"""BERTScore (Zhang and others, 2020): each token is credited with its cosine to the most similar token opposite."""

import numpy as np

from metrics_core.metrics.rouge import Measures, f_measure
from metrics_core.support.arrays import Floats
from metrics_core.support.ratio import share


def bertscore(cosines: Floats, row_weights: Floats, column_weights: Floats) -> Measures:
    """The reference's tokens are the rows, and the candidate's the columns. Many may choose the same partner.

    >>> [float(measure) for measure in bertscore(np.array([[1, 0.5]]), np.ones(1), np.ones(2))[:2]]
    [0.75, 1.0]
    """
    best_in_row = cosines.max(axis=1)
    R = weighted_mean(best_in_row, row_weights)
    best_in_column = cosines.max(axis=0)
    P = weighted_mean(best_in_column, column_weights)
    F = f_measure(P, R)
    return Measures(P, R, F)


def cosine_matrix(reference: Floats, candidate: Floats) -> Floats:
    """Each has a row for each token's vector."""
    dot_products = reference @ candidate.T
    down = np.linalg.norm(reference, axis=1)
    across = np.linalg.norm(candidate, axis=1)
    cosines = dot_products / np.outer(down, across)
    return cosines


def weighted_mean(values: Floats, weights: Floats) -> Floats:
    return share(values @ weights, weights.sum())


def idf(having: int, references: int) -> float:
    """The weight of a token that `having` of the references have: 0 if all do."""
    return float(np.log((references + 1) / (having + 1)))


def rescaled(score: Floats, baseline: float) -> Floats:
    """Unrelated sentences score far above 0. This moves their usual score to 0, and leaves 1 where it is."""
    spread = (score - baseline) / (1 - baseline)
    return spread
