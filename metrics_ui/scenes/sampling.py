"""One distribution, made from logits and then reshaped by temperature, top-k and top-p in turn."""

from collections.abc import Callable
from itertools import accumulate

import numpy as np

from metrics_core.language_models.sampling import Sampling, keeping, reshape, top_k, top_p, with_temperature
from metrics_core.support.activations import softmax
from metrics_core.support.arrays import Floats
from metrics_ui.formats import number
from metrics_ui.i18n import t
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import formula
from metrics_ui.scenes.kit.html import Node
from metrics_ui.scenes.kit.story import Scene, Step, Story
from metrics_ui.scenes.sampling_draws import tell_draws
from metrics_ui.scenes.token_columns import Columns, Likeliest, chance, key

LARGEST_EXPONENT = 12

_Z, _T, _P, _Q = r"\term{z}{z_i}", r"\term{T}{T}", r"\term{p}{p_i}", r"\term{q}{q_i}"
SETTINGS = [
    formula(r"\term{p}{p}", rf"\text{{softmax}}(z / {_T})", r"\text{softmax}(z / \slot{T})"),
    formula(r"\term{q}{q}", r"\text{top-p}(\text{top-k}(\term{p}{p}))"),
]
LOGIT = formula(_Z, r"\slot{z}")
RAISED = formula(r"\term{raised}{\exp(z_i)}", r"\exp(\slot{z})", r"\slot{raised}")
SOFTMAX = formula(_P, rf"\frac{{\exp({_Z})}}{{\sum_j \exp(z_j)}}", r"\frac{\slot{raised}}{\slot{total}}", r"\slot{p}")
SCALED = formula(r"\term{scaled}{z_i / T}", r"\slot{z} / \slot{T}", r"\slot{scaled}")
HEATED = formula(
    _P, rf"\frac{{\exp({_Z} / {_T})}}{{\sum_j \exp(z_j / T)}}", r"\frac{\slot{raised}}{\slot{total}}", r"\slot{p}"
)
MASS = formula(r"\term{mass}{M}", r"\sum_{\text{kept}} \term{p}{p_j}", r"\slot{mass}")
RUNNING = formula(r"\term{running}{S_n}", r"\term{p}{p_1 + \dots + p_n}", r"\slot{p}", r"\slot{running}")
RESCALED = formula(_Q, rf"\frac{{{_P}}}{{\term{{mass}}{{M}}}}", r"\frac{\slot{p}}{\slot{mass}}", r"\slot{q}")

ALL_THREE, RAISING, SHARING = line(reshape, "return"), line(softmax, "np.exp"), line(softmax, "return")
DIVIDING, HEATING = line(with_temperature, "z / T"), line(with_temperature, "softmax")
KEEPING_K, ADDING_UP, KEEPING_P = line(top_k, "kept = "), line(top_p, "cumsum"), line(top_p, "kept = ")
RESCALING = line(keeping, "/ mass")


def sampling_scene(
    result: Sampling, name_of: Callable[[int], str], from_logits: bool, seed: int | None = None
) -> Scene:
    """Its steps are the same whatever the settings, so that a slider leaves the learner where they were."""
    story, tokens = Story(violet="p", teal="mass running", rose="z scaled T"), Likeliest(result, name_of)
    _tell_overview(story, result, tokens)
    working = Working(story, result, tokens)
    working.tell_softmax(from_logits)
    working.tell_temperature()
    working.tell_top_k()
    working.tell_top_p()
    if seed is not None:
        tell_draws(story, result, tokens, name_of, seed)
    kept, best = _possible(result.probabilities), float(result.probabilities.max())
    answer = [(t("sampling.kept"), f"{kept:,} / {len(result.logits):,}"), (f"q({tokens.names[0]})", number(best))]
    return story.scene(answer)


def _tell_overview(story: Story, result: Sampling, tokens: Likeliest) -> None:
    chart, q = Columns(tokens, [result.own, result.probabilities], "tall.overview"), result.probabilities
    story.chapter(t("sampling.overview"), chart.node, key(t("sampling.drawn_from"), t("sampling.own")))
    chart.chances(t("sampling.own"), result.own)
    cells = chart.chances(t("sampling.drawn_from"), q)
    values = {"own": chance(result.own.max()), "q": chance(q.max()), "count": _possible(q)}
    step = story.step(t("sampling.summary", token=tokens.names[0], **values), "overview").runs(ALL_THREE)
    step.work(SETTINGS[0], T=result.temperature).work(SETTINGS[1]).terms(q=cells)
    chart.grow(step, q, result.own)


