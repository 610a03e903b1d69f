"""What predict mode accepts. assets/player/numerals.js judges a guess by the rule that marks homework."""

from collections.abc import Iterable

from metrics_ui.formats import Figure
from metrics_ui.scenes.kit.html import Node


def figures_in(nodes: Iterable[Node]) -> list[Figure | int]:
    """The numbers that these elements work out: each cell's, and each equation's result."""
    found: list[Figure | int] = []
    for node in nodes:
        tag, _, classes = node.name.partition(".")
        if tag in ("td", "strong"):
            if node.children and isinstance(last := node.children[-1], (Figure, int)):
                found.append(last)
        elif tag == "tr" or classes.startswith("equation"):
            found += figures_in(node.elements())
    return found


def accepted(answer: Figure | int) -> dict[str, object]:
    """The value is text, since JSON has no infinity. A count is its own value."""
    if isinstance(answer, int):
        return {"written": str(answer)}
    return {"written": str(answer), "value": str(float(answer.value))}
