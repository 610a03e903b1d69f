"""A scene's tables as plain text, each as it stands when its working is done."""

from collections.abc import Iterator

from metrics_ui.i18n import t
from metrics_ui.scenes.kit.html import Node, Written
from metrics_ui.scenes.kit.story import Scene

Grid = list[list[str]]


def _nodes(parent: Node) -> list[Node | str]:
    return [
        child if isinstance(child, Node) else str(child) for child in parent.children if not isinstance(child, Written)
    ]


def _find(parent: Node, *tags: str) -> Iterator[Node]:
    for node in _nodes(parent):
        if isinstance(node, Node):
            yield from [node] if node.tag in tags else _find(node, *tags)


def _text(node: Node | str) -> str:
    if isinstance(node, str):
        return node
    replaced = any(state.startswith("gone:") and state.endswith(":") for state in node.states)
    if replaced or node.tag == "small":
        return ""
    between = ", " if node.classes == "vector" else " " if node.classes == "tokens" else ""
    return "^" * (node.tag == "sup") + between.join(map(_text, _nodes(node)))


def _grid(table: Node) -> Grid:
    """Without the columns that hold only bars, which have no text."""
    rows = [[_text(cell) for cell in _find(row, "th", "td")] for row in _find(table, "tr")]
    filled = {at for row in rows for at, cell in enumerate(row) if cell}
    return [[cell for at, cell in enumerate(row) if at in filled] for row in rows]


def labelled_tables(scene: Scene) -> list[tuple[str, Grid]]:
    """Each table under its chapter and its own title. Tables that would share a label are numbered."""
    found = [
        (": ".join(filter(None, [panel.attributes.get("data_title"), *map(_text, _find(table, "caption"))])), grid)
        for panel in scene.panels
        for table in _find(panel, "table")
        if any(grid := _grid(table))
    ]
    labels = [label or t("share.working") for label, _ in found]
    return [
        (f"{label} ({labels[: at + 1].count(label)})" if labels.count(label) > 1 else label, grid)
        for at, (label, (_, grid)) in enumerate(zip(labels, found, strict=True))
    ]


def tables_of(scene: Scene) -> list[Grid]:
    return [grid for _, grid in labelled_tables(scene)]


def working_and_result(scene: Scene) -> list[tuple[str, Grid]]:
    """What an export holds."""
    result = [[t("share.quantity"), t("share.value")], *map(list, scene.answer)]
    return labelled_tables(scene) + ([(t("share.result"), result)] if scene.answer else [])
