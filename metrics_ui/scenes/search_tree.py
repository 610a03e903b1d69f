"""A search's hypotheses as a tree: a column for each round, as narrow as its words allow."""

from metrics_core.language_models.chain_rule import ln
from metrics_core.language_models.decoding import Hypothesis, Round, Search
from metrics_core.language_models.next_token import START, LanguageModel
from metrics_core.language_models.table import TableModel
from metrics_core.support.messages import excerpt
from metrics_core.text.numbering import Tokens
from metrics_ui.formats import Figure, number
from metrics_ui.i18n import t
from metrics_ui.scenes.kit.html import Node, el

# In sixteenths of the type size.
NODE_HEIGHT, ROW, ROOT_WIDTH, FORK = 26, 32, 42, 26
MOST_PRUNED, MOST_ROWS = 4, 8


def _drawn(one: Round) -> list[Hypothesis]:
    """The survivors, and the best few of the pruned."""
    survivors = {*one.kept, *one.finished}
    pruned = sorted(
        (found for found in one.extensions if found not in survivors), key=lambda found: -found.log_probability
    )
    shown = survivors | set(pruned[: max(MOST_PRUNED, MOST_ROWS - len(survivors))])
    return [found for found in one.extensions if found in shown]


def _width(text: str) -> float:
    return sum(15 if ord(letter) > 0x2E7F else 8 for letter in text)


def _node(x: float, y: float, width: float, label: str, value: str) -> Node:
    box = el("rect", x=x, y=y, width=width, height=NODE_HEIGHT, rx=5)
    texts = el("text", label, x=x + 7, y=y + 18), el("text.value", value, x=x + width - 7, y=y + 18)
    return el("g.node", box, texts)


class Tree:
    """An edge carries one token's probability, and a node the product so far; or their logs, if the table does."""

    def __init__(self, model: LanguageModel, search: Search) -> None:
        self.model, self.in_logs = model, isinstance(model, TableModel) and model.logs
        self.columns = [_drawn(one) for one in search.rounds]
        self._height = ROW * max(map(len, self.columns)) + 6
        self.nodes: dict[Tokens, Node] = {(): _node(2, (self._height - NODE_HEIGHT) / 2, ROOT_WIDTH, START, "")}
        self.edges: dict[Tokens, Node] = {}
        self._exits: dict[Tokens, float] = {(): self._height / 2}
        right = ROOT_WIDTH + 2.0
        for column in filter(None, self.columns):
            right = self._add(column, right)
        box = {"viewBox": f"0 0 {right + 3} {self._height}", "style": f"width:{(right + 3) / 16}em"}
        drawn = self.edges.values(), self.nodes.values()
        self.node = el("svg.tree", *drawn, role="group", aria_label=t("decoding.tree"), **box)

    def total(self, found: Hypothesis, digits: int = 5) -> Figure:
        return number(found.log_probability if self.in_logs else found.probability, digits)

    def last(self, found: Hypothesis, digits: int = 5) -> Figure:
        return number(ln(found.factors[-1]) if self.in_logs else found.factors[-1], digits)

    def path(self, found: Hypothesis) -> list[Node]:
        """As much of it as is drawn."""
        prefixes = [found.tokens[:depth] for depth in range(1, len(found.tokens) + 1)]
        return [part[prefix] for prefix in prefixes if prefix in self.nodes for part in (self.nodes, self.edges)]

    def _add(self, column: list[Hypothesis], left: float) -> float:
        """Returns where the column ends."""
        column.sort(key=lambda found: self._exits[found.tokens[:-1]])  # Beside its parent, so that no edges cross.
        labels = [(excerpt(self.model.shown(found.tokens[-1]), 12), self.total(found, 3)) for found in column]
        x = left + FORK + max(_width(self.last(found, 3)) for found in column) * 0.8
        width = max(_width(label + value) for label, value in labels) + 22
        for place, (found, label) in enumerate(zip(column, labels, strict=True)):
            y = self._exits[found.tokens] = (self._height - ROW * len(column)) / 2 + ROW * (place + 0.5)
            y0, middle = self._exits[found.tokens[:-1]], left + FORK / 2
            course = f"M{left} {y0}C{middle} {y0} {middle} {y} {left + FORK} {y}H{x}"
            curve = el("path", d=course, stroke_width=round(1 + 3 * found.factors[-1], 1))
            self.edges[found.tokens] = el("g.edge", curve, el("text", self.last(found, 3), x=x - 3, y=y - 5))
            self.nodes[found.tokens] = _node(x, y - NODE_HEIGHT / 2, width, *label)
        return x + width
