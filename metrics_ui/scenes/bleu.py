"""From the precisions to BLEU: smoothing, logs, weights, exp and the brevity penalty."""

import math
from collections.abc import Sequence

from metrics_core.metrics.bleu import SMOOTHINGS, bleu
from metrics_core.scoring.bleu import Order, SentenceBleu
from metrics_ui.formats import number, ratio, subscript
from metrics_ui.i18n import t
from metrics_ui.scenes.brevity_penalty import penalty_caption, penalty_equation, work_penalty
from metrics_ui.scenes.clipping import PRECISION, SUMMING, pair_sentences
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import formula
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.parts import Sentence, cell, equation, row, words_cell
from metrics_ui.scenes.kit.plot import Plot
from metrics_ui.scenes.kit.story import Scene, Step, Story
from metrics_ui.scenes.scores import MULTIPLYING, work_score

_P, _TERM = r"\term{p}{p_n}", r"\term{term}{\term{w}{w_n} \ln \term{p}{p_n}}"
WHOLE = formula(r"\text{BLEU}", rf"\term{{BP}}{{\text{{BP}}}} \cdot \exp(\Sigma\, {_TERM})")
TERM = formula(_TERM, r"\slot{w} \cdot \ln(\slot{p})", r"\slot{w} \cdot (\slot{log_p})", r"\slot{term}")
SUM = formula(rf"\term{{log_mean}}{{\Sigma\, {_TERM}}}", r"\slot{log_mean}")
MEAN = formula(r"\term{mean}{G}", rf"\exp(\Sigma\, {_TERM})", r"\exp(\slot{log_mean})", r"\slot{mean}")
SCORE = formula(
    r"\term{score}{\text{BLEU}}",
    r"\term{BP}{\text{BP}} \cdot \term{mean}{G}",
    r"\slot{BP} \cdot \slot{mean}",
    r"\slot{score}",
)
_ADDING = (r"\text{matches} + k", r"\text{total} + k")
SMOOTHING = {
    method: (
        formula(_P, rf"\frac{{{above}}}{{{below}}}", r"\frac{\slot{above}}{\slot{below}}", r"\slot{p}"),
        line(SMOOTHINGS[method], "return"),
    )
    for method, (above, below) in {
        "floor": ("k", r"\text{total}"),
        "exp": (r"1/2^{\text{zeros}}", r"\text{total}"),
        "tiny": (r"\epsilon \cdot \text{total}", r"\text{total}"),
        "add-k": _ADDING,
        "add-k-all": _ADDING,
    }.items()
}
LOGGING, WEIGHING, UNDOING = line(bleu, "log_p = "), line(bleu, "log_mean = "), line(bleu, "np.exp")


