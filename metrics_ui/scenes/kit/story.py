"""A scene is one picture, plus what happens to it, to the formula and to the code at each step."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from metrics_core.support.caching import cached_property
from metrics_core.support.ratio import Ratio
from metrics_ui.formats import Figure, number, ratio
from metrics_ui.scenes.kit.code import Line
from metrics_ui.scenes.kit.formula import Formula
from metrics_ui.scenes.kit.guesses import figures_in
from metrics_ui.scenes.kit.html import Child, Node, Nodes, el, flat, give_state
from metrics_ui.scenes.kit.limits import MOST, make_room


class Working(NamedTuple):
    """A formula as it stands at one step."""

    formula: Formula
    lit: Sequence[str]
    values: Mapping[str, str]


@dataclass(slots=True)
class Step:
    """Each method says one thing that happens at this step, and returns the step."""

    index: int
    caption: str
    workings: list[Working] = field(default_factory=list)
    line: Line | None = None
    question: str = ""
    revealed: list[Node] = field(default_factory=list)
    given_answer: Figure | int | None = None

    def reveal(self, *nodes: Nodes) -> "Step":
        """They keep their place but are blank before this step."""
        self.revealed += (listed := flat(nodes))
        return self._until_now("pending", listed)

    def show(self, *nodes: Nodes) -> "Step":
        """They take no room before this step."""
        return self._until_now("gone", nodes)

    def hide(self, *nodes: Nodes) -> "Step":
        """They take no room from this step on."""
        return self.mark("gone", nodes)

    def only(self, *nodes: Nodes) -> "Step":
        """They are there at this step alone."""
        listed = flat(nodes)
        self.show(listed).then.hide(listed)
        return self

    def mark(self, state: str, *nodes: Nodes) -> "Step":
        """They have this class from this step on."""
        give_state(f"{state}:{self.index}:", nodes)
        return self

    def flash(self, state: str, *nodes: Nodes) -> "Step":
        """They have this class at this step alone."""
        give_state(f"{state}:{self.index}", nodes)
        return self

    def focus(self, *nodes: Nodes) -> "Step":
        return self.flash("focus", *nodes)

    def fill(self, *nodes: Nodes) -> "Step":
        """They are the values that this step works out."""
        listed = flat(nodes)
        return self.reveal(*listed).focus(*listed)

    def move(self, node: Node, **variables: float) -> "Step":
        """From this step on it has these CSS variables. The class `moves` glides to x and y; a bar grows to size."""
        node.link("data_moves", str(self.index) + "".join([f",{name}={at:.4g}" for name, at in variables.items()]))
        return self

    def work(self, formula: Formula, *lit: str, **values: float | Ratio | str) -> "Step":
        """Shows the formula with these terms lit and these slots filled. Call it again to show another under it.

        A step that works no formula leaves the last one standing.
        """
        if not (formula.terms.issuperset(lit) and formula.slots.issuperset(values)):
            unknown = (set(lit) - formula.terms) | (values.keys() - formula.slots)
            raise LookupError(f"the formula has no {sorted(unknown)}")
        self.workings.append(Working(formula, lit, {name: _written(value) for name, value in values.items()}))
        return self

    def terms(self, **nodes: Nodes) -> "Step":
        """At this step they are what each term stands for: they take its tint, and pointing at it lights them."""
        for term, own in nodes.items():
            give_state(f"of-{term}:{self.index}", (own,))
        return self

    def terms_until(self, last: "Step", **nodes: Nodes) -> "Step":
        """As `terms`, at every step from this one to `last`."""
        for term, own in nodes.items():
            give_state(f"of-{term}:{self.index}:{last.index}", (own,))
        return self

    def runs(self, line: Line) -> "Step":
        """The line stays marked until another step runs one."""
        self.line = line
        return self

    def ask(self, question: str, among: Nodes = (), answer: Figure | int | None = None) -> "Step":
        """What predict mode asks before this step.

        Unless it is given, the answer is the last value revealed, or those `among` some nodes that get the focus.
        """
        self.question, self.given_answer = question, answer
        return self.flash("offered", among) if among else self

    @property
    def then(self) -> "Step":
        """The next step, for clearing away what this one drew."""
        return Step(self.index + 1, "")

    @property
    def answer(self) -> Figure | int | None:
        """A guess can be typed only where it is plain which number is meant."""
        if self.given_answer is not None:
            return self.given_answer
        found = figures_in(self.revealed)
        return found[-1] if len(found) == 1 or (found and self.question) else None

    def _until_now(self, state: str, nodes: Iterable[Nodes]) -> "Step":
        if self.index:
            give_state(f"{state}:0:{self.index - 1}", nodes)
        return self


def _written(value: float | Ratio | str) -> str:
    if isinstance(value, str):
        return value
    return ratio(value) if isinstance(value, Ratio) else number(value)


@dataclass(frozen=True)
class Scene:
    panels: list[Node]
    steps: list[Step]
    chapters: list[tuple[str, int]]
    """A title and its first step."""
    answer: list[tuple[str, str]]
    """Labels and values that are in view without stepping."""
    anchors: dict[str, int]
    """Steps by name, for links that must survive a change in their number."""
    tints: Mapping[str, str]

    @property
    def captions(self) -> list[str]:
        return [step.caption for step in self.steps]

    @cached_property
    def html(self) -> str:
        return "".join(panel.html() for panel in self.panels)


class Story:
    """Builds a scene in the order in which it is told."""

    def __init__(self, violet: str = "", teal: str = "", rose: str = "") -> None:
        """Each tint goes to the terms named, in the picture, the formula, and the code's variables of that name.

        In the lessons on scoring, violet is the candidate's and teal the reference's.
        """
        named = {"violet": violet, "teal": teal, "rose": rose}
        self._tints = {term: tint for tint, terms in named.items() for term in terms.split()}
        self._steps: list[Step] = []
        self._chapters: list[tuple[str, int]] = []
        self._panels: list[Node] = []
        self._numbers: list[tuple[int, int]] = []
        self._links = 0
        self._anchors: dict[str, int] = {}

    def chapter(self, title: str, *picture: Child) -> None:
        """Starts at the next step. With a picture, that replaces the one before."""
        self._chapters.append((title, len(self._steps)))
        if picture:
            self.panel(*picture)

    def panel(self, *picture: Child) -> None:
        panel = el("section.panel", *picture, data_title=self._chapters[-1][0] if self._chapters else "")
        Step(len(self._steps), "").hide(self._panels[-1:]).show(panel)
        self._panels.append(panel)

    def step(self, caption: str, *anchors: str, inserted: bool = False) -> Step:
        """A step `inserted` among released ones leaves their numbers in links alone: after 2 come 2.1, 2.2 and 3."""
        index = len(self._steps)
        if index >= MOST["steps"]:
            make_room(steps=index + 1)
        whole, part = self._numbers[-1] if self._numbers else (0, 0)
        self._numbers.append((whole, part + 1) if inserted else (whole + 1, 0))
        for anchor in anchors:
            self._anchors[anchor] = index
        self._steps.append(step := Step(index, caption))
        return step

    def point(self, source: Node, *targets: Nodes) -> None:
        """Pointing at the source lights up the targets."""
        self._links += 1
        source.link("data_points", name := str(self._links))
        for target in flat(targets):
            target.link("data_pointed", name)

    def terms(self, **nodes: Nodes) -> None:
        """As `Step.terms`, for elements such as a column's heading that stand for a term at every step."""
        for term, own in nodes.items():
            Step(0, "").mark(f"of-{term}", own)

    def scene(self, answer: Sequence[tuple[str, str]]) -> Scene:
        moved = {
            f"{whole}.{part}" if part else str(whole): index
            for index, (whole, part) in enumerate(self._numbers)
            if part or whole != index + 1
        }
        scene = Scene(self._panels, self._steps, self._chapters, list(answer), self._anchors | moved, self._tints)
        make_room(elements=scene.html.count("</"))
        return scene
