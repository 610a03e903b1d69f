"""The lengths, the choice of r, a point on the penalty's curve, and two formulas that cannot be the penalty."""

import math
from bisect import bisect_right
from functools import lru_cache

import numpy as np

from metrics_core.metrics.brevity_penalty import (
    MISPRINTS,
    PENALTIES,
    Penalty,
    brevity_penalty,
    closest_length,
    linear_penalty,
    no_penalty,
    reference_length,
)
from metrics_core.scoring.bleu import Bleu, SentenceBleu
from metrics_ui.formats import number, ratio
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import formula
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.parts import Sentence, cell, equation, row, words_cell
from metrics_ui.scenes.kit.plot import Plot, Points, round_ticks
from metrics_ui.scenes.kit.story import Scene, Step, Story

HIGHEST_MISPRINT = 4
"""Where the chart of the misprints ends."""

_C, _R, _BP, _L = r"\term{c}{c}", r"\term{r}{r}", r"\term{BP}{\text{BP}}", r"\term{lengths}{\ell}"
_CASES = rf"\begin{{cases}} 1 & {_C} > {_R} \\ SHORT & {_C} \le {_R} \end{{cases}}"
_EXPONENTIAL, _LINEAR = (_CASES.replace("SHORT", short) for short in (rf"\exp(1 - {_R}/{_C})", f"{_C}/{_R}"))
_APART = rf"\left|{_L} - {_C}\right|"
DISTANCE = formula(r"\term{distance}{d}", _APART, r"\left|\slot{lengths} - \slot{c}\right|", r"\slot{distance}")
CLOSEST = formula(_R, rf"\underset{{{_L}}}{{\text{{argmin}}}}\ {_APART}", r"\slot{r}")
SHORTEST = formula(_R, rf"\min {_L}", r"\slot{r}")
PENALTY = {
    "exponential": formula(_BP, _EXPONENTIAL, r"\exp(1 - \slot{r}/\slot{c})", r"\slot{BP}"),
    "linear": formula(_BP, _LINEAR, r"\slot{c}/\slot{r}", r"\slot{BP}"),
    "none": formula(_BP, r"\slot{BP}"),
}
AT_AN_END = {
    rule: formula(_BP, cases, r"\slot{BP} \quad (c = \slot{c},\ r = \slot{r})")
    for rule, cases in (("exponential", _EXPONENTIAL), ("linear", _LINEAR))
}
WRONG = {
    name: formula(rf"\exp({symbols})", rf"\exp({numbers})", r"\slot{wrong} > 1")
    for name, symbols, numbers in (
        ("exp(r/c)", f"{_R}/{_C}", r"\slot{r}/\slot{c}"),
        ("exp(1 − c/r)", f"1 - {_C}/{_R}", r"1 - \slot{c}/\slot{r}"),
    )
}
MEASURING, CHOOSING = line(closest_length, "distance = np"), line(closest_length, "r = np")
TAKING_SHORTEST = line(reference_length, "present.min")
PENALISING = {
    "exponential": line(brevity_penalty, "penalty = "),
    "linear": line(linear_penalty, "return"),
    "none": line(no_penalty, "return"),
}
AT_AN_END_LINES = {"long_enough": line(brevity_penalty, "BP = "), "empty": line(brevity_penalty, "return")}


def brevity_scene(result: SentenceBleu) -> Scene:
    story, c, r = Story(violet="c", teal="r lengths"), result.candidate_length, result.reference_length
    _tell_lengths(story, result)
    _tell_penalty(story, result)
    _tell_misprints(story, c, max(r, 2))
    _tell_growing(story, max(r, 2), result.settings.brevity_penalty)
    return story.scene([("c", str(c)), ("r", str(r)), ("BP", number(result.brevity_penalty))])


def _tell_lengths(story: Story, result: SentenceBleu) -> None:
    c, lengths = result.candidate_length, result.reference_lengths
    texts = [Sentence(t("scene.candidate"), result.tokens[0]), *parts.reference_sentences(result.tokens[1:])]
    longest = max(c, *lengths, 1)
    bars = [parts.bar(size / longest, "teal" if at else "violet") for at, size in enumerate((c, *lengths))]
    sizes, distances = [cell(size) for size in (c, *lengths)], [el("td"), *(cell(abs(size - c)) for size in lengths)]
    rows = [
        row(words_cell(text.label), cell(bar, "wide"), *cells)
        for text, bar, *cells in zip(texts, bars, sizes, distances, strict=True)
    ]
    head = ["", "", t("brevity-penalty.length"), t("brevity-penalty.distance")]
    story.chapter(t("brevity-penalty.lengths"), parts.sentences(*texts), parts.table(head, rows))
    step = story.step(t("brevity-penalty.candidate", c=c), "c").reveal(bars[0], sizes[0]).focus(rows[0])
    step.work(DISTANCE, "c", c=c).terms(c=[sizes[0], texts[0].words]).runs(MEASURING)
    for at, length in enumerate(lengths, 1):
        step = story.step(
            t("brevity-penalty.reference", label=texts[at].label, length=length, distance=abs(length - c))
        )
        step.reveal(bars[at], sizes[at], distances[at]).focus(rows[at])
        step.ask(t("brevity-penalty.ask_distance", label=texts[at].label, c=c))
        step.work(DISTANCE, "distance", lengths=length, c=c, distance=abs(length - c)).runs(MEASURING)
        step.terms(c=[sizes[0], texts[0].words], lengths=[sizes[at], texts[at].words], distance=distances[at])


