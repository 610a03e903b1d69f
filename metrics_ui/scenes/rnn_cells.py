"""One cell opened up, and the values that flow through it word by word."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from metrics_core.recurrent.experiments import Reading
from metrics_core.recurrent.rnn import CELLS, blocks, gru_cell, lstm_cell, rnn_cell
from metrics_core.support.arrays import Floats
from metrics_ui.formats import decimal, subscript
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import Line, line
from metrics_ui.scenes.kit.formula import Formula, formula
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.parts import Sentence, cell, row, words_cell
from metrics_ui.scenes.kit.story import Step, Story
from metrics_ui.scenes.rnn_diagrams import Diagram

X, H, C = r"\term{x}{x_t}", r"\term{h_before}{h_{t-1}}", r"\term{c_before}{c_{t-1}}"


@dataclass(frozen=True)
class Notation:
    unit: int = 0
    """Which number of each vector is followed."""
    places: int = 3
    columns: bool = False
    """W·x, not x·W."""

    def times(self, vector: str, matrix: str) -> str:
        return f"{matrix} {vector}" if self.columns else f"{vector} {matrix}"

    def operand(self, value: float) -> str:
        written = f"{round(value, self.places):z.12g}".replace("-", "−")
        return f"({written})" if written.startswith("−") else written


@dataclass(frozen=True)
class Move:
    """One of a word's steps. Its caption is `rnn.<kind>_<the last value found>`."""

    found: str
    """The values that it works out."""
    used: str
    formulas: str
    line: Line


MOVES = {
    "rnn": [
        Move("from_word", "x", "from_word", line(rnn_cell, "x @ Wx")),
        Move("from_past", "h_before", "from_past", line(rnn_cell, "@ Wh")),
        Move("total h", "from_word from_past", "h", line(rnn_cell, "tanh")),
    ],
    "lstm": [
        Move("kept f", "x h_before c_before", "f", line(lstm_cell, "f = ")),
        Move("g i", "x h_before", "g i", line(lstm_cell, "i = ")),
        Move("added c", "c_before f kept i g", "c", line(lstm_cell, "c = ")),
        Move("o squashed h", "c", "o h", line(lstm_cell, "h = o")),
    ],
    "gru": [
        Move("recalled r", "x h_before", "r", line(gru_cell, "r = ")),
        Move("n", "x recalled", "n", line(gru_cell, "tanh")),
        Move("rest z", "x h_before", "z", line(gru_cell, "z = ")),
        Move("kept added h", "h_before z rest n", "h", line(gru_cell, "h = z")),
    ],
}
TABLED = {"rnn": ["from_word", "from_past", "h"], "lstm": list("figcoh"), "gru": list("rnzh")}


def _worked(name: str, symbol: str, symbols: str, numbers: str) -> Formula:
    return formula(rf"\term{{{name}}}{{{symbol}}}", symbols, numbers, rf"\slot{{{name}}}")


CELL_STATE = _worked(
    "c",
    "c_t",
    rf"\term{{f}}{{f}} \odot {C} + \term{{i}}{{i}} \odot \term{{g}}{{g}}",
    r"\slot{f} \times \slot{c_before} \allowbreak {}+ \slot{i} \times \slot{g}",
)


