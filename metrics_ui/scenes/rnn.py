"""A recurrent network reading a sentence: the chain, each kind of cell opened up, and a unit that has been trained."""

from collections.abc import Mapping, Sequence

from metrics_core.recurrent.experiments import Reading
from metrics_core.recurrent.layer import Layer
from metrics_core.recurrent.negation import NOT, kind_of, read_negation
from metrics_core.recurrent.rnn import lstm_cell
from metrics_core.support.arrays import Floats
from metrics_ui.formats import decimal, phrase, subscript
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import formula
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.parts import cell, row, words_cell
from metrics_ui.scenes.kit.story import Scene, Story
from metrics_ui.scenes.kit.unrolled import (
    HEIGHT,
    RIGHT,
    UP,
    WIDTH,
    Unrolled,
    Valve,
    arrow,
    box,
    canvas,
    scrolling,
    text,
)
from metrics_ui.scenes.rnn_cells import CELL_STATE, Notation, OpenedCell

RECURRENCE = formula(
    r"\term{state}{h_t}",
    r"\text{cell}(\term{x}{x_t},\ \term{h_before}{h_{t-1}})",
    r"\text{cell}(\slot{x},\ \slot{h_before})",
    r"\slot{state}",
)
STARTING, READING = line(Layer.forward, "self.zeros"), line(Layer.forward, "cell(x")
REMEMBERING = line(lstm_cell, "c = ")


def rnn_scene(tokens: Sequence[str], readings: Mapping[str, Reading], notation: Notation) -> Scene:
    word, past = (" ".join(f"{part}_{gate}" for gate in "fiogrzn") for part in ("word", "past"))
    story = Story(violet=f"x from_word {word}", teal=f"h h_before from_past state {past}", rose="c c_before kept")
    _tell_chain(story, tokens, next(iter(readings.values())), notation)
    for reading in readings.values():
        OpenedCell(story, tokens, reading, notation).tell()
    _tell_trained(story, tokens if NOT in map(kind_of, tokens) else t("rnn.negated").split())
    return story.scene([(f"{kind.upper()} h", _written(own.states[-1].h, 2)) for kind, own in readings.items()])


def _written(vector: Floats, places: int) -> str:
    return "(" + ", ".join(decimal(float(value), places) for value in vector[0]) + ")"


def _folded(y: int) -> Node:
    """The one cell that there really is, with the loop that hands its state back to it."""
    x, top = 44, y - HEIGHT // 2
    loop = f"M{x + WIDTH / 2} {y}h8q8 0 8 -8V{top - 8}q0 -8 -8 -8H{x - 28}q-8 0 -8 8V{y - 8}q0 8 8 8L"
    return el(
        "g",
        arrow(loop, x - WIDTH / 2 - 1, y, RIGHT),
        arrow(f"M{x} {y + 35}", x, y + HEIGHT / 2 + 1, UP),
        box(x, y, WIDTH, HEIGHT, text(t("rnn.cell"), x, y + 4, "small.bare")),
        [text("h", x, top - 22), text("x", x, y + 50)],
    )


def _matrix(name: str, weights: Floats, notation: Notation) -> Node:
    lines = weights.T if notation.columns else weights
    return parts.table([], [row(*(f"{value:zg}".replace("-", "−") for value in own)) for own in lines], title=name)


