"""An RNN and an LSTM reading a sentence."""

from collections.abc import Mapping, Sequence

from metrics_core.recurrent.experiments import Reading
from metrics_core.support.arrays import Floats
from metrics_ui.formats import decimal
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.grids import numbers
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.parts import cell, row, words_cell
from metrics_ui.scenes.kit.story import Scene, Story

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