@lru_cache(maxsize=128)
def _penalties(rule: str, r: int, longest: int) -> Points:
    lengths = np.union1d(np.linspace(0, longest, 60), range(min(longest, 200) + 1))
    return tuple(zip(lengths.tolist(), PENALTIES[rule](lengths, r).tolist(), strict=True))


class _Curve:
    """The penalty for every length up to `longest`, with a point that rides on it."""

    def __init__(self, rule: str, r: int, longest: int, height: int) -> None:
        self.plot = _axes(longest, 1, height)
        self._points = _penalties(rule, r, longest)
        self.line = self.plot.curve(self._points)
        self._track = self.plot.track(self._points)
        self.point = el("g.point.on-curve", el("circle", r=6.5), style=f"offset-path:path('{self._track.path}')")

    def mark(self, length: int, kind: str, label: str) -> Node:
        """A line up from a length, named at its foot."""
        return self.plot.curve([(length, 1), (length, 0)], f"dashed.length-mark.{kind}", label)

    def slide(self, step: Step, length: int, label: str = "") -> None:
        passed = self._track.places[: bisect_right(self._points, (length, math.inf))]
        step.move(self.point, along=sum(map(math.dist, passed, passed[1:])))
        if label:
            self.point.add(text := el("text.end" if passed[-1][0] > 110 else "text.start", label, x=4, y=-14))
            step.only(text).reveal(text)


def _axes(longest: int, top: float, height: int) -> Plot:
    ticks = [(x, str(number(x))) for x in round_ticks(0, longest, most=10) if x == int(x)]
    return Plot((0, longest), (0, top), (t("brevity-penalty.axis"), "BP"), (440, height), ticks)


def _tell_penalty(story: Story, result: SentenceBleu) -> None:
    c, r, bp, lengths = (
        result.candidate_length,
        result.reference_length,
        result.brevity_penalty,
        result.reference_lengths,
    )
    curve = _Curve(result.settings.brevity_penalty, r, math.ceil(1.25 * max(c, *lengths, 1)), 250)
    offered = [curve.mark(length, "", "") for length in sorted(set(lengths))]
    at_r, at_c = curve.mark(r, "teal", f"r = {r}"), curve.mark(c, "violet.raised", f"c = {c}")
    curve.plot.node.add(curve.point)
    story.chapter(t("brevity-penalty.choice"), curve.plot.node, working := penalty_equation(result))
    story.terms(c=at_c, r=at_r, lengths=offered, BP=[curve.point, working])

    step = story.step(f"{t('brevity-penalty.why_r')} {choice_caption(result)}", "r")
    step.reveal(at_r, curve.line, curve.point)
    step.ask(t("brevity-penalty.ask_r", c=c, lengths=", ".join(map(str, lengths[:8]))), answer=r)
    if result.settings.reference_length == "shortest":
        step.work(SHORTEST, "r", r=r).runs(TAKING_SHORTEST)
    else:
        step.work(CLOSEST, "r", r=r).runs(CHOOSING)
    curve.slide(step, r)

    story.chapter("BP")
    step = story.step(penalty_caption(result), "bp").fill(working).ask(t("brevity-penalty.ask", c=c, r=r))
    work_penalty(step, c, r, result.settings.brevity_penalty, bp)
    curve.slide(step, c, number(bp))
    if 0 < bp < 1:
        step = story.step(t("brevity-penalty.effect", p1=ratio(result.precisions[0]), bp=bp)).focus(working)
        work_penalty(step, c, r, result.settings.brevity_penalty, bp)


def work_penalty(step: Step, c: int, r: int, rule: str, bp: float) -> None:
    case = _case(c, r, rule)
    shown = PENALTY.get(case) or AT_AN_END[rule]
    step.work(shown, "BP", BP=bp, **({} if rule == "none" else {"c": c, "r": r}))
    step.runs(AT_AN_END_LINES.get(case, PENALISING[rule]) if rule == "exponential" else PENALISING[rule])