class Working:
    """Each stage adds a row, and the columns move to it. The formula follows the likeliest token."""

    def __init__(self, story: Story, result: Sampling, tokens: Likeliest) -> None:
        self.story, self.result, self.tokens = story, result, tokens
        self.chart = Columns(tokens, [result.own, result.after_temperature, result.probabilities])
        self.best, self.z = tokens.names[0], result.logits[tokens.own].tolist()
        self.z_cells = self.chart.row("z", (number(z, 3) for z in self.z))
        self.latest: list[Node] = []
        """The cells of the distribution as it stands."""

    def tell_softmax(self, from_logits: bool) -> None:
        story, own = self.story, self.result.own
        story.chapter(t("sampling.softmax"), self.chart.node)
        caption = t("sampling.logits" if from_logits else "sampling.logs", token=self.best, z=self.z[0])
        step = story.step(caption, "logits").work(LOGIT, z=self.z[0]).terms(z=self.z_cells).runs(RAISING)
        self.chart.grow(step, 0 * own, 0 * own)

        shift, raised = _raised(self.result.logits)
        first, total = float(raised.max()), float(raised.sum())
        cells = self.chart.row("exp", (number(float(value), 3) for value in self.tokens.of(raised)))
        step = story.step(_noting(shift, t("sampling.exp", token=self.best, raised=first, total=total)))
        step.reveal(cells).focus(cells[0]).terms(z=self.z_cells[0], raised=cells[0]).runs(RAISING)
        step.work(RAISED, "raised", z=self.z[0] - shift, raised=first)
        step.ask(t("sampling.ask_exp", z=self.z[0] - shift), answer=number(first))

        step = story.step(t("sampling.shares", token=self.best, total=total, p=float(own.max())), "softmax")
        step.work(SOFTMAX, "p", raised=first, total=total, p=float(own.max())).runs(SHARING).terms(total=cells)
        self._arrive(step, "p (T = 1)", own, "p")

    def tell_temperature(self) -> None:
        T, p = self.result.temperature, self.result.after_temperature
        self.story.chapter(t("sampling.temperature"))
        cells = self.chart.row("z / T", (number(z / T, 3) for z in self.z))
        way = "colder" if T < 1 else "warmer" if T > 1 else "unheated"
        step = self.story.step(t(f"sampling.{way}", T=T)).reveal(cells).focus(cells[0]).runs(DIVIDING)
        step.work(SCALED, "scaled", z=self.z[0], T=T, scaled=self.z[0] / T).terms(z=self.z_cells[0], scaled=cells)
        step.ask(t("sampling.ask_scaled", token=self.best, T=T), answer=number(self.z[0] / T))

        shift, raised = _raised(self.result.logits / T)
        caption = t("sampling.heated", token=self.best, before=float(self.result.own.max()), p=float(p.max()))
        step = self.story.step(_noting(shift, caption), "temperature").runs(HEATING).terms(z=cells)
        step.work(HEATED, "p", raised=float(raised.max()), total=float(raised.sum()), p=float(p.max()))
        self._arrive(step, f"p (T = {number(T)})", p, "p")

    def tell_top_k(self) -> None:
        k, before, after = self.result.top_k, self.result.after_temperature, self.result.after_top_k
        count = _possible(after)
        self.story.chapter("Top-k")
        way = "k_off" if k is None else "k_all" if k >= _possible(before) else "k_tie" if count > k else "k_cut"
        step = self.story.step(t(f"sampling.{way}", k=k, count=count, mass=_mass(before, after))).runs(KEEPING_K)
        self._cut(step, before, after, t("sampling.ask_k", k=k or "∞"))
        self._rescale("Top-k", before, after, "top_k")

    def tell_top_p(self) -> None:
        threshold, before, after = self.result.top_p, self.result.after_top_k, self.result.probabilities
        self.story.chapter("Top-p")
        left = [p for p in self.tokens.of(before) if p]
        cells = self.chart.row(t("sampling.running"), map(chance, accumulate(left)))
        step = self.story.step(t("sampling.add_up")).reveal(cells).focus(cells[:2][-1]).runs(ADDING_UP)
        step.work(RUNNING, "running", p=" + ".join(map(number, left[:2])), running=sum(left[:2]))
        step.terms(p=self.latest[: len(left[:2])], running=cells[:2][-1])
        step.ask(t("sampling.ask_running"), answer=number(sum(left[:2])))

        count, way = _possible(after), "p_off" if threshold in (None, 1) else "p_cut"
        step = self.story.step(t(f"sampling.{way}", p=threshold, count=count, mass=_mass(before, after)), "nucleus")
        self._cut(
            step.runs(KEEPING_P).terms(mass=cells[:count][-1]), before, after, t("sampling.ask_p", p=threshold or 1)
        )
        self._rescale("Top-p", before, after, "top_p")

    def _cut(self, step: Step, before: Floats, after: Floats, question: str) -> None:
        chart = self.chart
        for name, bar, cell, stays in zip(chart.names, chart.bars, self.latest, self.tokens.of(after), strict=True):
            if stays:
                step.focus(name).terms(p=cell)
            else:
                step.mark("clipped", name, bar)
        step.work(MASS, "mass", mass=_mass(before, after)).ask(question, among=chart.names)

    def _rescale(self, label: str, before: Floats, after: Floats, anchor: str) -> None:
        values = {"p": float(before.max()), "mass": _mass(before, after), "q": float(after.max())}
        way = "rescaled" if _possible(after) < _possible(before) else "unchanged"
        step = self.story.step(t(f"sampling.{way}", token=self.best, **values), anchor).runs(RESCALING)
        step.work(RESCALED, "q", **values).terms(p=self.latest[0])
        self._arrive(step, label, after, "q")

    def _arrive(self, step: Step, label: str, p: Floats, term: str) -> None:
        self.latest = self.chart.chances(label, p)
        step.reveal(self.latest).focus(self.latest[0]).terms(**{term: self.latest[0]})
        step.ask(t("sampling.ask_chance", token=self.best), answer=number(float(p.max())))
        self.chart.grow(step, p, self.result.own)


def _possible(p: Floats) -> int:
    return int(np.count_nonzero(p))


def _mass(before: Floats, after: Floats) -> float:
    return float(before[after > 0].sum())


def _raised(scores: Floats) -> tuple[float, Floats]:
    """As by hand, unless exp would outgrow a calculator. Then the largest is taken off first, as softmax does."""
    shift = float(scores.max()) if abs(scores.max()) > LARGEST_EXPONENT else 0.0
    return shift, np.exp(scores - shift)


def _noting(shift: float, caption: str) -> str:
    return f"{caption} {t('sampling.shifted', shift=shift)}" if shift else caption
