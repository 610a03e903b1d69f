"""One query is scored against each key, the scores become weights, and the weights blend the values."""

from collections.abc import Mapping, Sequence

import numpy as np

from metrics_core.attending.attention import Attention, additive, attend, dot, hide_later, scaled_dot
from metrics_core.support.arrays import Floats
from metrics_ui.formats import number, subscript
from metrics_ui.i18n import t
from metrics_ui.scenes.attention_parts import BLENDING, WEIGHING, HeatMap, products, shaded, summed, vector
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import formula
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.parts import cell, row, words_cell
from metrics_ui.scenes.kit.plot import Plot
from metrics_ui.scenes.kit.story import Scene, Step, Story
from metrics_ui.scenes.kit.wires import Wires

LARGEST_EXPONENT = 20

_Q, _K, _S, _A = r"\term{Q}{q}", r"\term{K}{k_i}", r"\term{scores}{s_i}", r"\term{weights}{a_i}"
_CONTEXT = r"\term{output}{c}", rf"\sum_i {_A} \, \term{{V}}{{v_i}}"
SCORE = formula(_S, rf"\text{{score}}({_Q}, {_K})")
SCALED = formula(
    _S,
    rf"\frac{{{_Q} \cdot {_K}}}{{\sqrt{{\term{{d}}{{d}}}}}}",
    r"\frac{\slot{dot}}{\sqrt{\slot{d}}}",
    r"\slot{scores}",
)
HIDDEN = formula("h", rf"\tanh({_Q} W_q + {_K} W_k)", r"\tanh(\slot{Q} \allowbreak {}+ \slot{K})")
MASK = formula(_S, r"-\infty \quad (i > \slot{position})")
SOFTMAX = formula(
    _A,
    r"\frac{\term{raised}{\exp(s_i)}}{\term{total}{\sum_j \exp(s_j)}}",
    r"\frac{\slot{raised}}{\slot{total}}",
    r"\slot{weights}",
)
SHARE = formula(rf"{_A} \, \term{{V}}{{v_i}}", r"\slot{weights} \times \slot{V}", r"\slot{share}")
CONTEXT = formula(*_CONTEXT, r"\slot{output}")
AT_ONCE = formula(r"\term{output}{C}", r"\term{weights}{\text{softmax}(S)} \, V")
SCORING, MASKING = line(attend, "score(Q, K)"), line(hide_later, "np.where")
LINES = {"dot": line(dot, "Q @ K"), "scaled-dot": line(scaled_dot, "sqrt(d)"), "additive": line(additive, "hidden @ u")}


def attention_scene(
    result: Attention, score: str, labels: Sequence[str], shown: int = 0, network: Mapping[str, Floats] | None = None
) -> Scene:
    """`shown` is the query to work through, and `network` the additive score's weights."""
    story = Story(violet="Q", teal="K", rose="V output")
    names = [label or subscript("k", at + 1) for at, label in enumerate(labels)]
    sheet = _Sheet(result, shown, names)
    story.chapter(t("attention.scores"), sheet.wires.scroller)
    story.terms(Q=sheet.query, K=sheet.keys, V=sheet.values, output=sheet.context)
    story.step(t("attention.start", count=len(names))).work(SCORE).runs(SCORING).focus(sheet.query)
    for at in range(len(names)):
        _tell_score(story, sheet, at, score, network or {})
    _tell_weights(story, sheet)
    _tell_context(story, sheet)
    if result.values.shape[1] == 2:
        _tell_blend(story, sheet)
    if len(result.queries) > 1:
        _tell_all_queries(story, result, names)
    return story.scene([("a", vector(sheet.weights, 4)), ("c", vector(result.output[shown], 4))])


