"""Attention on numbers from outside: their shapes are checked, and the score is chosen by name."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from metrics_core.attending.attention import Attention, Score, additive, attend, dot, scaled_dot
from metrics_core.support.arrays import Floats
from metrics_core.support.messages import InputError
from metrics_core.support.rules import Flag, OneOf

SCORES = ("dot", "scaled-dot", "additive")
LARGEST, MOST_NUMBERS = 1e100, 50_000_000


def attention(
    queries: ArrayLike,
    keys: ArrayLike,
    values: ArrayLike,
    score: str = "scaled-dot",
    causal: bool = False,
    *,
    Wq: ArrayLike | None = None,
    Wk: ArrayLike | None = None,
    u: ArrayLike | None = None,
) -> Attention:
    """Each argument has a vector to a row, and the result has a row for each query. A flat list is one row.

    The additive score is tanh(q·Wq + k·Wk)·u. Unless they are given, Wq and Wk change nothing and u is all ones.

    >>> result = attention([[1, 0]], [[1, 0], [0, 1]], [[10], [20]], score="dot")
    >>> result.weights.round(3).tolist(), result.output.round(2).tolist()
    ([[0.731, 0.269]], [[12.69]])
    """
    Q, K, V = _matrix("Q", queries), _matrix("K", keys), _matrix("V", values)
    name, causal = OneOf(SCORES).spelled("score", score), Flag().check("causal", causal)
    if len(K) != len(V):
        raise InputError("a_value_for_each_key", keys=len(K), values=len(V))
    if Wq is None and Wk is None and Q.shape[1] != K.shape[1]:
        raise InputError("query_and_key_sizes", query=Q.shape[1], key=K.shape[1])
    scoring: Score = dot if name == "dot" else scaled_dot
    depth = 1
    if name == "additive":
        network = additive_network(Q, K, Wq, Wk, u)
        scoring, depth = partial(additive, **network), len(network["u"])
    elif any(given is not None for given in (Wq, Wk, u)):
        raise InputError("only_additive_has_weights", score=name)
    if (size := len(Q) * max(len(K) * depth, V.shape[1])) > MOST_NUMBERS:
        raise InputError("attention_too_large", size=size, limit=MOST_NUMBERS)
    return attend(Q, K, V, scoring, causal)


def additive_network(
    Q: Floats, K: Floats, Wq: ArrayLike | None = None, Wk: ArrayLike | None = None, u: ArrayLike | None = None
) -> dict[str, Floats]:
    """Wq, Wk and u by name, with the plainest choice for each that is not given."""
    for_query = np.eye(Q.shape[1]) if Wq is None else _matrix("Wq", Wq)
    for_key = np.eye(K.shape[1]) if Wk is None else _matrix("Wk", Wk)
    hidden = for_query.shape[1]
    summing = np.ones((1, hidden)) if u is None else _matrix("u", u).reshape(1, -1)
    for name, matrix, rows in (("Wq", for_query, Q.shape[1]), ("Wk", for_key, K.shape[1]), ("u", summing, 1)):
        if matrix.shape != (rows, hidden):
            found, wanted = (" × ".join(map(str, shape)) for shape in (matrix.shape, (rows, hidden)))
            raise InputError("additive_shape", name=name, found=found, wanted=wanted)
    return {"Wq": for_query, "Wk": for_key, "u": summing[0]}


def _matrix(name: str, given: ArrayLike) -> Floats:
    try:
        matrix = np.atleast_2d(np.asarray(given, dtype=float))
    except (TypeError, ValueError, OverflowError):
        raise InputError("not_rows_of_numbers", name=name) from None
    if matrix.ndim != 2 or not matrix.size:
        raise InputError("not_rows_of_numbers", name=name)
    if not (np.abs(matrix) <= LARGEST).all():
        raise InputError("not_ordinary_numbers", name=name, limit=LARGEST)
    return matrix
