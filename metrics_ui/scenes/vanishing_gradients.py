"""The gradient's way back, through an RNN and through an LSTM: link by link in one unit, then in a whole network."""

import math
from collections.abc import Mapping, Sequence
from decimal import Decimal

from metrics_core.recurrent.experiments import one_unit_gradients
from metrics_core.recurrent.rnn import lstm_backward, rnn_backward
from metrics_core.recurrent.vanishing_gradients import clipping_factor, way_back
from metrics_ui.formats import Figure, number, subscript
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import formula
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.parts import cell, row, words_cell
from metrics_ui.scenes.kit.plot import Plot
from metrics_ui.scenes.kit.story import Scene, Step, Story
from metrics_ui.scenes.kit.unrolled import RIGHT, WIDTH, Unrolled, arrow, box, canvas, scrolling, text

MOST_DISTANCES = 8
ROOM_FOR_A_LABEL = 34
STATES = (0.4, -0.5, 0.2, 0.6, -0.3, 0.5)
"""The one-unit RNN's, chosen to be easy by hand. Some inputs lead to them whatever its weight is."""

THROUGH_RNN = formula(
    r"\term{dh_before}{\delta_{t-1}}",
    r"\term{gradient}{\delta_t} \times \term{slope}{(1 - h_t^2)} \times \term{Wh}{w}",
    r"\slot{gradient} \times \slot{slope} \times \slot{Wh}",
    r"\slot{dh_before}",
)
THROUGH_LSTM = formula(
    r"\term{dc_before}{\delta_{t-1}}",
    r"\term{dc}{\delta_t} \times \term{f}{f}",
    r"\slot{dc} \times \slot{f}",
    r"\slot{dc_before}",
)
PRODUCT = formula(r"\term{product}{G_k}", r"\lVert J_1 \, J_2 \cdots J_{\term{k}{k}} \rVert")
NORMS = {
    name: formula(rf"\term{{{name}}}{{\text{{{name}}}}}", rf"\slot{{{name}}}", relation=":") for name in ("RNN", "LSTM")
}
CLIPPED = formula(
    r"\term{clipped}{\text{clip}(G)}",
    r"\min(\term{norm}{G},\ \term{tau}{\tau})",
    r"\min(\slot{norm},\ \slot{tau})",
    r"\slot{clipped}",
)
SETTING_OUT, BY_WEIGHT = line(rnn_backward, "gradient.h"), line(rnn_backward, "@ Wh")
BY_GATE, MULTIPLYING = line(lstm_backward, "dc * f "), line(way_back, "@ J")
LEAVING, SHORTENING = line(clipping_factor, "return 1"), line(clipping_factor, "tau / norm")


def power_of_ten(log: float) -> Figure:
    return number(Decimal(10) ** Decimal(log), 3)


def flow_scene(logs: Mapping[str, Sequence[float]], scale: float, forget_bias: float, clip: float) -> Scene:
    """`logs` has the RNN's log₁₀ norms by distance, and then the LSTM's."""
    story = Story(violet="RNN dh_before", teal="LSTM dc_before", rose="slope Wh f tau")
    _tell_backpropagation(story, scale, forget_bias)
    _tell_whole_networks(story, logs, clip)
    return story.scene([(subscript(f"{name} G", len(own)), power_of_ten(own[-1])) for name, own in logs.items()])