class _Sheet:
    """A column for each key, between the query above and the context vector below."""

    def __init__(self, result: Attention, shown: int, names: list[str]) -> None:
        self.result, self.shown, self.names = result, shown, names
        self.weights, masked = result.weights[shown], result.masked[shown]
        self.shift = float(masked.max()) if abs(masked.max()) > LARGEST_EXPONENT else 0.0
        self.raised = np.exp(masked - self.shift)
        self.query = el("span.token", f"q = {vector(result.queries[shown], 4)}")
        self.context = el("span.token", f"c = {vector(result.output[shown], 4)}")
        self.heads = [el("th", el("bdi", name), scope="col") for name in names]
        self.keys, self.values = ([cell(vector(v, 4)) for v in vectors] for vectors in (result.keys, result.values))
        self.scores = [cell(number(round(score, 10), 4)) for score in result.scores[shown].tolist()]
        self.exps, self.total = [cell(number(value, 4)) for value in self.raised], cell(number(self.raised.sum(), 4))
        self.bars = [cell([parts.bar(weight), number(weight, 4)], "weight") for weight in self.weights]
        self.shares = [
            cell(vector(weight * value, 4)) for weight, value in zip(self.weights, result.values, strict=True)
        ]
        self.one = cell("1")
        rows = [
            row(words_cell(t("attention.key_row")), *self.keys, None),
            row(words_cell(t("attention.score_row")), *self.scores, None),
            row(words_cell("exp(s − max)" if self.shift else "exp(s)"), *self.exps, self.total),
            row(words_cell(t("attention.weight_row")), *self.bars, self.one),
            row(words_cell(t("attention.value_row")), *self.values, None),
            row(words_cell("a × v"), *self.shares, None),
        ]
        table = el("table", el("thead", el("tr", el("td"), self.heads, el("th", "Σ", scope="col"))), el("tbody", rows))
        ends = [el("div", el("span.label", t(f"attention.{key}")), " ", node) for key, node in self._ends()]
        is_wide = len(names) * max(result.keys.shape[1], result.values.shape[1]) > 8
        self.wires = Wires(el("div.attending" + ".wrapping" * is_wide, ends[0], table, ends[1]))

    def _ends(self) -> list[tuple[str, Node]]:
        return [("query", self.query), ("context", self.context)]


def _tell_score(story: Story, sheet: _Sheet, at: int, score: str, network: Mapping[str, Floats]) -> None:
    q, k, value = sheet.result.queries[sheet.shown], sheet.result.keys[at], sheet.result.scores[sheet.shown, at]
    written, name = number(round(value, 10), 4), sheet.names[at]
    step = story.step(t(f"attention.score_{score}", name=name, value=written, size=len(k)), f"score{at + 1}")
    step.fill(sheet.scores[at]).flash("used", sheet.keys[at]).terms(scores=sheet.scores[at]).runs(LINES[score])
    step.reveal(wire := sheet.wires.join(sheet.query, sheet.heads[at], "arrow")).then.mark("faint", wire)
    step.ask(t("attention.ask_score", name=name), answer=written)
    if score == "additive":
        step.work(HIDDEN, Q=vector(q @ network["Wq"]), K=vector(k @ network["Wk"]))
        hidden = additive(q[None], k[None], network["Wq"], network["Wk"], np.eye(len(network["u"])))[0, 0]
        side, slots = summed(products(hidden, network["u"]))
        step.work(formula(_S, r"h \cdot u", side, r"\slot{scores}"), "scores", scores=written, **slots)
        return
    side, slots = summed(products(q, k))
    step.terms(**dict.fromkeys(slots, sheet.keys[at]))
    if score == "dot":
        step.work(formula(_S, rf"{_Q} \cdot {_K}", side, r"\slot{scores}"), "scores", scores=written, **slots)
    else:
        step.work(formula(rf"{_Q} \cdot {_K}", side), **slots).terms(d=sheet.keys[at])
        step.work(SCALED, "scores", dot=round(float(q @ k), 10), d=len(k), scores=written)


def _tell_weights(story: Story, sheet: _Sheet) -> None:
    story.chapter(t("attention.weights"))
    hidden = [sheet.scores[at] for at in np.flatnonzero(np.isinf(sheet.result.masked[sheet.shown]))]
    if hidden:
        step = story.step(t("attention.mask", position=sheet.shown + 1), "mask").mark("masked", hidden).focus(hidden)
        step.work(MASK, position=sheet.shown + 1).terms(scores=hidden).runs(MASKING)
    first, total = number(sheet.raised[0], 4), number(sheet.raised.sum(), 4)
    step = story.step(t("attention.raise_shifted", shift=sheet.shift) if sheet.shift else t("attention.raise"), "exp")
    step.fill(sheet.exps).work(SOFTMAX, "raised", raised=first).terms(raised=sheet.exps).runs(WEIGHING)
    step.ask(t("attention.ask_raise", name=sheet.names[0]), answer=first)
    step = story.step(t("attention.total", total=total), "total").fill(sheet.total)
    step.work(SOFTMAX, "total", raised=first, total=total).terms(total=sheet.total).ask(t("attention.ask_total"))
    for at, name in enumerate(sheet.names):
        raised, weight = number(sheet.raised[at], 4), number(sheet.weights[at], 4)
        caption = t("attention.weight", name=name, raised=raised, total=total, weight=weight)
        step = story.step(caption, f"weight{at + 1}").fill(sheet.bars[at]).flash("used", sheet.exps[at], sheet.total)
        step.work(SOFTMAX, "weights", raised=raised, total=total, weights=weight)
        step.terms(weights=sheet.bars[at], raised=sheet.exps[at], total=sheet.total)
        step.ask(t("attention.ask_weight", name=name), answer=weight)
    step.reveal(sheet.one)