def _formulas(kind: str, inputs: int, size: int, notation: Notation) -> dict[str, Formula]:
    times = notation.times

    def gate(name: str, function: str = r"\sigma", past: str = H) -> Formula:
        symbols = f"{function}({times(X, f'W_{{x{name}}}')} + b_{name} + {times(past, f'W_{{h{name}}}')})"
        return _worked(name, name, symbols, rf"{function}(\slot{{word_{name}}} + \slot{{past_{name}}})")

    def products(name: str, count: int) -> str:
        return r"\allowbreak {}+ ".join(rf"\slot{{{name}{at}}}" for at in range(count))

    if kind == "rnn":
        word, past = f"{times(X, 'W_x')} + b", times(H, "W_h")
        both = rf"\tanh(\term{{from_word}}{{{word}}} + \term{{from_past}}{{{past}}})"
        return {
            "from_word": formula(rf"\term{{from_word}}{{{word}}}", products("xw", inputs + 1), r"\slot{from_word}"),
            "from_past": formula(rf"\term{{from_past}}{{{past}}}", products("hw", size), r"\slot{from_past}"),
            "h": _worked("h", "h_t", both, r"\tanh(\slot{from_word} + \slot{from_past})"),
        }
    if kind == "lstm":
        return {name: gate(name) for name in "fio"} | {
            "g": gate("g", r"\tanh"),
            "c": CELL_STATE,
            "h": _worked("h", "h_t", r"\term{o}{o} \odot \tanh(\term{c}{c_t})", r"\slot{o} \times \tanh \slot{c}"),
        }
    blend = rf"\term{{z}}{{z}} \odot {H} + \term{{rest}}{{(1 - z)}} \odot \term{{n}}{{n}}"
    return {name: gate(name) for name in "rz"} | {
        "n": gate("n", r"\tanh", rf"\term{{recalled}}{{(r \odot {H})}}"),
        "h": _worked("h", "h_t", blend, r"\slot{z} \times \slot{h_before} \allowbreak {}+ \slot{rest} \times \slot{n}"),
    }


def _values(reading: Reading, at: int) -> dict[str, Floats]:
    """What is on every wire while one word is read, and the two parts of each gate's sum."""
    layer, x, (before, after) = reading.layer, reading.xs[at], reading.states[at : at + 2]
    v = {"h_before": before.h, "c_before": before.c, "h": after.h, "c": after.c}
    word, past = x @ layer.wx + layer.b, before.h @ layer.wh
    if layer.kind == "rnn":
        return v | {"from_word": word, "from_past": past, "total": word + past}
    gates = CELLS[layer.kind].gates
    for prefix, own in (("", after.gates), ("word_", blocks(word, len(gates))), ("past_", blocks(past, len(gates)))):
        v |= {prefix + gate: part for gate, part in zip(gates, own, strict=True)}
    if layer.kind == "lstm":
        return v | {"kept": v["f"] * before.c, "added": v["i"] * v["g"], "squashed": np.tanh(after.c)}
    recalled, rest = v["r"] * before.h, 1 - v["z"]
    v |= {"recalled": recalled, "rest": rest, "past_n": recalled @ blocks(layer.wh, 3)[2]}
    return v | {"kept": v["z"] * before.h, "added": rest * v["n"]}


def _products(reading: Reading, at: int, notation: Notation) -> dict[str, str]:
    """The terms of a plain RNN's two dot products, and its bias."""
    layer, written = reading.layer, notation.operand
    pairs = {"xw": (reading.xs[at], layer.wx), "hw": (reading.states[at].h, layer.wh)}
    return {f"xw{len(layer.wx)}": written(layer.b[notation.unit])} | {
        f"{name}{place}": f"{written(value)} × {written(weights[place, notation.unit])}"
        for name, (vector, weights) in pairs.items()
        for place, value in enumerate(vector[0])
    }