class _WayBack:
    """A chain that ends in the loss, under a band that is as thick as the gradient is large."""

    def __init__(self, name: str, y: int, gradients: Sequence[float], tint: str) -> None:
        self.gradients = gradients[::-1]
        self.chain = chain = Unrolled(t("vanishing-gradients.sentence").split(), 0, y, pitch=80)
        self._level, end = y - 54, chain.right + 20
        chain.draw(arrow(f"M{chain.xs[-1] + WIDTH / 2} {y}", end - 23, y, RIGHT))
        self.loss = chain.draw(box(end, y, 44, 26, text(t("vanishing-gradients.loss"), end, y + 4, "small.bare")))
        chain.draw(text(name, end, self._level + 5, tint))
        self.bands = [chain.draw(el(f"g.band.{tint}", self._band(at))) for at in range(len(gradients) - 1)]
        self.sizes = [
            chain.draw(text(number(size, 3), x, self._level - 6 - self._half(size)))
            for x, size in zip(chain.xs, self.gradients, strict=True)
        ]

    @staticmethod
    def _half(gradient: float) -> float:
        """In proportion up to 1. Beyond that there is room only for its logarithm."""
        return round(max(11 * gradient, 0.3) if gradient <= 1 else min(11 + 2 * math.log10(gradient), 17), 1)

    def _band(self, at: int) -> Node:
        (left, right), y = self.chain.xs[at : at + 2], self._level
        thin, thick = map(self._half, self.gradients[at : at + 2])
        return el("path", d=f"M{right} {y - thick}V{y + thick}L{left} {y + thin}V{y - thin}Z")

    def step(self, story: Story, at: int, caption: str) -> tuple[Step, Node]:
        """Back from this cell to the one before. Returns the step, and the label of the link's factor."""
        chain, factor = self.chain, number(self.gradients[at] and self.gradients[at - 1] / self.gradients[at], 3)
        label = chain.draw(text(f"← ×{factor}", (chain.xs[at - 1] + chain.xs[at]) / 2, chain.y - 23))
        step = story.step(caption, inserted=True).reveal(self.bands[at - 1], label).fill(self.sizes[at - 1])
        return step.focus(chain.links[at]), label

    def ends(self, at: int) -> dict[str, Figure]:
        return {"later": number(self.gradients[at], 3), "earlier": number(self.gradients[at - 1], 3)}


def _tell_backpropagation(story: Story, w: float, forget_bias: float) -> None:
    rnn = _WayBack("RNN", 92, one_unit_gradients("rnn", STATES, w, forget_bias), "violet")
    lstm = _WayBack("LSTM", 250, one_unit_gradients("lstm", STATES, w, forget_bias), "teal")
    states = [rnn.chain.inside(at, number(h)) for at, h in enumerate(STATES)]
    title, words = t("vanishing-gradients.backpropagation"), t("vanishing-gradients.sentence").split()
    drawing = canvas(rnn.chain.right + 44, 306, title, rnn.chain.node, lstm.chain.node)
    story.chapter(title, scrolling(drawing))
    step = story.step(t("vanishing-gradients.why_back", last=words[-1], first=words[0]), inserted=True)
    loss = rf"\term{{loss}}{{\text{{{t('vanishing-gradients.loss')}}}}}"
    slope = formula(r"\term{gradient}{\delta_t}", rf"\frac{{\partial\ {loss}}}{{\partial h_t}}")
    step.focus(rnn.loss, lstm.loss).work(slope, "gradient").runs(SETTING_OUT)
    step.terms(gradient=[rnn.sizes[-1], lstm.sizes[-1]], loss=[rnn.loss, lstm.loss])

    for at in reversed(range(1, len(STATES))):
        ends, h = rnn.ends(at), STATES[at]
        key = "rnn_first" if at == len(STATES) - 1 else "rnn_last" if at == 1 else "rnn_link"
        values = {"word": words[at - 1], "h": h, "slope": 1 - h**2, "w": w, **ends}
        step, factor = rnn.step(story, at, t(f"vanishing-gradients.{key}", **values))
        step.work(THROUGH_RNN, "dh_before", gradient=ends["later"], slope=1 - h**2, Wh=w, dh_before=ends["earlier"])
        step.terms(gradient=rnn.sizes[at], slope=states[at], Wh=factor, dh_before=rnn.sizes[at - 1]).runs(BY_WEIGHT)
        step.ask(t("vanishing-gradients.ask_rnn", **values), answer=ends["earlier"])

    f = number(lstm.gradients[-2], 3)
    for at in reversed(range(1, len(STATES))):
        ends = lstm.ends(at)
        key = "lstm_first" if at == len(STATES) - 1 else "lstm_last" if at == 1 else "lstm_link"
        values = {"word": words[at - 1], "f": f, "bias": forget_bias, "rnn": rnn.ends(at)["earlier"], **ends}
        step, factor = lstm.step(story, at, t(f"vanishing-gradients.{key}", **values))
        step.work(THROUGH_LSTM, "dc_before", dc=ends["later"], f=f, dc_before=ends["earlier"]).runs(BY_GATE)
        step.terms(dc=lstm.sizes[at], f=factor, dc_before=lstm.sizes[at - 1])
        step.ask(t("vanishing-gradients.ask_lstm", **values), answer=ends["earlier"])


