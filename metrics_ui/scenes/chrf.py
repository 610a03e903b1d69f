"""A window that slides over the characters and widens order by order, the averages, and F."""

from itertools import compress

from metrics_core.metrics.chrf import chrf, chrf_averaging_f
from metrics_core.scoring.catalogue import title_of
from metrics_core.scoring.chrf import ChrfOrder, SentenceChrf
from metrics_core.scoring.clip_table import ClipTable
from metrics_core.support.ratio import Ratio
from metrics_core.text.numbering import Tokens
from metrics_ui.formats import number, ratio
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import Formula, formula
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.parts import cell, equation, row, words_cell
from metrics_ui.scenes.kit.story import Scene, Step, Story
from metrics_ui.scenes.rouge_measures import work_f


def _share(name: str, term: str, size: str, side: str) -> Formula:
    symbols = rf"\frac{{\term{{matches}}{{\text{{Matches}}}}}}{{\term{{{size}}}{{\text{{{side}}}}}}}"
    return formula(rf"\term{{{term}}}{{{name}_n}}", rf"{symbols} = \frac{{\slot{{matches}}}}{{\slot{{{size}}}}}")


def _mean(name: str, term: str) -> Formula:
    symbols = rf"\frac{{1}}{{N}} \sum \term{{{term}}}{{{name}_n}}"
    return formula(rf"\term{{{name}}}{{{name}}}", rf"{symbols} = \slot{{{name}}}")


PRECISION = _share("P", "precisions", "in_candidate", "Candidate")
RECALL = _share("R", "recalls", "in_reference", "Reference")
MEAN_PRECISION, MEAN_RECALL = _mean("P", "precisions"), _mean("R", "recalls")
MEAN_OF_F = formula(r"\term{F}{F}", r"\frac{1}{N} \sum F(\term{precisions}{P_n}, \term{recalls}{R_n})", r"\slot{F}")
DIVIDING, AVERAGING, COMBINING = (line(chrf, text) for text in ("precisions = ", "chrP = ", "chrF = "))
EACH_F, AVERAGING_F = line(chrf_averaging_f, "P, R, F = "), line(chrf_averaging_f, "return")


def chrf_scene(result: SentenceChrf) -> Scene:
    story = Story(violet="in_candidate precisions P chrP", teal="in_reference recalls R chrR")
    scores, by_order = result.reference_scores, result.settings.averaging == "f"
    label = parts.reference_label(result.best_reference, len(scores))
    strips, sheet = el("div.steady"), parts.columns()
    story.chapter(t("chrf.orders"), strips, sheet)
    if len(scores) > 1:
        story.step(t("chrf.best", label=label, scores=", ".join(number(score, 4) for score in scores)))

    rows, precisions, recalls = list[Node](), [], []
    for order in result.orders:
        name, table = t(f"chrf.{order.unit}", n=order.n), result.table(order.unit, order.n)
        precisions.append(_cells(order.precision, order.exists, "violet"))
        recalls.append(_cells(order.recall, order.exists, "teal"))
        counts = {"found": order.precision.numerator, "p": ratio(order.precision), "r": ratio(order.recall)}
        caption = t("chrf.order" if order.exists else "chrf.absent", name=name, **counts)
        step = story.step(caption if rows else f"{t('chrf.why_windows')} {caption}")
        rows.append(row(words_cell(name), *precisions[-1], *recalls[-1]))
        step.reveal(precisions[-1], recalls[-1]).focus(rows[-1]).runs(EACH_F if by_order else DIVIDING)
        step.ask(t("chrf.ask", name=name), answer=int(order.precision.numerator))
        step.terms(precisions=precisions[-1], recalls=recalls[-1])
        strips.add(_tell_order(step, result, order, table, label))

    story.chapter("F")
    P = [cell(parts.bar(result.precision, "violet"), "chrf-bar"), cell(result.precision)]
    R = [cell(parts.bar(result.recall, "teal"), "chrf-bar"), cell(result.recall)]
    mean = row(words_cell(t("chrf.mean")), *P, *R)
    step = story.step(t("chrf.means", p=result.precision, r=result.recall)).fill(mean).hide(strips)
    step.work(MEAN_PRECISION, "P", P=result.precision).work(MEAN_RECALL, "R", R=result.recall)
    step.runs(AVERAGING_F if by_order else AVERAGING).terms(precisions=precisions, recalls=recalls, P=P, R=R)
    step.ask(t("chrf.ask_mean"))

    score, beta = equation(title_of(result.metric), result.score), result.settings.beta
    step.show(score)
    step = story.step(t("chrf.f_by_order" if by_order else "chrf.f", beta=beta, score=result.score)).fill(score)
    step.ask(t("chrf.ask_score")).terms(F=score, P=P, R=R)
    if by_order:
        step.work(MEAN_OF_F, "F", F=result.score).terms(precisions=precisions, recalls=recalls)
    else:
        work_f(step, result.precision, result.recall, beta, result.score)
        step.runs(COMBINING)
    sheet.add(parts.table(["", "", t("rouge.precision"), "", t("rouge.recall")], rows, mean), score)
    return story.scene(chrf_answer(result))


def _cells(share: Ratio, exists: bool, tint: str) -> list[Node]:
    if not exists:
        return [cell(None), cell("–")]
    return [cell(parts.bar(float(share), tint), "chrf-bar"), cell(f"{ratio(share)} = {number(float(share), 4)}")]


def _tell_order(step: Step, result: SentenceChrf, order: ChrfOrder, table: ClipTable, label: str) -> Node:
    """Both texts with every n-gram marked as found or not."""
    lines, matched = [], list[Node]()
    for text, name, term in ((0, t("scene.candidate"), "in_candidate"), (1, label, "in_reference")):
        states = [parts.verdict(found, 0) for found in table.matched[text]]
        if order.unit == "char":
            marks = [el(f"span.chrf-mark.{state}") for state in states]
            units = _strip(result.tokens[1 + result.best_reference if text else 0], marks, order.n)
        else:
            grams = zip(table.ngrams[text], states, strict=True)
            marks = [el(f"span.token.{state}", " ".join(gram)) for gram, state in grams]
            units = el("span.tokens", marks, dir="auto")
        lines.append(el("div.sentence", el("span.label", name), units))
        matched += compress(marks, table.matched[text])
        step.reveal(marks).terms(**{term: units})
    step.only(shown := parts.scroller("div.sentences.chrf-texts", lines)).terms(matches=matched)
    found = order.precision.numerator
    step.work(PRECISION, "matches", matches=found, in_candidate=order.precision.denominator)
    step.work(RECALL, "matches", matches=found, in_reference=order.recall.denominator)
    return shown


def _strip(characters: Tokens, marks: list[Node], n: int) -> Node:
    """Each n-gram's mark starts under its first character. They overlap, so they take turns among n lanes."""
    cells = [el("span.chrf-character", character) for character in characters]
    for at, mark in enumerate(marks):
        cells[at].add(mark).attributes["style"] = f"--at:{at};--lane:{at % n}"
    return el("span.chrf-strip", cells, style=f"--n:{n};--windows:{len(marks)}", dir="auto")


def chrf_answer(result: SentenceChrf) -> list[tuple[str, str]]:
    return [
        ("P", number(result.precision)),
        ("R", number(result.recall)),
        (title_of(result.metric), number(result.score)),
    ]
