"""Random numbers raining on the line from 0 to 1, and their counts growing into the distribution."""

from collections.abc import Callable
from itertools import accumulate, pairwise

import numpy as np

from metrics_core.language_models.sampling import Sampling, draw
from metrics_core.support.arrays import Floats
from metrics_ui.formats import decimal, number
from metrics_ui.i18n import t
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import formula
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.story import Story
from metrics_ui.scenes.token_columns import Columns, Likeliest, key

COUNTS = (1, 10, 100, 1000)
WIDTH, RAIN_TOP, RAIN_DEPTH, STRIP_TOP, STRIP_HEIGHT = 440, 20, 34, 58, 24

RANDOM = formula(r"\term{u}{u}", r"\slot{u}")
PICK = formula(r"\term{u}{u}", r"[S_{i-1}, S_i)", r"[\slot{start}, \slot{end})", relation=r"\in")
EXPECTED = formula(r"E[\term{drawn}{n_i}]", r"N \cdot \term{q}{q_i}", r"\slot{N} \cdot \slot{q}", r"\slot{expected}")
LAYING, PICKING = line(draw, "ends = "), line(draw, "searchsorted")


def tell_draws(story: Story, result: Sampling, tokens: Likeliest, name_of: Callable[[int], str], seed: int) -> None:
    (u, drawn), q = result.draws(COUNTS[-1], seed), result.probabilities
    spans = list(pairwise([0.0, *accumulate(tokens.of(q))]))
    blocks = [_block(name, start, end) for name, (start, end) in zip(tokens.names, spans, strict=True)]
    rain = {count: _rain(u, before, count) for before, count in pairwise((0, *COUNTS))}
    x, first = round(float(u[0]) * WIDTH, 1), decimal(float(u[0]), 3)
    pointer = el("g.pointer", el("path", d=f"M{x} 17V{STRIP_TOP}"), el("text", f"u = {first}", x=_inside(x, 34), y=12))
    box = {"viewBox": f"-5 0 {WIDTH + 10} 100", "role": "img", "aria_label": t("sampling.line")}
    strip = el("svg.drawing.unit-line", blocks, rain.values(), pointer, _ticks([end for _, end in spans]), **box)
    tallies = {count: np.bincount(drawn[:count], minlength=len(q)) for count in COUNTS}
    chart = Columns(tokens, [q, *(tallies[count] / count for count in COUNTS[1:])])
    story.chapter(t("sampling.draws"), strip, chart.node, key(t("sampling.share"), "q"))
    q_cells = chart.chances("q", q)
    step = story.step(t("sampling.lay", u=first), "line").work(RANDOM, "u", u=first).runs(LAYING)
    chart.grow(step.terms(u=pointer, q=q_cells), 0 * q, q)

    for count, tally in tallies.items():
        found = [el("span", int(times)) for times in tokens.of(tally)]
        cells = chart.row(f"N = {count:,}", found)
        if count == 1:
            at, (start, end) = tokens.of(tally).index(1), map(number, _span_of(q, float(u[0])), (3, 3))
            step = story.step(t("sampling.one", u=first, token=name_of(int(drawn[0])), start=start, end=end), "draw")
            step.focus(chart.names[at], blocks[at]).work(PICK, "u", start=start, end=end).terms(u=pointer)
            step.runs(PICKING).ask(t("sampling.ask_drawn", u=first), among=chart.names).then.hide(pointer)
        else:
            best, expected = float(q.max()), number(count * float(q.max()), 4)
            values = {"token": tokens.names[0], "count": count, "found": tokens.of(tally)[0], "expected": expected}
            step = story.step(t(f"sampling.draws_{count}", **values), f"draws{count}").runs(PICKING)
            step.work(EXPECTED, "expected", N=count, q=number(best, 4), expected=expected).focus(cells[0])
            step.terms(drawn=cells[0], q=q_cells[0])
            step.ask(t("sampling.ask_expected", count=count, token=tokens.names[0]), answer=expected)
        chart.grow(step.reveal(rain[count], found), tally / count)


def _span_of(q: Floats, u: float) -> tuple[float, float]:
    descending = np.sort(q)[::-1]
    [at] = draw(descending, np.array([u]))
    return float(descending[:at].sum()), float(descending[: at + 1].sum())


def _block(name: str, start: float, end: float) -> Node:
    left, width = round(start * WIDTH, 1), round((end - start) * WIDTH, 1)
    fits = width > len(name) * (7 if name.isascii() else 13)
    label = el("text", name, x=round(left + width / 2, 1), y=STRIP_TOP + 17) if fits else None
    return el("g.block", el("rect", x=left, y=STRIP_TOP, width=width, height=STRIP_HEIGHT), label)


def _ticks(ends: list[float]) -> list[Node]:
    """As many as have room."""
    marked = [0.0]
    for end in ends:
        if marked[-1] + 0.09 < end < 0.94:
            marked.append(end)
    return [el("text.note", number(end, 3), x=round(end * WIDTH, 1), y=97) for end in [*marked, 1.0]]


def _rain(u: Floats, first: int, last: int) -> Node:
    """A dot for each draw. Its height means nothing: it only keeps the dots apart."""
    dots = (f"M{u[at] * WIDTH:.1f} {RAIN_TOP + RAIN_DEPTH * (1 - at * 0.618 % 1):.0f}h0" for at in range(first, last))
    return el("g.rain", el("path", d="".join(dots), stroke_width=6 if last <= 10 else 3.5 if last <= 100 else 2))


def _inside(x: float, margin: int) -> float:
    return min(max(x, margin), WIDTH - margin)