def _tell_chain(story: Story, tokens: Sequence[str], reading: Reading, notation: Notation) -> None:
    layer, y = reading.layer, 62
    folded, chain = _folded(y), Unrolled(tokens, 132, y, pitch=64)
    start = chain.draw(text("h₀", 122, y + 5))
    names = [chain.draw(text(subscript("h", at + 1), x, y - 25)) for at, x in enumerate(chain.xs)]
    chain.draw(text("=", 98, y + 5))
    drawing = canvas(chain.right, 122, t("rnn.unrolled"), folded, chain.node)
    # A gated cell's weights are too many to list, and they stand in the field where they were typed.
    named = {"Wx": layer.wx, "Wh": layer.wh} if layer.kind == "rnn" else {}
    weights = [_matrix(name, own, notation) for name, own in named.items()]
    shared = el("div.by-unit", parts.columns(weights), el("span.label", t("rnn.shared")))
    story.chapter(t("rnn.unrolled"), scrolling(drawing), shared)
    step = story.step(t("rnn.loop", size=layer.size), inserted=True).focus(folded).runs(STARTING)
    step.work(RECURRENCE).terms(x=chain.words, h_before=start, state=names)
    before = start
    for at, token in enumerate(tokens):
        state = chain.state(at, reading.states[at + 1].h[0])
        caption = t(
            "rnn.hands_on" if at else "rnn.begins", word=token, t=subscript("h", at + 1), read=phrase(tokens[:at], 6)
        )
        step = story.step(caption, inserted=True).reveal(state).focus(chain.cells[at]).runs(READING)
        step.terms(x=[chain.words[at], chain.feeds[at]], h_before=[before, chain.links[at]], state=[state, names[at]])
        step.work(RECURRENCE, "state", x=token, h_before=subscript("h", at), state=subscript("h", at + 1))
        before = state


def _tell_trained(story: Story, tokens: Sequence[str]) -> None:
    """A valve on each link is the forget gate, one over each word the input gate, and a column the cell state."""
    states, y = read_negation(tokens).states, 96
    chain = Unrolled(tokens, 8, y, pitch=70, drop=42)
    lines: dict[str, list[Node]] = {name: [] for name in "fic"}
    sheet = parts.columns()
    story.chapter(t("rnn.trained"), scrolling(canvas(chain.right, 178, t("rnn.trained"), chain.node)), sheet)
    for at, (token, x) in enumerate(zip(tokens, chain.xs, strict=True)):
        f, i, _, g = (gate.item() for gate in states[at + 1].gates)
        values = {"f": f, "i": i, "g": g, "c_before": states[at].c.item(), "c": states[at + 1].c.item()}
        shown = {name: decimal(value, 3) for name, value in values.items()}
        operands = {name: Notation(places=3).operand(value) for name, value in values.items()} | {"c": shown["c"]}
        caption = t(f"rnn.trained_{_doing(values)}", word=token, **shown)
        step = story.step(caption if at else f"{t('rnn.trained_why')} {caption}", f"trained{at + 1}")
        valves = {"f": Valve(x - 39, y, radius=9), "i": Valve(x, y + 42, UP, radius=9)}
        for name, valve in valves.items():
            step.reveal(chain.draw(valve.node)).terms(**{name: valve.node})
            valve.turn(step, values[name])
        height = round(54 * min(max(values["c"], 0), 1.3) + 1, 1)
        column = chain.draw(el("g.held", el("rect", x=x - 11, y=y - 21 - height, width=22, height=height, rx=2)))
        for name, own in lines.items():
            own.append(cell(shown[name]))
            step.reveal(own[at]).terms(**{name: own[at]})
        step.reveal(column, chain.inside(at, decimal(values["c"], 2))).focus(
            chain.cells[at], chain.words[at], lines["c"][at]
        )
        step.terms(c_before=lines["c"][max(at - 1, 0) : at]).work(CELL_STATE, "c", **operands).runs(REMEMBERING)
        step.ask(t("rnn.lstm_ask_c", **operands), answer=shown["c"])
    names = {"f": f"{t('rnn.forget')} f", "i": f"{t('rnn.input')} i", "c": f"{t('rnn.cell')} c"}
    sheet.add(parts.table(["", *tokens], [row(words_cell(names[name]), *own) for name, own in lines.items()]))


def _doing(values: Mapping[str, float]) -> str:
    if values["i"] > 0.5:
        return "stores"
    return "forgets" if values["f"] < 0.5 else "holds" if values["c"] > 0.5 else "waits"