class OpenedCell:
    """A chapter: the diagram follows one number of each vector, and the table under it has them all."""

    def __init__(self, story: Story, tokens: Sequence[str], reading: Reading, notation: Notation) -> None:
        self.story, self.tokens, self.reading, self.notation = story, tokens, reading, notation
        self.kind = reading.layer.kind
        self.sentence, self.diagram = Sentence(t("scene.sentence"), tokens), Diagram(self.kind)
        self.formulas = _formulas(self.kind, len(reading.layer.wx), reading.layer.size, notation)
        self.rows: list[Node] = []

    def tell(self) -> None:
        sheet, names = parts.columns(), {"from_word": "x·Wx + b", "from_past": "h·Wh"}
        if self.notation.columns:
            names = {"from_word": "Wx·x + b", "from_past": "Wh·h"}
        self.story.chapter(self.kind.upper(), parts.sentences(self.sentence), self.diagram.node, sheet)
        for at in range(len(self.tokens)):
            self._tell_word(at)
        head = [t("rnn.word"), t("rnn.unit"), *(names.get(name, name) for name in TABLED[self.kind])]
        sheet.add(el("div.by-unit", parts.table(head, self.rows)))

    def _tell_word(self, at: int) -> None:
        notation, diagram, vectors = self.notation, self.diagram, _values(self.reading, at)
        values = {name: float(vector[0, notation.unit]) for name, vector in vectors.items()}
        shown = {name: decimal(value, notation.places) for name, value in values.items()}
        operands = {name: notation.operand(value) for name, value in values.items()}
        operands |= _products(self.reading, at, notation) if self.kind == "rnn" else {}
        labels = {name: diagram.label(name, self._label(name, at, values)) for name in diagram.pipes}
        cells = {name: [cell(decimal(v, notation.places)) for v in vectors[name][0]] for name in TABLED[self.kind]}
        rows = [
            row(words_cell(self.tokens[at]), unit + 1, *own)
            for unit, own in enumerate(zip(*cells.values(), strict=True))
        ]
        self.rows += rows

        steps: list[Step] = []
        for move in MOVES[self.kind]:
            *_, result = found = move.found.split()
            words = {**operands, **{name: shown[name] for name in found}, "word": self.tokens[at]}
            caption = t(f"rnn.{self.kind}_{result}", **words)
            caption = caption if at or steps else f"{t(f'rnn.{self.kind}_why')} {caption}"
            step = self.story.step(caption, *(f"{self.kind}.{name}{at + 1}" for name in found))
            steps.append(step.runs(move.line).focus(self.sentence.words[at]))
            step.ask(t(f"rnn.{self.kind}_ask_{result}", **operands), answer=shown[result])
            for name in move.formulas.split():
                slots = {slot: shown[slot] if slot == name else operands[slot] for slot in self.formulas[name].slots}
                step.work(self.formulas[name], name, **slots)
                if f"word_{name}" in slots:
                    past = "recalled" if name == "n" else "h_before"
                    step.terms(**{f"word_{name}": labels["x"], f"past_{name}": labels[past]})
            for name in found:
                step.fill(labels[name]).focus(diagram.pipes[name]).reveal(cells.get(name, []))
                step.focus(cells.get(name, [])[notation.unit : notation.unit + 1])
            step.terms(**{name: [labels[name], diagram.pipes[name]] for name in [*found, *move.used.split()]})
        steps[0].show(rows, labels.values())
        if at < len(self.tokens) - 1:
            steps[-1].then.hide(rows, labels.values())
        self._flow(steps, values)

    def _flow(self, steps: Sequence[Step], values: dict[str, float]) -> None:
        """Each wire is empty until its value is found, and then as wide as that is large."""
        found_at = {name: at for at, move in enumerate(MOVES[self.kind]) for name in move.found.split()}
        for name, pipe in self.diagram.pipes.items():
            if first := found_at.get(name, 0):
                steps[0].move(pipe, size=0)
            steps[first].move(pipe, size=min(abs(values.get(name, 0.5)), 1.5))
        for name, valve in self.diagram.valves.items():
            valve.turn(steps[found_at[name]], values[name])
            for step in steps[: found_at[name]]:
                valve.rest(step)

    def _label(self, name: str, at: int, values: dict[str, float]) -> str:
        symbol = self.diagram.plan.pipes[name].symbol.format(t=subscript("", at + 1), s=subscript("", at))
        if name == "x":
            vector = [f"{value:.3g}".replace("-", "−") for value in self.reading.xs[at, 0]]
            return f"{symbol} = ({', '.join(vector)})"
        return f"{symbol} = " * bool(symbol) + decimal(values[name], 2)
