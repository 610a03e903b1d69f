"""How the counts of many lines add up to one BLEU."""

from collections.abc import Sequence

from metrics_core.scoring.bleu import Bleu
from metrics_core.scoring.result import Result
from metrics_ui.formats import number, phrase, ratio, subscript
from metrics_ui.i18n import t
from metrics_ui.scenes.brevity_penalty import penalty_caption, penalty_equation, work_penalty
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import formula
from metrics_ui.scenes.kit.html import Child, el
from metrics_ui.scenes.kit.parts import equation, row, words_cell
from metrics_ui.scenes.kit.story import Scene, Step, Story
from metrics_ui.scenes.scores import work_score

LINES_ON_SHOW = 6

POOLED = formula(
    r"\term{p}{p_1}",
    r"\frac{\sum_{\text{lines}} \text{matches}}{\sum_{\text{lines}} \text{words}}",
    r"\frac{\slot{matches} + \slot{more_matches}}{\slot{total} + \slot{more_total}}",
    r"\slot{p}",
)
MEAN = formula(r"\term{mean}{\text{mean}}", r"\frac{\sum_{\text{lines}} \text{BLEU}}{\text{lines}}", r"\slot{mean}")
ADDING = line(Result.sums, ".sum(")


def _cells(result: Bleu, start: int, end: int | None) -> list[str]:
    """The counts of these lines, added up."""
    matches, totals, c, r = result.sums(slice(start, end))
    return [*(f"{found}/{total}" for found, total in zip(matches, totals, strict=True)), str(c), str(r)]


def _work_adding(step: Step, result: Bleu, start: int, end: int | None) -> None:
    """These lines' unigrams join those of the lines before them."""
    before, added = result.sums(slice(start)), result.sums(slice(start, end))
    values = {
        "matches": before.matches,
        "total": before.totals,
        "more_matches": added.matches,
        "more_total": added.totals,
    }
    numbers = {name: str(counts[0]) for name, counts in values.items()}
    step.work(POOLED, "more_matches", "more_total", **numbers, p=_cells(result, 0, end)[0]).runs(ADDING)
    step.terms(more_matches=step.revealed, more_total=step.revealed)


def corpus_scene(result: Bleu, line_numbers: Sequence[int]) -> Scene:
    story, own = Story(), result.line_scores
    sheet = parts.columns()
    story.chapter(t("corpus.counts"), sheet)
    rows, shown = [], min(len(own), LINES_ON_SHOW)
    for at in range(shown):
        rows.append(row(words_cell(str(line_numbers[at])), *_cells(result, at, at + 1), number(float(own[at]), 3)))
        text = phrase(result.segments.candidate(at).split(), 8)[:120]
        values = {"own": _cells(result, at, at + 1)[0], "total": _cells(result, 0, at + 1)[0]}
        step = story.step(t("corpus.line_adds", line=line_numbers[at], text=text, **values)).fill(rows[-1])
        _work_adding(step, result, at, at + 1)
    if rest := len(own) - shown:
        rows.append(row(words_cell(t("corpus.rest", count=rest)), *_cells(result, shown, None), ""))
        _work_adding(story.step(t("corpus.rest_adds", count=rest)).fill(rows[-1]), result, shown, None)
    total = row(words_cell(t("scene.total")), *_cells(result, 0, None), "")
    story.step(t("corpus.totals", precisions=", ".join(map(ratio, result.precisions)))).fill(total)

    mean, zeros = float(own.mean()), int((own == 0).sum())
    lines = [
        penalty_equation(result),
        equation(t("corpus.corpus_bleu"), result.score),
        equation(t("corpus.mean"), mean),
    ]
    story.chapter("BLEU")
    step = story.step(penalty_caption(result)).fill(lines[0]).terms(BP=lines[0], c=total, r=total)
    c, r = result.candidate_length, result.reference_length
    work_penalty(step, c, r, result.settings.brevity_penalty, result.brevity_penalty)
    step = story.step(t("corpus.formula_once", score=result.score)).fill(lines[1])
    work_score(step.terms(score=lines[1], BP=lines[0], log_mean=total), result)
    story.chapter(t("corpus.not_the_mean"))
    step = story.step(t("corpus.mean_zeros" if zeros else "corpus.mean_differs", mean=mean, zeros=zeros))
    step.fill(lines[2]).work(MEAN, "mean", mean=mean).terms(mean=lines[2])
    head: list[Child] = [
        t("corpus.line"),
        *(subscript("p", order.n) for order in result.orders),
        "c",
        "r",
        t("corpus.own_bleu"),
    ]
    sheet.add(parts.table(head, rows, total), el("div.lines", lines))
    return story.scene([(t("corpus.corpus_bleu"), number(result.score)), (t("corpus.mean"), number(mean))])
