"""Lines between elements of a picture. Only the browser knows where words fall, so the player lays them."""

from metrics_ui.scenes.kit.html import Child, Node, Nodes, el, flat


class Wires:
    """A box around some of the picture, with a layer for the lines between its elements."""

    def __init__(self, *children: Child, behind: bool = True) -> None:
        self._layer = el("svg.wires" if behind else "svg.wires.above", aria_hidden="true")
        self.node = el("div.wired", self._layer, *children)
        self.scroller = el("div.scroll", self.node, tabindex=0)
        """The same in a box that scrolls, lines and all."""

    def join(self, start: Nodes, end: Nodes, kind: str = "") -> Node:
        """A curve from one run of elements to another, or an arc if they are on one line. Reveal it like any node.

        `kind` is classes: a colour (`matched`, `clipped`), `arrow`, `straight` (centre to centre), `thick`.
        `--size`, from 0 to 1, scales the line's width: see `Step.move`.
        """
        name = str(len(self._layer.children))
        for attribute, nodes in (("data_from", start), ("data_to", end)):
            for node in flat(nodes):
                node.link(attribute, name)
        wire = el(f"path.wire.{kind}".rstrip("."), data_wire=name, pathLength=1)
        self._layer.add(wire)
        return wire
