"""king − man + woman ≈ queen: arithmetic on word vectors."""

import numpy as np

from metrics_core.embeddings.embeddings import cosine, unit
from metrics_core.support.arrays import Floats, Ints


def analogy(a: Floats, b: Floats, c: Floats, E: Floats) -> tuple[Ints, Floats]:
    """a − b + c, each taken at length 1, and the rows of E by their nearness to that point."""
    difference = unit(c) - unit(b)
    target = unit(a) + difference
    return neighbours(target, E)


def neighbours(target: Floats, E: Floats) -> tuple[Ints, Floats]:
    """The numbers of the rows of E, the nearest first, and their cosines with the target."""
    cosines = cosine(E, target)
    nearest_first = np.argsort(-cosines, kind="stable")
    return nearest_first, cosines[nearest_first]
