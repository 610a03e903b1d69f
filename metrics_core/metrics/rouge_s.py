"""ROUGE-S: the units are skip-bigrams, pairs of words in sentence order with any gap. ROUGE-SU adds the words.

Their overlap is counted as for ROUGE-N.
"""


def skip_bigrams(
    length: int,
    max_skip: int | None = None,
) -> list[tuple[int, int]]:
    """The positions of the two words of each pair, in a sentence of this length.

    >>> skip_bigrams(3), skip_bigrams(3, max_skip=0)
    ([(0, 1), (0, 2), (1, 2)], [(0, 1), (1, 2)])
    """
    pairs = []
    for i in range(length):
        for j in range(i + 1, length):
            skipped = j - i - 1
            if max_skip is not None and skipped > max_skip:
                break
            pairs.append((i, j))
    return pairs


def skip_units(length: int, max_skip: int | None, with_unigrams: bool) -> list[tuple[int, int]]:
    """The pairs and then, for ROUGE-SU, each word alone, written as (i, i)."""
    unigrams = [(i, i) for i in range(length) if with_unigrams]
    return skip_bigrams(length, max_skip) + unigrams
