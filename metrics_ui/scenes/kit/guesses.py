"""What predict mode accepts. assets/player/numerals.js judges a guess by the rule that marks homework."""

from collections.abc import Iterable, Iterator

from metrics_ui.formats import Figure
from metrics_ui.scenes.kit.html import Node


def figures_in(nodes: Iterable[Node]) -> Iterator[Figure | int]:
    """The numbers that these elements work out: each cell's, and each equation's result."""
    for node in nodes:
        if node.tag == "td" or node.tag == "strong":
            yield from (child for child in node.children[-1:] if isinstance(child, Figure | int))
        elif node.tag == "tr" or node.classes.startswith("equation"):
            yield from figures_in(node.elements())


def accepted(answer: Figure | int) -> dict[str, object]:
    """The value is text, since JSON has no infinity."""
    return {"written": str(answer), "value": str(answer if isinstance(answer, int) else float(answer.value))}
