"""TER, the translation edit rate (Snover et al., 2006): edit distance, where moving a whole phrase is one edit.

X is the reference and Y the candidate. Finding the fewest edits is NP-complete, so shifts are chosen
greedily. The limits and the order of ties are those of sacreBLEU.
"""

import math
from typing import Any

import numpy as np

from metrics_core.metrics.edit_distance import cheapest, edit_distance, trace_edits
from metrics_core.support.arrays import Flags, Floats, Ints, Numbers, Table

Text = Any
"""A list of words, or an array of their numbers."""
Shift = tuple[int, int, int]
"""Where the phrase starts, its length, and the word that it is put before."""

LONGEST_PHRASE, FARTHEST_SHIFT, MOST_TRIES = 10, 50, 1000
UNREACHED = 10**9


def ter_edits(D: Table, X: Text, Y: Text, band: int) -> tuple[int, list[Shift], bool]:
    """The number of edits, the shifts among them, and whether the search gave up.

    >>> ter_edits({}, list("abcde"), list("deabc"), 0)
    (1, [(0, 2, 5)], False)
    """
    shifts, tries = [], 0
    while True:
        before = distance(D, X, Y, band)
        options = possible_shifts(D, X, Y)
        tries += len(options)
        if not options or tries >= MOST_TRIES:
            break
        after, shift = best_shift(D, X, Y, options, band)
        if after >= before:
            break
        Y = shifted(Y, shift)
        shifts.append(shift)
    return len(shifts) + before, shifts, tries >= MOST_TRIES


def ter(edits: Numbers, N: Numbers) -> Floats:
    """N is the references' average length. Against an empty reference, any candidate but an empty one gets 1."""
    rate = np.divide(edits, np.maximum(N, 1))
    return np.where(N, rate, np.minimum(rate, 1))


def best_shift(D: Table, X: Text, Y: Text, options: list[Shift], band: int) -> tuple[int, Shift]:
    """The one that leaves the least distance. A tie goes to the longest phrase, the earliest, the earliest target."""
    best = (UNREACHED, 0, 0, 0)
    for start, length, target in options:
        after = distance(D, X, shifted(Y, (start, length, target)), band)
        if (after, -length, start, target) < best:
            best = (after, -length, start, target)
    return best[0], (best[2], -best[1], best[3])


def shifted(Y: Text, shift: Shift) -> Text:
    start, length, target = shift
    at = min(target - length if target > start + length else target, len(Y) - length)
    moved = Y.copy()
    for place in range(min(start, at), max(start, at) + length):
        if at <= place < at + length:
            moved[place] = Y[start + place - at]  # The phrase.
        else:
            moved[place] = Y[place + length if at > start else place - length]  # The words that make way for it.
    return moved


def possible_shifts(D: Table, X: Text, Y: Text) -> list[Shift]:
    """A phrase may move to where the reference has it, if it holds an error here and there is one there."""
    wrong_in_x, wrong_in_y, reached = errors_and_places(D, X, Y)
    options = []
    for start in range(len(Y)):
        for there in range(max(start - FARTHEST_SHIFT, 0), min(start + FARTHEST_SHIFT + 1, len(X))):
            for length in range(1, min(LONGEST_PHRASE, len(Y) - start, len(X) - there) + 1):
                if Y[start + length - 1] != X[there + length - 1]:
                    break
                is_wanted = sum(wrong_in_y[start : start + length]) and sum(wrong_in_x[there : there + length])
                if is_wanted and not start < reached[there + 1] <= start + length:
                    for i in range(there, there + length + 1):
                        if i == there or reached[i] != reached[i - 1]:
                            options.append((start, length, reached[i]))
        if len(options) >= MOST_TRIES:
            break
    return options


def errors_and_places(D: Table, X: Text, Y: Text) -> tuple[list[int], list[int], list[int]]:
    """From the filled table: 1 for each word that is edited, and how much of Y is aligned with X's first i words."""
    wrong_in_x, wrong_in_y, reached = [1] * len(X), [1] * len(Y), [0] * (len(X) + 1)
    path = trace_edits(D, X, Y, 1)
    for at in range(len(path) - 1):
        (i, j), (i_before, j_before) = path[at], path[at + 1]
        if i_before < i:
            reached[i] = j
            if j_before < j and X[i - 1] == Y[j - 1]:
                wrong_in_x[i - 1] = wrong_in_y[j - 1] = 0
    return wrong_in_x, wrong_in_y, reached


def distance(D: Table, X: Text, Y: Text, band: int) -> int:
    """The edit distance. A band above 0 keeps to that many cells either side of the diagonal, as sacreBLEU does."""
    m, n = len(X), len(Y)
    if band == 0 or n == 0:
        return edit_distance(D, X, Y, 1)
    slope = m / n
    width = math.ceil(slope / 2 + band) if slope / 2 > band else band
    for i in range(m + 1):
        D[i, 0] = i
    for j in range(1, n + 1):
        middle = math.floor(j * slope)
        for i in range(m + 1):
            if middle - width <= i < middle + width or (j == n and i >= middle):
                D[i, j] = cheapest(D, X, Y, i, j, 1) if i else j
            else:
                D[i, j] = UNREACHED
    return D[m, n]


def ter_edits_by_line(
    D: Table, words: Ints, reference_starts: Ints, candidate_starts: Ints, band: int
) -> tuple[Ints, Flags]:
    """Runs `ter_edits` over a corpus: each line's edits, and whether its search gave up."""
    lines = len(candidate_starts) - 1
    edits, gave_up = np.zeros(lines, np.int64), np.zeros(lines, np.bool_)
    for line in range(lines):
        X = np.asarray(words[reference_starts[line] : reference_starts[line + 1]])
        Y = np.asarray(words[candidate_starts[line] : candidate_starts[line + 1]])
        edits[line], _, gave_up[line] = ter_edits(D, X, Y, band)
    return edits, gave_up