class _Sheet:
    """One candidate's working. Each chapter draws its part into the box that it is given."""

    def __init__(self, story: Story, result: SentenceBleu, sentence: Sentence, named: bool) -> None:
        self.story, self.result, self.sentence = story, result, sentence
        self.title = sentence.label if named else None
        self.changed = [order for order in result.orders if order.precision != order.counted]
        self.mean = float(result.working.terms.mean)

    def _step(self, caption: str, *anchors: str, why: str = "") -> Step:
        pieces = [why and t(f"bleu.why_{why}"), self.title and f"{self.title}:", caption]
        return self.story.step(" ".join(filter(None, pieces)), *anchors)

    def _plot(self, height: int, *more: str) -> Plot:
        """With a place for each precision, and then for each of `more`."""
        names = [*(subscript("p", order.n) for order in self.result.orders), *more]
        size = (270 if self.title else 440, height)
        return Plot((0.5, len(names) + 0.5), (0, 1.1), ("", self.title or ""), size, list(enumerate(names, 1)))

    def tell_precisions(self, box: Node, references: Sequence[Sentence]) -> None:
        self.plot, self.columns = self._plot(160), dict[int, Node]()
        box.add(self.plot.node)
        for order in self.result.orders:
            table, counted = self.result.table(order.n), order.counted
            own, *theirs = (
                text.spans([start for start, found in enumerate(matched) if found], order.n)
                for text, matched in zip([self.sentence, *references], table.matched, strict=True)
            )
            key = "precision" if table.matched[0] else "invented" if counted.denominator else "no_ngrams"
            caption = t(f"bleu.{key}", **_values(order), found=counted.numerator, total=len(table.matched[0]))
            column = self.columns[order.n] = self.plot.bar(
                order.n, 0.6, 0, float(counted), "rises.violet", ratio(counted)
            )
            step = self._step(caption, why="precisions" * (order.n == 1)).reveal(column).flash("matched", own, theirs)
            step.ask(t("bleu.ask_precision", p=subscript("p", order.n), n=order.n), answer=ratio(counted))
            step.work(PRECISION, "p", count_clip=counted.numerator, count=counted.denominator, p=float(counted))
            step.terms(p=column, count_clip=own).runs(SUMMING)
            self.story.point(column, own)

    def tell_smoothing(self) -> None:
        settings = self.result.settings
        for order in self.changed:
            used, (shown, code) = order.precision, SMOOTHING[settings.smoothing]
            caption = t(f"bleu.smooth_{settings.smoothing}", **_values(order), k=settings.smoothing_constant)
            column = self.plot.bar(order.n, 0.6, 0, float(used), "rises.rose", ratio(used))
            step = self._step(caption, why="smoothing" * (order is self.changed[0])).reveal(column).runs(code)
            step.ask(t("bleu.ask_smoothed", **_values(order)), answer=ratio(used)).mark(
                "replaced", self.columns[order.n]
            )
            step.work(shown, "p", above=used.numerator, below=used.denominator, p=float(used)).terms(p=column)

    def tell_logs(self, box: Node) -> None:
        """Each term's bar starts where the one above ended, so together they make the sum's."""
        orders, rows, terms = self.result.orders, [], []
        depth, reached = -sum(o.weighted_log for o in orders if math.isfinite(o.weighted_log)) or 1, 0.0
        for order in orders:
            if not order.weight:
                key = "weightless" if order.precision.denominator else "left_out"
            else:
                key = "log" if order.precision.numerator else "log_zero"
            caption = t(f"bleu.{key}", **_values(order), log=order.log, weight=order.weight, term=order.weighted_log)
            precisions = [cell(ratio(order.counted)), *[cell(ratio(order.precision))] * bool(self.changed)]
            log, weight, share = (
                cell(order.log if order.weight else "–"),
                cell(order.weight),
                -order.weighted_log / depth,
            )
            bar = parts.bar(min(share, 1), "rose" if share < math.inf else "fall", reached if share < math.inf else 0)
            reached += share if share < math.inf else 0
            terms.append(cell(order.weighted_log))
            rows.append(row(words_cell(str(order.n)), *precisions, log, weight, terms[-1], *self._drawn(bar)))
            step = self._step(caption, f"log_p{order.n}", why="logs" * (order.n == 1)).runs(LOGGING)
            step.reveal(log, terms[-1], bar).focus(rows[-1]).work(WHOLE, "term")
            step.terms(p=precisions[-1], w=weight, log_p=log, term=[terms[-1], bar])
            if order.weight:
                step.work(TERM, "term", w=order.weight, p=order.precision, log_p=order.log, term=order.weighted_log)
                step.ask(t("bleu.ask_term", weight=order.weight, used=ratio(order.precision)))
        log_mean = self.result.log_mean
        bar = parts.bar(min(-log_mean / depth, 1), "rose" if self.mean else "fall")
        total = row(words_cell("Σ"), *[None] * (3 + bool(self.changed)), cell(log_mean), *self._drawn(bar))
        key = "sum" if self.mean or self.result.precisions[0].numerator else "sum_nothing"
        step = self._step(t(f"bleu.{key}", total=log_mean), "log_mean").fill(total).ask(t("bleu.ask_sum"))
        step.work(WHOLE).work(SUM, "log_mean", log_mean=log_mean).terms(term=terms, log_mean=total).runs(WEIGHING)
        head = ["n", "pₙ", *[t("bleu.smoothed")] * bool(self.changed), "ln pₙ", "wₙ", "wₙ · ln pₙ"]
        box.add(parts.table([*head, *[""] * (not self.title)], rows, total, self.title))

    def _drawn(self, bar: Node) -> list[Node]:
        """Two tables side by side have no room for bars."""
        return [] if self.title else [cell(bar, "log-bar")]

    def tell_score(self, box: Node) -> None:
        result, mean, last = self.result, self.mean, len(self.result.orders)
        plot, bp = self._plot(215, "G", "BLEU"), result.brevity_penalty
        level = plot.curve([(0.5, mean), (last + 2.4, mean)], "dashed.rose")
        columns = [
            plot.bar(o.n, 0.6, 0, float(o.precision), "violet", number(float(o.precision), 2)) for o in result.orders
        ]
        of_mean = plot.bar(last + 1, 0.6, 0, mean, "rises.rose", number(mean, 3))
        lost = plot.bar(last + 2, 0.6, result.score, mean, "lost", "× BP" * (mean - result.score > 0.09))
        self.score = plot.bar(last + 2, 0.6, 0, result.score, "rises.matched", number(result.score, 3))
        lines = [
            equation("G", f"exp({number(result.log_mean)})", mean),
            penalty_equation(result),
            equation("BLEU", f"{number(bp)} × {number(mean)}", result.score),
        ]
        box.add(el("div.bleu-result", plot.node, el("div.lines", lines)))

        is_mean = math.isclose(sum(order.weight for order in result.orders), 1)
        key = "exp_zero" if not mean else "exp" if is_mean else "exp_product"
        ordinary = sum(order.weight * float(order.precision) for order in result.orders)
        step = self._step(t(f"bleu.{key}", total=result.log_mean, mean=mean, ordinary=ordinary), "mean")
        step.fill(lines[0]).reveal(level, of_mean).ask(t("bleu.ask_mean", total=result.log_mean)).runs(UNDOING)
        step.work(MEAN, "mean", log_mean=result.log_mean, mean=mean).terms(p=columns, mean=[of_mean, level, lines[0]])

        c, r = result.candidate_length, result.reference_length
        step = self._step(penalty_caption(result), "penalty").fill(lines[1]).terms(BP=lines[1])
        work_penalty(step.ask(t("brevity-penalty.ask", c=c, r=r)), c, r, result.settings.brevity_penalty, bp)

        step = self._step(t("bleu.score", bp=bp, mean=mean, score=result.score, percent=100 * result.score), "bleu")
        step.fill(lines[2]).reveal(self.score, lost).ask(t("bleu.ask_score")).runs(MULTIPLYING)
        step.work(SCORE, "score", BP=bp, mean=mean, score=result.score)
        step.terms(BP=[lines[1], lost], mean=[of_mean, lines[0]], score=[self.score, lines[2]])


