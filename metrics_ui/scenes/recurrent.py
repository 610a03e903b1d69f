"""An RNN and an LSTM reading a sentence, and the gradient's way back."""

import math
from collections.abc import Mapping, Sequence
from decimal import Decimal

from metrics_core.recurrent.experiments import Reading
from metrics_core.support.arrays import Floats
from metrics_ui.formats import decimal, number
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.grids import numbers
from metrics_ui.scenes.kit.html import Child, Node, el
from metrics_ui.scenes.kit.parts import cell, row, words_cell
from metrics_ui.scenes.kit.story import Scene, Story

MOST_DISTANCES = 8
RNN_RULES = ("", "", "", "tanh(x·Wx + h·Wh)")
LSTM_RULES = ("σ(…)", "σ(…)", "σ(…)", "tanh(…)", "f ⊙ c + i ⊙ g", "o ⊙ tanh(c)")


def _unrolled(
    tokens: Sequence[str], lines: Mapping[str, Sequence[Floats]], rules: Sequence[str]
) -> tuple[Node, dict[str, list[Node]]]:
    """Time runs across, with a row for each quantity."""
    cells = {name: [cell(numbers(vector[0])) for vector in vectors] for name, vectors in lines.items()}
    heads = [
        words_cell(name).add(rule and el("small.rule", f"= {rule}")) for name, rule in zip(lines, rules, strict=True)
    ]
    return parts.table(["", *tokens], map(row, heads, *zip(*cells.values(), strict=True))), cells


def _first(vector: Floats) -> str:
    return decimal(float(vector[0, 0]), 2)


def rnn_scene(tokens: Sequence[str], rnn: Reading, lstm: Reading) -> Scene:
    story = Story()
    _tell_rnn(story, tokens, rnn)
    _tell_lstm(story, tokens, lstm)
    last = {"RNN h": rnn.states[-1].h[0], "LSTM h": lstm.states[-1].h[0]}
    return story.scene([(name, "(" + ", ".join(decimal(float(x), 2) for x in h) + ")") for name, h in last.items()])


def _tell_rnn(story: Story, tokens: Sequence[str], reading: Reading) -> None:
    layer, states = reading.layer, reading.states
    from_word, from_past = list(reading.xs @ layer.wx), [state.h @ layer.wh for state in states[:-1]]
    table, cells = _unrolled(
        tokens, {"x": list(reading.xs), "x·Wx": from_word, "h·Wh": from_past, "h": [s.h for s in states[1:]]}, RNN_RULES
    )
    weights = parts.columns(
        parts.table([name], [row(numbers(line)) for line in w]) for name, w in (("Wx", layer.wx), ("Wh", layer.wh))
    )
    story.chapter("RNN", table, weights)
    for at, token in enumerate(tokens):
        story.step(t("rnn.word", word=token)).fill(cells["x"][at], cells["x·Wx"][at])
        story.step(t("rnn.past" if at else "rnn.no_past")).fill(cells["h·Wh"][at]).flash(
            "used", cells["h"][max(at - 1, 0) : at]
        )
        caption = t("rnn.state", word=_first(from_word[at]), past=_first(from_past[at]), h=_first(states[at + 1].h))
        story.step(caption).fill(cells["h"][at]).flash("used", cells["x·Wx"][at], cells["h·Wh"][at])


def _tell_lstm(story: Story, tokens: Sequence[str], reading: Reading) -> None:
    states = reading.states[1:]
    names = [t(f"rnn.{name}") for name in ("forget", "input", "output", "candidate")]
    gates = {name: [state.gates[at] for state in states] for at, name in enumerate(names)}
    table, cells = _unrolled(tokens, {**gates, "c": [s.c for s in states], "h": [s.h for s in states]}, LSTM_RULES)
    story.chapter("LSTM", table)
    for at, (token, state) in enumerate(zip(tokens, states, strict=True)):
        f, i, o, g = map(_first, state.gates)
        forget, write, read, candidate = (cells[name][at] for name in names)
        story.step(t("rnn.forget_step", word=token, f=f)).fill(forget).flash("used", cells["h"][max(at - 1, 0) : at])
        story.step(t("rnn.input_step", g=g, i=i)).fill(write, candidate)
        caption = t("rnn.cell_step", f=f, before=_first(reading.states[at].c), i=i, g=g, c=_first(state.c))
        story.step(caption).fill(cells["c"][at]).flash(
            "used", forget, write, candidate, cells["c"][max(at - 1, 0) : at]
        )
        story.step(t("rnn.output_step", o=o, c=_first(state.c), h=_first(state.h))).fill(read, cells["h"][at])


def power_of_ten(log: float) -> str:
    return number(Decimal(10) ** Decimal(log), 3)


def flow_scene(logs: Mapping[str, Sequence[float]], clip: float) -> Scene:
    """`logs` has the RNN's log₁₀ norms by distance, and then the LSTM's."""
    story, length = Story(), len(next(iter(logs.values())))
    distances = sorted({round(length ** (at / (MOST_DISTANCES - 1))) for at in range(MOST_DISTANCES)})
    reach = max(1, *(abs(log) for own in logs.values() for log in own))
    rows, sheet = list[Node](), parts.columns()
    story.chapter(t("rnn.way_back"), sheet)
    for distance in distances:
        here = [own[distance - 1] for own in logs.values()]
        bars = [
            parts.bar(abs(log) / reach / 2, "" if log > 0 else "fall", 0.5 + min(log, 0) / reach / 2) for log in here
        ]
        cells = [
            part for log, bar in zip(here, bars, strict=True) for part in (cell(power_of_ten(log)), cell(bar, "wide"))
        ]
        rows.append(row(words_cell(str(distance)), *cells))
        story.step(t("rnn.distance", distance=distance, rnn=power_of_ten(here[0]), lstm=power_of_ten(here[1]))).fill(
            cells
        )
    story.chapter(t("rnn.verdict"))
    for name, own in logs.items():
        fate = "explodes" if own[-1] > math.log10(clip) else "vanishes" if own[-1] < -2 else "survives"
        values = {"name": name, "factor": number(10 ** (own[-1] / length), 3), "norm": power_of_ten(own[-1])}
        story.step(t(f"rnn.{fate}", **values, clip=clip)).focus(rows[-1])
    head: list[Child] = [t("rnn.steps_back"), *(part for name in logs for part in (name, t("rnn.bar")))]
    sheet.add(parts.table(head, rows))
    return story.scene([(name, power_of_ten(own[-1])) for name, own in logs.items()])
