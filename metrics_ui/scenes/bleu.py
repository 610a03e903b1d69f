"""From the precisions to BLEU: smoothing, logs, weights, exp and the brevity penalty."""

import math
from collections.abc import Sequence

from metrics_core.scoring.bleu import Order, SentenceBleu
from metrics_ui.formats import number, ratio, subscript
from metrics_ui.i18n import t
from metrics_ui.scenes.brevity_penalty import penalty_caption, penalty_equation
from metrics_ui.scenes.clipping import pair_sentences
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.html import el
from metrics_ui.scenes.kit.parts import Sentence, cell, equation, row, words_cell
from metrics_ui.scenes.kit.story import Scene, Story


class _Sheet:
    """One candidate's working."""

    def __init__(self, story: Story, result: SentenceBleu, sentence: Sentence, named: bool) -> None:
        self.story, self.result, self.sentence = story, result, sentence
        self.prefix = f"{sentence.label}: " if named else ""
        orders = result.orders
        self.smoothing = any(order.precision != order.counted for order in orders)
        self.counted = [cell(ratio(order.counted)) for order in orders]
        self.smoothed = [cell(ratio(order.precision)) for order in orders]
        self.logs = [cell(order.log if order.weight else "–") for order in orders]
        self.terms = [[cell(order.weight), cell(order.weighted_log)] for order in orders]
        rows = [
            row(
                words_cell(str(i + 1)),
                self.counted[i],
                *[self.smoothed[i]] * self.smoothing,
                self.logs[i],
                *self.terms[i],
            )
            for i in range(len(orders))
        ]
        self.sum = row(words_cell("Σ"), *[None] * (3 + self.smoothing), cell(result.log_mean))
        self.mean = math.exp(result.log_mean)
        self.lines = [
            equation(f"exp({number(result.log_mean)})", self.mean),
            penalty_equation(result),
            equation("BLEU", f"{number(result.brevity_penalty)} × {number(self.mean)}", result.score),
        ]
        head = ["n", "pₙ", *[t("bleu.smoothed")] * self.smoothing, "ln pₙ", "wₙ", "wₙ · ln pₙ"]
        table = parts.table(head, rows, self.sum, sentence.label if named else None)
        self.node = parts.columns(table, el("div.lines", self.lines))

    def tell_precisions(self) -> None:
        for order, shown in zip(self.result.orders, self.counted, strict=True):
            matched = self.result.table(order.n).matched[0]
            words = self.sentence.spans([start for start, found in enumerate(matched) if found], order.n)
            key = "precision" if matched else "invented" if order.counted.denominator else "no_ngrams"
            caption = t(f"bleu.{key}", **_values(order), found=order.counted.numerator, total=len(matched))
            self.story.step(self.prefix + caption).fill(shown).flash("matched", words)
            self.story.point(shown, words)

    def tell_smoothing(self) -> None:
        settings = self.result.settings
        changed = [order for order in self.result.orders if order.precision != order.counted]
        for order in changed:
            caption = t(f"bleu.smooth_{settings.smoothing}", **_values(order), k=settings.smoothing_constant)
            step = self.story.step(self.prefix + caption).fill(self.smoothed[order.n - 1])
            if order is changed[0]:
                step.reveal(self.smoothed[other.n - 1] for other in self.result.orders if other not in changed)

    def tell_logs(self) -> None:
        for order, log, terms in zip(self.result.orders, self.logs, self.terms, strict=True):
            if not order.weight:
                key = "weightless" if order.precision.denominator else "left_out"
            else:
                key = "log" if order.precision.numerator else "log_zero"
            caption = t(f"bleu.{key}", **_values(order), log=order.log, weight=order.weight, term=order.weighted_log)
            self.story.step(self.prefix + caption, f"log_p{order.n}").fill(log, terms)
        key = "sum" if self.mean or self.result.precisions[0].numerator else "sum_nothing"
        self.story.step(self.prefix + t(f"bleu.{key}", total=self.result.log_mean), "log_mean").fill(self.sum)

    def tell_score(self) -> None:
        result = self.result
        is_mean = math.isclose(sum(order.weight for order in result.orders), 1)
        captions = [
            t(
                "bleu.exp_zero" if not self.mean else "bleu.exp" if is_mean else "bleu.exp_product",
                total=result.log_mean,
                mean=self.mean,
            ),
            penalty_caption(result),
            t("bleu.score", bp=result.brevity_penalty, mean=self.mean, score=result.score, percent=100 * result.score),
        ]
        for caption, line, name in zip(captions, self.lines, ("mean", "penalty", "bleu"), strict=True):
            self.story.step(self.prefix + caption, name).fill(line)


def _values(order: Order) -> dict[str, object]:
    return {"n": order.n, "p": subscript("p", order.n), "counted": ratio(order.counted), "used": ratio(order.precision)}


def bleu_scene(results: Sequence[SentenceBleu]) -> Scene:
    story = Story()
    candidates, references = pair_sentences(results)
    sheets = [_Sheet(story, *pair, named=len(results) > 1) for pair in zip(results, candidates, strict=True)]
    story.panel(
        parts.sentences(*candidates, *references),
        el("div.columns.two" if len(sheets) > 1 else "div", [sheet.node for sheet in sheets]),
    )
    phases = {
        "precisions": _Sheet.tell_precisions,
        "smoothing": _Sheet.tell_smoothing,
        "logs": _Sheet.tell_logs,
        "result": _Sheet.tell_score,
    }
    for name, tell in phases.items():
        if name != "smoothing" or any(sheet.smoothing for sheet in sheets):
            story.chapter(t(f"bleu.{name}"))
            for sheet in sheets:
                tell(sheet)
    order = results[0].settings.max_order
    name = "BLEU" if order == 4 else f"BLEU-{order}"
    if len(results) == 1:
        return story.scene([(name, number(results[0].score))])
    a, b = (result.score for result in results)
    key = "bleu.level" if math.isclose(a, b) else "bleu.winner"
    verdict = t(key, letter="A" if a > b else "B", high=max(a, b), low=min(a, b))
    story.step(verdict).focus(sheet.lines[-1] for sheet in sheets)
    return story.scene([(f"A: {name}", number(a)), (f"B: {name}", number(b))])