def _tell_whole_networks(story: Story, logs: Mapping[str, Sequence[float]], clip: float) -> None:
    length, limit = len(logs["RNN"]), math.log10(clip)
    distances = sorted({round(length ** (at / (MOST_DISTANCES - 1))) for at in range(MOST_DISTANCES)})
    heights = [0, limit, *(log for own in logs.values() for log in own)]
    titles = t("vanishing-gradients.steps_back"), t("vanishing-gradients.log_norm")
    plot = Plot((0, length), (min(heights) - 0.5, max(heights) + 0.5), titles, size=(330, 290))
    tints = dict(zip(logs, ("violet", "teal"), strict=True))
    points, rows, sheet = {name: plot.point(tint) for name, tint in tints.items()}, list[Node](), parts.columns()
    story.chapter(t("vanishing-gradients.way_back"), el("div.beside-plot", plot.node, sheet))
    for reached, distance in zip([0, *distances], distances, strict=False):
        norms = {name: power_of_ten(own[distance - 1]) for name, own in logs.items()}
        cells = {name: cell(norm) for name, norm in norms.items()}
        rows.append(row(k := words_cell(str(distance)), *cells.values()))
        key = "distance" if reached else "first_distance"
        step = story.step(t(f"vanishing-gradients.{key}", distance=distance, rnn=norms["RNN"], lstm=norms["LSTM"]))
        step.reveal(cells.values()).focus(rows[-1]).work(PRODUCT, "product").runs(MULTIPLYING)
        step.terms(k=k, product=cells.values(), **cells).ask(t("vanishing-gradients.ask_distance", distance=distance))
        lower, upper = sorted(logs, key=lambda name: logs[name][distance - 1])
        gap = plot.place(0, logs[lower][distance - 1])[1] - plot.place(0, logs[upper][distance - 1])[1]
        for name, own in logs.items():
            stretch = list(enumerate([0, *own]))[reached : distance + 1]
            step.reveal(plot.curve(stretch, tints[name])).work(NORMS[name], **{name: norms[name]})
            plot.send(step, points[name], *stretch[-1], name, below=name == lower and gap < ROOM_FOR_A_LABEL)
    sheet.add(parts.table(["k", *(el(f"span.{tint}", name) for name, tint in tints.items())], rows))

    story.chapter(t("vanishing-gradients.verdict"))
    threshold = [
        plot.curve([(0, limit), (length, limit)], "dashed.rose"),
        plot.curve([(0.6 * length, limit)], "rose", f"τ = {number(clip)}"),
    ]
    names = [plot.curve([(0.95 * length, own[-1])], tints[name], name) for name, own in logs.items()]
    for name, own in logs.items():
        fate = "explodes" if own[-1] > limit else "vanishes" if own[-1] < -2 else "survives"
        norm, clipped = power_of_ten(own[-1]), power_of_ten(min(own[-1], limit))
        factor = number(10 ** (own[-1] / length), 3)
        step = story.step(t(f"vanishing-gradients.{fate}", name=name, factor=factor, norm=norm, clip=clip))
        step.focus(cells[name]).terms(norm=cells[name], tau=threshold, clipped=points[name])
        step.work(CLIPPED, "clipped", norm=norm, tau=clip, clipped=clipped)
        step.runs(SHORTENING if fate == "explodes" else LEAVING).show([threshold, names] if name == "RNN" else [])
        plot.send(step, points[name], length, min(own[-1], limit))
