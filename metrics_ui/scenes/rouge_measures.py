"""The ending that every ROUGE scene shares: recall, precision, F, and the choice among references."""

from collections.abc import Mapping
from dataclasses import dataclass

from metrics_core.metrics.rouge import f_measure, rouge
from metrics_core.metrics.rouge_w import rouge_w
from metrics_core.scoring.rouge import Comparison, SentenceRouge
from metrics_ui.formats import number, ratio
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import Formula, formula
from metrics_ui.scenes.kit.html import Node, Nodes
from metrics_ui.scenes.kit.parts import cell, row, words_cell
from metrics_ui.scenes.kit.story import Step, Story

DIVIDING = {"R": line(rouge, "R = "), "P": line(rouge, "P = ")}
DIVIDING_WEIGHTED = {"R": line(rouge_w, "R = "), "P": line(rouge_w, "P = ")}
COMBINING = line(f_measure, "return")
_R, _P = r"\term{R}{R}", r"\term{P}{P}"
F_EVEN = formula(
    r"\term{F}{F}",
    rf"\frac{{2 {_R} {_P}}}{{{_R} + {_P}}}",
    r"\frac{2 \cdot \slot{R} \cdot \slot{P}}{\slot{R} + \slot{P}}",
    r"\slot{F}",
)
F_BETA = formula(
    r"\term{F}{F}",
    rf"\frac{{(1 + \beta^2) {_R} {_P}}}{{{_R} + \beta^2 {_P}}}",
    r"\frac{(1 + \slot{beta}^2) \cdot \slot{R} \cdot \slot{P}}{\slot{R} + \slot{beta}^2 \cdot \slot{P}}",
    r"\slot{F}",
)


@dataclass(frozen=True)
class Symbols:
    """What a variant calls its overlap and the two sizes, in LaTeX."""

    overlap: str = r"\text{Overlap}"
    reference_size: str = r"\text{Reference}"
    candidate_size: str = r"\text{Candidate}"

    def share(self, name: str, size: str, is_weighted: bool) -> Formula:
        symbols = rf"\frac{{\term{{overlap}}{{{self.overlap}}}}}{{\term{{{size}}}{{{getattr(self, size)}}}}}"
        numbers = rf"\frac{{\slot{{overlap}}}}{{\slot{{{size}}}}}"
        if is_weighted:
            symbols, numbers = rf"\left({symbols}\right)^{{1/w}}", rf"\left({numbers}\right)^{{1/\slot{{w}}}}"
        return formula(rf"\term{{{name}}}{{{name}}}", symbols, numbers, rf"\slot{{{name}}}")


def rouge_answer(result: SentenceRouge, reference: int | None = None, overlap: str = "") -> list[tuple[str, str]]:
    """The figures against the reference on show. If the score comes from elsewhere, it follows under its own name."""
    count, is_pooled = len(result.comparisons), result.settings.multi_reference == "pooled"
    shown = result.final if reference is None else result.comparisons[reference]
    shares = {"R": (shown.recall_ratio, shown.recall), "P": (shown.precision_ratio, shown.precision)}
    answer = [(overlap, str(number(shown.overlap)))] if overlap else []
    for name, (counted, value) in shares.items():
        answer.append((name, number(value) if result.metric == "rougeW" else f"{ratio(counted)} = {number(value)}"))
    answer.append(("F", number(shown.f_measure)))
    if count == 1:
        return answer
    source = t("rouge.pooled_row") if is_pooled else parts.reference_label(result.best_reference, count)
    label = source if reference is None else parts.reference_label(reference, count)
    answer[0] = (f"{label}: {answer[0][0]}", answer[0][1])
    return answer if label == source else [*answer, (t("rouge.score_from", source=source), number(result.f_measure))]