def _tell_context(story: Story, sheet: _Sheet) -> None:
    story.chapter(t("attention.context"))
    wires = [sheet.wires.join(share, sheet.context) for share in sheet.shares]
    for at, (weight, value) in enumerate(zip(sheet.weights, sheet.result.values, strict=True)):
        wires[at].attributes["style"] = f"--size:{4 * weight:.2f}"
        share = vector(weight * value, 4)
        caption = t("attention.share", name=sheet.names[at], weight=number(weight, 4), share=share)
        step = story.step(caption if at else f"{t('attention.why_blend')} {caption}").runs(BLENDING)
        step.fill(sheet.shares[at]).flash("used", sheet.bars[at], sheet.values[at])
        step.work(SHARE, "share", weights=number(weight, 4), V=vector(value, 4), share=share)
        step.terms(weights=sheet.bars[at], share=sheet.shares[at])
    output = sheet.result.output[sheet.shown]
    step = story.step(t("attention.sum", output=vector(output, 4)), "context").fill(sheet.context).reveal(wires)
    _work_context(step, output).terms(weights=sheet.bars).ask(t("attention.ask_sum"), answer=number(output[0], 4))


def _work_context(step: Step, output: Floats) -> Step:
    return step.work(CONTEXT, "output", output=vector(output, 4)).runs(BLENDING)


def _tell_blend(story: Story, sheet: _Sheet) -> None:
    """The values as points, which pull the context vector away from their plain average."""
    values, output = sheet.result.values, sheet.result.output[sheet.shown]
    mean = values.mean(axis=0)
    margin = np.maximum(np.ptp(values, axis=0), 0.1) * 0.15
    xs, ys = zip((values.min(axis=0) - margin).tolist(), (values.max(axis=0) + margin).tolist(), strict=True)
    plot = Plot(xs, ys, (t("attention.first_number"), t("attention.second_number")), size=(440, 300))
    pulls = [plot.curve([tuple(output), tuple(value)], "pull") for value in values]
    points, context = [plot.point("source") for _ in values], plot.point("blend")
    story.chapter(t("attention.blend"), plot.node)
    story.terms(V=points, output=context, weights=pulls)
    first = _work_context(story.step(t("attention.average", mean=vector(mean, 4))), mean)
    second = story.step(t("attention.pulled", output=vector(output, 4)), "blend").reveal(pulls)
    plot.send(first, context, mean[0], mean[1], "c")
    plot.send(_work_context(second, output), context, output[0], output[1], "c")
    for name, value, weight, point, pull in zip(sheet.names, values, sheet.weights, points, pulls, strict=True):
        pull.attributes["style"] = f"--size:{weight:.2f}"
        plot.send(first, point, value[0], value[1], f"{name} · 1/{len(values)}")
        plot.send(second, point, value[0], value[1], f"{name} · {number(weight, 2)}")


def _tell_all_queries(story: Story, result: Attention, names: list[str]) -> None:
    cells = [[shaded(weight) for weight in weights] for weights in result.weights.tolist()]
    outputs = [cell(vector(output, 4)) for output in result.output]
    queries = [subscript("q", at + 1) for at in range(len(cells))]
    heat = HeatMap(queries, names, cells, t("attention.weights"), ("c", outputs))
    story.chapter(t("attention.all_queries"), parts.scroller("div", heat.node))
    step = story.step(t("attention.at_once", count=len(cells)), "all").work(AT_ONCE, "weights").runs(BLENDING)
    step.terms(weights=cells, output=outputs)
