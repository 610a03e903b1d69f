"""A scene is one picture, plus what happens to its elements at each step."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from metrics_ui.scenes.kit.html import Child, Node, el

MAX_ANIMATED_TOKENS = 1_000
"""In all of a scene's texts together."""

Nodes = Node | Iterable["Nodes"]


@dataclass(frozen=True)
class Scene:
    panels: list[Node]
    captions: list[str]
    chapters: list[tuple[str, int]]
    """A title and its first step."""
    answer: list[tuple[str, str]]
    """Labels and values that are in view without stepping."""
    anchors: dict[str, int]
    """Steps by name, for links that must survive a change in their number."""
    questions: dict[int, str]
    """By step: what predict mode asks before it, if more than “what comes next?”."""

    @property
    def html(self) -> str:
        return "".join(panel.html() for panel in self.panels)


@dataclass(frozen=True)
class Step:
    index: int
    questions: dict[int, str]

    def reveal(self, *nodes: Nodes) -> "Step":
        """They keep their place but are blank before this step."""
        return self._set("pending", nodes, 0, self.index - 1)

    def show(self, *nodes: Nodes) -> "Step":
        """They take no room before this step."""
        return self._set("gone", nodes, 0, self.index - 1)

    def hide(self, *nodes: Nodes) -> "Step":
        """They take no room from this step on."""
        return self._set("gone", nodes, self.index, None)

    def only(self, *nodes: Nodes) -> "Step":
        """They are there at this step alone."""
        listed = list(_flat(nodes))
        return self.show(listed)._set("gone", listed, self.index + 1, None)

    def mark(self, state: str, *nodes: Nodes) -> "Step":
        """They have this class from this step on."""
        return self._set(state, nodes, self.index, None)

    def flash(self, state: str, *nodes: Nodes) -> "Step":
        """They have this class at this step alone."""
        return self._set(state, nodes, self.index, self.index)

    def focus(self, *nodes: Nodes) -> "Step":
        return self.flash("focus", *nodes)

    def fill(self, *nodes: Nodes) -> "Step":
        """They are the values that this step works out."""
        listed = list(_flat(nodes))
        return self.reveal(listed).focus(listed)

    def ask(self, question: str, among: Nodes = ()) -> "Step":
        """The answer is the last value that this step reveals, or those `among` some nodes that it focuses on."""
        self.questions[self.index] = question
        return self.flash("offered", among)

    def _set(self, state: str, nodes: Nodes, first: int, last: int | None) -> "Step":
        if last is None or first <= last:
            for node in _flat(nodes):
                node.during(state, first, last)
        return self


class Story:
    """Builds a scene in the order in which it is told."""

    def __init__(self) -> None:
        self._captions: list[str] = []
        self._chapters: list[tuple[str, int]] = []
        self._panels: list[Node] = []
        self._links = 0
        self._questions: dict[int, str] = {}
        self._anchors: dict[str, int] = {}

    def chapter(self, title: str, *picture: Child) -> None:
        """Starts at the next step. With a picture, that replaces the one before."""
        self._chapters.append((title, len(self._captions)))
        if picture:
            self.panel(*picture)

    def panel(self, *picture: Child) -> None:
        panel = el("section.panel", *picture, data_title=self._chapters[-1][0] if self._chapters else "")
        Step(len(self._captions), self._questions).hide(self._panels[-1:]).show(panel)
        self._panels.append(panel)

    def step(self, caption: str, *anchors: str) -> Step:
        self._anchors |= dict.fromkeys(anchors, len(self._captions))
        self._captions.append(caption)
        return Step(len(self._captions) - 1, self._questions)

    def point(self, source: Node, *targets: Nodes) -> None:
        """Pointing at the source lights up the targets."""
        self._links += 1
        source.link("data_points", str(self._links))
        for target in _flat(targets):
            target.link("data_pointed", str(self._links))

    def scene(self, answer: Sequence[tuple[str, str]]) -> Scene:
        return Scene(self._panels, self._captions, self._chapters, list(answer), self._anchors, self._questions)


def _flat(nodes: Nodes) -> Iterator[Node]:
    if isinstance(nodes, Node):
        yield nodes
    else:
        for inner in nodes:
            if isinstance(inner, Node):
                yield inner
            else:
                yield from _flat(inner)