def tell_measures(
    story: Story,
    result: SentenceRouge,
    comparison: Comparison,
    symbols: Symbols | None = None,
    counted: Mapping[str, Nodes] | None = None,
) -> Node:
    """`counted` has what stands in the picture for `overlap`, `reference_size` and `candidate_size`."""
    is_weighted, is_best = result.metric == "rougeW", comparison is result.comparisons[result.best_reference]
    rows = {}
    for name, side, size, share, value in (
        ("R", "recall", "reference_size", comparison.recall_ratio, comparison.recall),
        ("P", "precision", "candidate_size", comparison.precision_ratio, comparison.precision),
    ):
        cells = [cell(ratio(share)), cell(parts.bar(value, "teal" if name == "R" else "violet"), "wide"), cell(value)]
        rows[name] = row(words_cell(t(f"rouge.{side}")), *cells)
        key = f"rouge.{side}_step" + "_weighted" * is_weighted
        caption = t(key, overlap=share.numerator, size=share.denominator, value=value)
        step = story.step(caption, *[side, size.replace("size", "total")] * is_best)
        step.runs((DIVIDING_WEIGHTED if is_weighted else DIVIDING)[name])
        step.reveal(cells).focus(rows[name]).ask(t(f"rouge.ask_{side}"))
        numbers = {"overlap": share.numerator, size: share.denominator, name: value}
        numbers |= {"w": result.settings.weight} if is_weighted else {}
        step.work((symbols or Symbols()).share(name, size, is_weighted), name, **numbers)
        step.terms(**{name: cells}, **{term: (counted or {}).get(term, cells[0]) for term in ("overlap", size)})

    beta, cells = result.settings.beta, [cell(parts.bar(comparison.f_measure), "wide"), cell(comparison.f_measure)]
    last = row(words_cell("F"), None, *cells)
    lean = "zero" if not comparison.overlap else "even" if beta == 1 else "recall" if beta > 1 else "precision"
    step = story.step(t(f"rouge.f_{lean}", beta=beta, value=comparison.f_measure), *["f_measure"] * is_best)
    step.reveal(cells).focus(last).terms(F=cells, **rows).ask(t("rouge.ask_f"))
    work_f(step, comparison.precision, comparison.recall, beta, comparison.f_measure)
    return parts.table([], [*rows.values(), last])


def work_f(step: Step, precision: float, recall: float, beta: float, value: float) -> None:
    numbers = {"R": number(recall, 4), "P": number(precision, 4), "F": number(value)}
    numbers |= {} if beta == 1 else {"beta": number(beta)}
    step.work(F_EVEN if beta == 1 else F_BETA, "F", **numbers).runs(COMBINING)


def tell_references(story: Story, result: SentenceRouge) -> None:
    comparisons, rule, final = result.comparisons, result.settings.multi_reference, result.final
    if len(comparisons) == 1:
        return
    labels = [parts.reference_label(index, len(comparisons)) for index in range(len(comparisons))]
    rows = [_row(label, comparison) for label, comparison in zip(labels, comparisons, strict=True)]
    pooled = _row(t("rouge.pooled_row"), final) if rule == "pooled" else None
    head = ["", t("rouge.overlap"), t("rouge.reference_size"), t("rouge.candidate_size"), "R", "P", "F"]
    story.chapter(t("rouge.references"), parts.table(head, rows, pooled))
    story.step(t("rouge.each_reference", count=len(comparisons))).work(F_EVEN if result.settings.beta == 1 else F_BETA)
    chosen = pooled or rows[result.best_reference]
    step = story.step(t(f"rouge.{rule}", label=labels[result.best_reference], value=result.f_measure))
    step.mark("matched", chosen).focus(chosen).reveal([pooled] if pooled else [])
    step.terms(**dict(zip("RPF", list(chosen.elements())[-3:], strict=True)))
    work_f(step, final.precision, final.recall, result.settings.beta, final.f_measure)


def _row(label: str, found: Comparison) -> Node:
    sizes = (found.overlap, found.reference_size, found.candidate_size)
    return row(words_cell(label), *map(cell, (*sizes, found.recall, found.precision, found.f_measure)))
