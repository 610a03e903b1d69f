"""A textbook's exercise, typed as `x = 1 0; 0 1   Wx = 0.5 -1; 1 0   Wh = …`."""

import numpy as np

from metrics_core.recurrent.experiments import Reading
from metrics_core.recurrent.layer import Layer
from metrics_core.recurrent.rnn import CELLS, State
from metrics_core.support.arrays import Floats
from metrics_core.support.matrices import read_matrices
from metrics_core.support.messages import InputError

MOST_ROWS, MOST_UNITS = 40, 8
_OF_GATES = {
    kind: [f"{part}{gate}" for gate in cell.gates for part in ("Wx", "Wh", "W", "b")] for kind, cell in CELLS.items()
}
NAMES = ["x", "h0", "c0", *(name for names in _OF_GATES.values() for name in names)]
_SPELLINGS = {name.lower(): name for name in NAMES}
_SPELLINGS |= {"wxh": "Wx", "wax": "Wx", "whh": "Wh", "waa": "Wh", "bh": "b", "ba": "b", "a0": "h0"}
_SPELLINGS |= {"wxc": "Wxg", "whc": "Whg", "wc": "Wg", "bc": "bg"}


def read_exercise(text: str, columns: bool = False) -> dict[str, Reading]:
    """Runs each kind of cell whose weights are given. With `columns` they are written for W·x, not for x·W.

    x has a row for each step. A bias or a starting state that is left out is 0.
    """
    given = read_matrices(text, _SPELLINGS, MOST_ROWS, 2 * MOST_UNITS)
    kinds = [kind for kind, names in _OF_GATES.items() if given.keys() & set(names)]
    if "x" not in given or not kinds:
        raise InputError("weight_missing", name="Wx" if "x" in given else "x")
    xs, readings = given["x"][:, None], {}
    for kind in kinds:
        layer = _layer(kind, given, columns)
        h0, c0 = (_vector(given, name, layer.size)[None] for name in ("h0", "c0"))
        readings[kind] = Reading(layer, xs, layer.forward(xs, State(h0, c0)))
    return readings


def _layer(kind: str, given: dict[str, Floats], columns: bool) -> Layer:
    inputs, gates = given["x"].shape[1], CELLS[kind].gates
    first = next((name for name in _OF_GATES[kind] if name in given and name.startswith("W")), f"Wx{gates[0]}")
    size = given[first].shape[0 if columns else 1] if first in given else 1
    if max(size, inputs) > MOST_UNITS:
        raise InputError("weight_too_large", name=first if size > inputs else "x", units=MOST_UNITS)

    def weights(name: str, rows: int) -> Floats:
        if name not in given:
            raise InputError("weight_missing", name=name)
        _check_shape(name, given[name], (size, rows) if columns else (rows, size))
        return given[name].T if columns else given[name]

    def joined(gate: str) -> Floats:
        """Wh above Wx, as in the books that multiply one matrix by [h, x]."""
        if f"W{gate}" not in given:
            return np.vstack([weights(f"Wh{gate}", size), weights(f"Wx{gate}", inputs)])
        if given.keys() & {f"Wx{gate}", f"Wh{gate}"}:
            raise InputError("weight_twice", name=f"W{gate}")
        return weights(f"W{gate}", size + inputs)

    both = np.hstack([joined(gate) for gate in gates])
    return Layer(kind, both[size:], both[:size], np.concatenate([_vector(given, f"b{gate}", size) for gate in gates]))


def _vector(given: dict[str, Floats], name: str, size: int) -> Floats:
    """A row or a column."""
    vector = given.get(name, np.zeros((1, size)))
    _check_shape(name, vector, (size, 1) if vector.shape[1] == 1 else (1, size))
    return vector.ravel()


def _check_shape(name: str, matrix: Floats, wanted: tuple[int, int]) -> None:
    if matrix.shape != wanted:
        found, needed = ("{} × {}".format(*shape) for shape in (matrix.shape, wanted))
        raise InputError("weight_shape", name=name, found=found, needed=needed)