def choice_caption(result: SentenceBleu) -> str:
    c, r, rule = result.candidate_length, result.reference_length, result.settings.reference_length
    rival = 2 * c - r
    if len(result.reference_lengths) == 1:
        return t("brevity-penalty.only", r=r)
    if rule == "shortest":
        return t("brevity-penalty.shortest", r=r)
    if rival != r and rival and rival in result.reference_lengths:
        return t("brevity-penalty.tie" if r < rival else "brevity-penalty.tie_longer", r=r, rival=rival, c=c)
    return t("brevity-penalty.closest", r=r, c=c)


def _case(c: int, r: int, rule: str) -> str:
    return "none" if rule == "none" else "empty" if not c else "long_enough" if c >= r else rule


def penalty_caption(result: Bleu) -> str:
    c, r = result.candidate_length, result.reference_length
    return t(f"brevity-penalty.{_case(c, r, result.settings.brevity_penalty)}", c=c, r=r, bp=result.brevity_penalty)


def penalty_equation(result: Bleu) -> Node:
    c, r = result.candidate_length, result.reference_length
    working: dict[str, list[Node | str]] = {"exponential": [f"exp(1 − {r}/{c})"], "linear": [parts.fraction(c, r)]}
    return equation("BP", *working.get(_case(c, r, result.settings.brevity_penalty), []), result.brevity_penalty)


@lru_cache(maxsize=128)
def _while_in_view(rule: Penalty, r: int) -> Points:
    """From c = r down, as far as the chart reaches."""
    xs = np.linspace(r, r / 200, 120)
    return tuple((x, y) for x, y in zip(xs.tolist(), rule(xs, r).tolist(), strict=True) if y <= HIGHEST_MISPRINT)


def _tell_misprints(story: Story, c: int, r: int) -> None:
    short = c if 0 < c < r else r // 2
    lengths, plot = sorted({short, (short + r) // 2, r}), _axes(r, HIGHEST_MISPRINT, 190)
    rules, rows = {"exp(1 − r/c)": brevity_penalty, **MISPRINTS}, list[Node]()
    story.chapter(t("brevity-penalty.misprints"), plot.node, sheet := el("div.misprints"))
    for (name, rule), key in zip(rules.items(), ("test", "misprint_ratio", "misprint_inverted"), strict=True):
        values, is_wrong = rule(lengths, r).tolist(), name in MISPRINTS
        cells = [cell(value, "clipped" if value > 1 else "matched") for value in values]
        rows.append(row(words_cell(t("brevity-penalty.misprinted", formula=name) if is_wrong else name), *cells))
        drawn = plot.curve(_while_in_view(rule, r), "clipped.dashed.misprint" if is_wrong else "matched", name)
        step = story.step(t(f"brevity-penalty.{key}", c=short, r=r, value=values[0])).reveal(cells, drawn)
        step.focus(rows[-1]).ask(t("brevity-penalty.ask_formula", formula=name, c=short, r=r), answer=number(values[0]))
        story.point(rows[-1], drawn)
        if is_wrong:
            step.work(WRONG[name], "wrong", c=short, r=r, wrong=values[0]).terms(wrong=[cells[0], drawn])
        else:
            work_penalty(step.terms(BP=[cells[0], drawn]), short, r, "exponential", values[0])
    sheet.add(parts.table([f"r = {r}", *(f"c = {length}" for length in lengths)], rows))


def _tell_growing(story: Story, r: int, rule: str) -> None:
    """The point climbs the curve, as if the candidate grew."""
    lengths = sorted({max(r // 4, 1), r // 2, 3 * r // 4, r, r + max(r // 4, 1)})
    curve, cells = _Curve(rule, r, lengths[-1], 240), list[Node]()
    story.terms(r=curve.mark(r, "teal", f"r = {r}"), BP=curve.point)
    curve.plot.node.add(curve.point)
    heads = [el("span", f"c = {length}") for length in lengths]
    story.chapter(t("brevity-penalty.growing"), curve.plot.node, sheet := el("div"))
    for length, head, bp in zip(lengths, heads, PENALTIES[rule](lengths, r).tolist(), strict=True):
        key = (
            "none" if rule == "none" else "grown_short" if length < r else "grown_even" if length == r else "grown_long"
        )
        why = "" if cells else t("brevity-penalty.why_growing") + " "
        cells.append(cell(bp))
        step = story.step(why + t(f"brevity-penalty.{key}", c=length, r=r, bp=bp)).fill(cells[-1])
        step.ask(t("brevity-penalty.ask", c=length, r=r)).terms(c=head, BP=cells[-1])
        work_penalty(step, length, r, rule, bp)
        curve.slide(step, length, number(bp))
    sheet.add(parts.table([f"r = {r}", *heads], [row(words_cell("BP"), *cells)]))
