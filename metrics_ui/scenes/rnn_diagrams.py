"""The three cells opened up, as wiring diagrams with one legend."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from metrics_ui.i18n import t
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.unrolled import DOWN, RIGHT, UP, Valve, arrowhead, box, canvas, text

Place = tuple[int, int]


@dataclass(frozen=True)
class Pipe:
    """The wire that carries one value."""

    path: str
    tip: tuple[int, int, int] | None
    """Where its arrow ends, and its heading."""
    label: Place
    symbol: str = ""
    """What the label calls it. {t} is the step's number, and {s} the one before."""
    anchor: str = ""


@dataclass(frozen=True)
class Plan:
    pipes: Mapping[str, Pipe]
    """By the name of the value."""
    boxes: Sequence[tuple[int, int, str, str]]
    """Where a function is applied: its sign and, if it has one, the key of its name."""
    sums: Sequence[Place]
    valves: Mapping[str, tuple[int, int, int]] = field(default_factory=dict)
    """By the name of the gate."""


_X = Pipe("M100 228V178", (100, 181, UP), (108, 224), "x{t}", "start")
PLANS = {
    "rnn": Plan(
        {
            "x": Pipe("M260 228V190", (260, 189, UP), (268, 224), "x{t}", "start"),
            "h_before": Pipe("M0 70H106", (107, 70, RIGHT), (0, 58), "h{s}", "start"),
            "from_word": Pipe("M260 164V84", (260, 83, UP), (269, 128), "", "start"),
            "from_past": Pipe("M160 70H246", (247, 70, RIGHT), (204, 58)),
            "total": Pipe("M272 70H358", (359, 70, RIGHT), (316, 58)),
            "h": Pipe("M408 70H526", (530, 70, RIGHT), (530, 58), "h{t}", "end"),
        },
        [(134, 70, "Wh", ""), (260, 176, "Wx, b", ""), (384, 70, "tanh", "")],
        [(260, 70)],
    ),
    "lstm": Plan(
        {
            "x": _X,
            "h_before": Pipe("M0 178H362V162M132 178V162M208 178V162M284 178V162", None, (0, 167), "h{s}", "start"),
            "c_before": Pipe("M0 44H118", (119, 44, RIGHT), (0, 32), "c{s}", "start"),
            "f": Pipe("M132 138V56", None, (126, 104), "f", "end"),
            "kept": Pipe("M144 44H270", (271, 44, RIGHT), (208, 32)),
            "i": Pipe("M208 138V98H272", None, (232, 91), "i"),
            "g": Pipe("M284 138V110", None, (277, 129), "g", "end"),
            "added": Pipe("M284 86V58", (284, 57, UP), (293, 77), "", "start"),
            "c": Pipe("M296 44H526M418 44V64", (530, 44, RIGHT), (530, 32), "c{t}", "end"),
            "o": Pipe("M362 138V118H406", None, (368, 111), "o"),
            "squashed": Pipe("M418 88V106", None, (449, 81), "", "start"),
            "h": Pipe("M418 130V178H526", (530, 178, RIGHT), (530, 167), "h{t}", "end"),
        },
        [
            (132, 150, "σ", "forget"),
            (208, 150, "σ", "input"),
            (284, 150, "tanh", "candidate"),
            (362, 150, "σ", "output"),
            (418, 76, "tanh", ""),
        ],
        [(284, 44)],
        {"f": (132, 44, RIGHT), "i": (284, 98, UP), "o": (418, 118, UP)},
    ),
    "gru": Plan(
        {
            "x": Pipe("M100 228V178H404V162M184 178V162M290 178V162", (100, 181, UP), (108, 224), "x{t}", "start"),
            "h_before": Pipe(
                "M0 44H276M100 44V150H160M100 84H172M248 44V150H266",
                (277, 44, RIGHT),
                (0, 32),
                "h{s}",
                "start",
            ),
            "r": Pipe("M184 138V96", None, (177, 122), "r", "end"),
            "recalled": Pipe("M196 84H226V124H356V150H378", (379, 150, RIGHT), (221, 77)),
            "z": Pipe("M290 138V56", None, (297, 74), "z", "start"),
            "rest": Pipe("M290 98H392", None, (342, 114), "1 − z"),
            "n": Pipe("M404 138V110", None, (411, 129), "n", "start"),
            "kept": Pipe("M302 44H390", (391, 44, RIGHT), (346, 32)),
            "added": Pipe("M404 86V58", (404, 57, UP), (413, 77), "", "start"),
            "h": Pipe("M416 44H526", (530, 44, RIGHT), (530, 32), "h{t}", "end"),
        },
        [(184, 150, "σ", "reset"), (290, 150, "σ", "update"), (404, 150, "tanh", "candidate")],
        [(404, 44)],
        {"r": (184, 84, RIGHT), "z": (290, 44, RIGHT), "rest": (404, 98, DOWN)},
    ),
}


class Diagram:
    def __init__(self, kind: str) -> None:
        self.plan = plan = PLANS[kind]
        self.pipes = {name: _pipe(pipe, name in plan.valves) for name, pipe in plan.pipes.items()}
        self.valves = {name: Valve(*place) for name, place in plan.valves.items()}
        self.node = canvas(
            530,
            232,
            t("rnn.opened", name=kind.upper()),
            el("rect.casing", x=78, y=10, width=368, height=193, rx=16),
            self.pipes.values(),
            [valve.node for valve in self.valves.values()],
            [box(x, y, 48, 24, text(sign, x, y + 5, "bare")) for x, y, sign, _ in plan.boxes],
            [text(t(f"rnn.{name}"), x, 196, "note.bare") for x, _, _, name in plan.boxes if name],
            [el("g.unit", el("circle", cx=x, cy=y, r=12), text("+", x, y + 5, "bare")) for x, y in plan.sums],
            _legend() if plan.valves else None,
        )

    def label(self, name: str, words: str) -> Node:
        pipe = self.plan.pipes[name]
        self.node.add(label := text(words, *pipe.label, f"value.{pipe.anchor}"))
        return label


def _pipe(pipe: Pipe, is_gate: bool) -> Node:
    """`--size` is how much flows in it."""
    lines = el("path", d=pipe.path), el("path.flow", d=pipe.path)
    return el("g.pipe" + ".control" * is_gate, lines, arrowhead(*pipe.tip) if pipe.tip else None)


def _legend() -> Node:
    return el(
        "g",
        el("g.link", el("path", d="M450 200h30M450 221h30")),
        Valve(465, 200, radius=8).node,
        text(t("rnn.shut"), 483, 204, "note.start"),
        el("g.open", Valve(465, 221, radius=8).node),
        text(t("rnn.open"), 483, 225, "note.start"),
    )
