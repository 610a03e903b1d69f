"""chrF (Popović, 2015): an F-score over character n-grams. With word n-grams too, it is chrF++.

    chrF = (1 + β²)·chrP·chrR / (β²·chrP + chrR)

Matches are counted as for ROUGE-N. The last axis of an array runs over the orders.
"""

from metrics_core.metrics.rouge import Measures, f_measure, rouge
from metrics_core.support.arrays import Floats, Ints
from metrics_core.support.ratio import share


def chrf(
    matches: Floats | Ints,
    in_candidate: Floats | Ints,
    in_reference: Floats | Ints,
    beta: float = 2.0,
) -> Measures:
    """Averages precision and recall over the orders that both sides have, and then takes F."""
    precisions = share(matches, in_candidate)
    recalls = share(matches, in_reference)
    exists = (in_candidate > 0) & (in_reference > 0)
    N = exists.sum(axis=-1)
    chrP = share(precisions.sum(axis=-1), N)
    chrR = share(recalls.sum(axis=-1), N)
    chrF = f_measure(chrP, chrR, beta)
    return Measures(chrP, chrR, chrF)


def chrf_averaging_f(
    matches: Floats | Ints,
    in_candidate: Floats | Ints,
    in_reference: Floats | Ints,
    beta: float = 2.0,
) -> Measures:
    """As the original chrF++ script: takes F at every order, and then averages."""
    P, R, F = rouge(matches, in_candidate, in_reference, beta)
    return Measures(P.mean(-1), R.mean(-1), F.mean(-1))
