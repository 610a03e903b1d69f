"""A dynamic-programming matrix, or a window on one: the reference down the side, the candidate across."""

from collections.abc import Callable, Sequence

from metrics_core.metrics.rouge_l import Cell
from metrics_ui.scenes.kit.html import Child, Node, el
from metrics_ui.scenes.kit.limits import make_room
from metrics_ui.scenes.kit.story import Step, Story
from metrics_ui.scenes.kit.wires import Wires

MOST_CELL_STEPS = 200
MOST_DRAWN_CELLS = 1200


class Matrix:
    def __init__(
        self,
        reference: Sequence[str],
        candidate: Sequence[str],
        value: Callable[[int, int], Child],
        window: tuple[range, range] | None = None,
    ) -> None:
        self.rows, self.columns = window or (range(len(reference) + 1), range(len(candidate) + 1))
        make_room(elements=len(self.rows) * len(self.columns))
        self.row_heads = {i: head(reference, i, "row") for i in self.rows}
        self.column_heads = {j: head(candidate, j, "col") for j in self.columns}
        self.cells: dict[Cell, Node] = {
            (i, j): el("td.equal" if i and j and reference[i - 1] == candidate[j - 1] else "td", value(i, j))
            for i in self.rows
            for j in self.columns
        }
        self.lines = {i: el("tr", self.row_heads[i], [self.cells[i, j] for j in self.columns]) for i in self.rows}
        heading = el("thead", el("tr", el("td"), self.column_heads.values()))
        self.wires = Wires(el("table.matrix", heading, el("tbody", self.lines.values())), behind=False)
        self.node = self.wires.scroller

    def sources(self, i: int, j: int, equal: bool) -> list[Node]:
        """The words and the neighbours that a cell is worked out from."""
        near = [(i - 1, j - 1)] if equal else [(i - 1, j), (i, j - 1)]
        return [*self.heads(i, j), *(self.cells[at] for at in near)]

    def row_step(self, story: Story, caption: str, letter: str, i: int, term: str) -> Step:
        """Fills a whole row at once. A link to any of its cells, such as L[2,3], opens this step."""
        found = [self.cells[i, j] for j in self.columns[1:]]
        step = story.step(caption, *(f"{letter}[{i},{j}]" for j in self.columns))
        return step.reveal(found).focus(self.lines[i]).terms(**{term: found}, X=self.row_heads[i])

    def heads(self, i: int, j: int) -> list[Node]:
        return [self.row_heads[i], self.column_heads[j]]


def head(tokens: Sequence[str], index: int, scope: str) -> Node:
    return el("th", el("small", index), el("bdi", tokens[index - 1] if index else "∅"), scope=scope)


def arrow(source: Cell, target: Cell) -> str:
    """The class that draws an arrow from a cell to the neighbour that it came from."""
    return "from-left" if source[0] == target[0] else "from-above" if source[1] == target[1] else "from-diagonal"
