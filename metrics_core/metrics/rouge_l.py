"""ROUGE-L: the overlap is the length of a longest common subsequence (LCS).

A common subsequence is words that both texts have in the same order, with any gaps between them.

X is the reference, of m words, and Y the candidate, of n. L[i, j] is the length of an LCS of the first i words
of X and the first j words of Y. Row 0 and column 0 hold zeros. Python counts from 0, so word i is X[i - 1].

If words i and j are equal, they lengthen the LCS of all that comes before them by 1. If they differ, they cannot both
end it, so drop one or the other, and keep the better result.
"""

import numpy as np

from metrics_core.support.arrays import Ints, Table, Words

Cell = tuple[int, int]


def fill_lcs_table(L: Table, X: Words, Y: Words) -> int:
    """L comes as m + 1 rows of n + 1 zeros. Returns the length of an LCS.

    >>> X, Y = "the cat sat down".split(), "the dog sat".split()
    >>> L = np.zeros((5, 4), int)
    >>> int(fill_lcs_table(L, X, Y))
    2
    >>> print(L)
    [[0 0 0 0]
     [0 1 1 1]
     [0 1 1 1]
     [0 1 1 2]
     [0 1 1 2]]
    """
    m, n = len(X), len(Y)
    for i in range(1, m + 1):
        for j in range(1, n + 1):
            if X[i - 1] == Y[j - 1]:
                L[i, j] = L[i - 1, j - 1] + 1
            else:
                L[i, j] = max(L[i - 1, j], L[i, j - 1])
    return L[m, n]


def backtrace(L: Table, X: Words, Y: Words) -> list[Cell]:
    """The table gives only a length. To find the words, walk back from the last cell to where each value came from.

    A tie goes up, as in ROUGE's own scripts.
    """
    i, j = len(X), len(Y)
    path = [(i, j)]
    while i > 0 and j > 0:
        if X[i - 1] == Y[j - 1]:
            i, j = i - 1, j - 1
        elif L[i - 1, j] >= L[i, j - 1]:
            i = i - 1
        else:
            j = j - 1
        path.append((i, j))
    return path


def is_match(i: int, j: int, X: Words, Y: Words) -> bool:
    return i > 0 and j > 0 and X[i - 1] == Y[j - 1]


def matches_on(path: list[Cell], X: Words, Y: Words) -> list[Cell]:
    """The cells of a backtrace at which the words are equal, in reading order. Their words are the LCS.

    >>> X, Y, L = "the cat sat down".split(), "the dog sat".split(), np.zeros((5, 4), int)
    >>> _ = fill_lcs_table(L, X, Y)
    >>> path = backtrace(L, X, Y)
    >>> path
    [(4, 3), (3, 3), (2, 2), (1, 2), (1, 1), (0, 0)]
    >>> [X[i - 1] for i, _ in matches_on(path, X, Y)]
    ['the', 'sat']
    """
    return [(i, j) for i, j in path[::-1] if is_match(i, j, X, Y)]


# That is all of the LCS. What follows runs it on one cell of a learner's table, and on a whole corpus.


def lcs_cell(x: str, y: str, diagonal: float, above: float, left: float) -> float:
    """One cell from its two words and its neighbours, whoever worked those out: a table of 2 × 2.

    >>> lcs_cell("cat", "cat", 1, 2, 1), lcs_cell("cat", "dog", 1, 1, 3)
    (2, 3)
    """
    return fill_lcs_table({(0, 0): diagonal, (0, 1): above, (1, 0): left}, [x], [y])


def lcs_lengths(L: Table, words: Ints, reference_starts: Ints, candidate_starts: Ints) -> Ints:
    """Runs `fill_lcs_table` over a corpus, and gives a length for each line.

    `words` holds all the texts end to end, with a number for each word. One table serves every line.
    If X has more words than L has rows, the last row is carried to the top and L is filled again.
    """
    lengths, rows = np.zeros(len(candidate_starts) - 1, np.int64), L.shape[0] - 1
    for line in range(len(lengths)):
        X = words[reference_starts[line] : reference_starts[line + 1]]
        Y = words[candidate_starts[line] : candidate_starts[line + 1]]
        for done in range(0, len(X), rows):
            for j in range(len(Y) + 1):
                L[0, j] = L[rows, j] if done else 0
            lengths[line] = fill_lcs_table(L, X[done : done + rows], Y)
    return lengths
