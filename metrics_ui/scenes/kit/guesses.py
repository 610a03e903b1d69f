"""What predict mode accepts. The rule is the one that marks homework; the browser only looks a guess up."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from metrics_core.support.numerals import roundings
from metrics_ui.formats import Figure
from metrics_ui.scenes.kit.html import Node

_roundings = lru_cache(maxsize=4096)(roundings)
"""An edit leaves most of a scene's numbers as they were."""


def figures_in(nodes: Iterable[Node]) -> Iterator[Figure | int]:
    """The numbers that these elements work out: each cell's, and each equation's result."""
    for node in nodes:
        if node.tag == "td" or node.tag == "strong":
            yield from (child for child in node.children[-1:] if isinstance(child, Figure | int))
        elif node.tag == "tr" or node.classes.startswith("equation"):
            yield from figures_in(node.elements())


def accepted(answer: Figure | int) -> dict[str, object]:
    """The value itself comes last. A count is not rounded."""
    return {"written": str(answer), "values": [str(answer)] if isinstance(answer, int) else _roundings(answer.value)}
