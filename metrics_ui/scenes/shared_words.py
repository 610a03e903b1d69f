"""Lines from a candidate's n-grams to the copies that they match."""

from collections.abc import Sequence

from metrics_core.scoring.clip_table import ClipTable
from metrics_ui.scenes.kit.html import Node
from metrics_ui.scenes.kit.parts import Sentence
from metrics_ui.scenes.kit.wires import Wires

MOST_WIRED_TOKENS = 30
"""Beyond this the sentences wrap, and the lines would run over their words."""


def join_matches(wires: Wires, table: ClipTable, sentences: Sequence[Sentence]) -> list[Node]:
    """`sentences` has the candidate first. Each n-gram goes to the reference that has most copies of it."""
    joined = []
    for entry in table.rows if len(sentences[0].words) <= MOST_WIRED_TOKENS else ():
        text = 1 + entry.reference_counts.index(entry.max_ref_count)
        for own, copy in zip(entry.positions[0], entry.positions[text], strict=False):
            ends = sentences[0].spans([own], table.n), sentences[text].spans([copy], table.n)
            joined.append(wires.join(*ends, "matched"))
    return joined
