"""Plumbing: a word that the other side of its line lacks is in no match, so it can go before any is looked for.

That is about half of the words, and two in three of an LCS table's cells.
"""

from dataclasses import replace

import numpy as np

from metrics_core.support.arrays import Flags, Ints
from metrics_core.support.compiled import is_compiled, run
from metrics_core.text.segments import Batch


def shared_words(batch: Batch, steps: int) -> Batch:
    """`steps` is the size of the job that this is for."""
    texts = batch.texts
    is_shared, after_gap = np.zeros((2, len(texts.ids)), np.bool_)
    in_candidate, in_reference = np.full((2, texts.ids.max(initial=0) + 1), -1, np.int32)
    run(_find_shared, steps, texts.ids, texts.starts, batch.lines, in_candidate, in_reference, is_shared)
    ids, starts = np.empty_like(texts.ids), np.zeros_like(texts.starts)
    count = run(_close_up, steps, texts.ids, texts.starts, is_shared, ids, starts, after_gap)
    return Batch(replace(texts, ids=ids[:count], starts=starts), batch.lines, after_gap[:count])


def shared_words_if_cheap(batch: Batch) -> Batch:
    """For counting n-grams alone it pays only where the machine code is already loaded, as on the server."""
    return shared_words(batch, 0) if is_compiled(_find_shared, 0) else batch


def _find_shared(
    words: Ints, starts: Ints, lines: int, in_candidate: Ints, in_reference: Ints, is_shared: Flags
) -> None:
    """in_candidate[word] is the latest line whose candidate has the word, and so for the references."""
    for line in range(lines):
        candidate = range(starts[line], starts[line + 1])
        for at in candidate:
            in_candidate[words[at]] = line
        for reference in range(lines + line, len(starts) - 1, lines):
            for at in range(starts[reference], starts[reference + 1]):
                in_reference[words[at]] = line
                is_shared[at] = in_candidate[words[at]] == line
        for at in candidate:
            is_shared[at] = in_reference[words[at]] == line


def _close_up(words: Ints, starts: Ints, is_shared: Flags, kept: Ints, kept_starts: Ints, after_gap: Flags) -> int:
    """Copies the shared words to `kept`, and says how many. Any other is copied too, and then written over."""
    count = 0
    for text in range(len(starts) - 1):
        for at in range(starts[text], starts[text + 1]):
            kept[count], after_gap[count] = words[at], not is_shared[at - 1]
            count += is_shared[at]
        kept_starts[text + 1] = count
    return count