def _values(order: Order) -> dict[str, object]:
    return {"n": order.n, "p": subscript("p", order.n), "counted": ratio(order.counted), "used": ratio(order.precision)}


def bleu_scene(results: Sequence[SentenceBleu]) -> Scene:
    story = Story(violet="p", teal="w r", rose="term log_mean mean")
    candidates, references = pair_sentences(results)
    sheets = [_Sheet(story, *pair, named=len(results) > 1) for pair in zip(results, candidates, strict=True)]
    columns, tables, scores = (el("div.side-by-side") for _ in range(3))
    story.chapter(t("bleu.precisions"), el("div.bleu-counting", parts.sentences(*candidates, *references), columns))
    for sheet in sheets:
        sheet.tell_precisions(columns, references)
    if any(sheet.changed for sheet in sheets):
        story.chapter(t("bleu.smoothing"))
        for sheet in sheets:
            sheet.tell_smoothing()
    story.chapter(t("bleu.logs"), tables)
    for sheet in sheets:
        sheet.tell_logs(tables)
    story.chapter(t("bleu.result"), scores)
    for sheet in sheets:
        sheet.tell_score(scores)

    order = results[0].settings.max_order
    name = "BLEU" if order == 4 else f"BLEU-{order}"
    if len(results) == 1:
        return story.scene([(name, number(results[0].score))])
    a, b = (result.score for result in results)
    key = "bleu.level" if math.isclose(a, b) else "bleu.winner"
    step = story.step(t(key, letter="A" if a > b else "B", high=max(a, b), low=min(a, b)))
    for letter, sheet in zip("AB", sheets, strict=True):
        work_score(step.terms(**{letter: sheet.score}), sheet.result, letter)
    return story.scene([(f"A: {name}", number(a)), (f"B: {name}", number(b))])
